from typing import Annotated, Any

from django.conf import settings
from ninja import File, Form, Query, Router, Status, UploadedFile
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.api.requests import Body, Page, Request, Window, WriteRequest
from tournaments.bots import contests, performance, uploading
from tournaments.models import Bot, BotVersion

router = Router(tags=["bots"])


class BotOut(BaseModel):
    """Describes a bot's newest version. `low` and `high` are its rating's 95% interval."""

    slug: str
    name: str
    game: str | None = Field(description="Null for a house bot, which plays every game.")
    version: int
    status: BotVersion.Status
    fault: str | None = Field(default=None, description="What went wrong. Only the owner sees it.")
    rating: float | None = None
    low: float | None = None
    high: float | None = None
    played: int = Field(default=0, description="How many ladder matches it has played.")


class BotEntry(Body):
    bot: str = Field(description="The bot's slug.")


@router.get("/bots", response=Page[BotOut])
def list_bots(request: Request, window: Query[Window]) -> dict[str, Any]:
    return window.page(Bot.objects.order_by("pk"), lambda bot: _show(request.auth, bot))


@router.post("/bots", response={201: BotOut})
def upload_bot(
    request: WriteRequest, name: Form[str], game: Form[str], file: File[UploadedFile]
) -> Status[BotOut]:
    """Upload a `.py` or `.zip` file. To add a version to your bot, use the same name."""
    owner = access.author(request.auth)
    data = file.read(settings.BOT_UPLOAD_BYTES + 1)
    version = uploading.upload(owner, name, game, file.name or "", data)
    return Status(201, _show(owner, version.bot, version=version))


@router.get("/bots/{slug:slug}", response=BotOut)
def get_bot(
    request: Request, slug: str, game: Annotated[str, Query(pattern="^[a-z]+$")] = "block"
) -> BotOut:
    """Get a bot. For a house bot, `game` chooses the ladder that the rating comes from."""
    return _show(request.auth, access.bot(slug), game)


@router.post("/tournaments/{int:id}/entries", response={201: BotOut})
def enter_bot(request: WriteRequest, id: int, body: BotEntry) -> Status[BotOut]:
    """Enter a bot of your own in a tournament that is open for entries."""
    bot = access.own_bot(request.auth, body.bot)
    contests.enter(access.tournament(request.auth, id), bot)
    return Status(201, _show(request.auth, bot))


@router.delete("/tournaments/{int:id}/entries/{slug:bot}", response={204: None})
def withdraw_bot(request: WriteRequest, id: int, bot: str) -> Status[None]:
    """Withdraw a bot of your own from a tournament that is still open for entries."""
    contests.withdraw(access.tournament(request.auth, id), access.own_bot(request.auth, bot))
    return Status(204, None)


def _show(
    visitor: access.Visitor, bot: Bot, game: str = "block", version: BotVersion | None = None
) -> BotOut:
    version = version or bot.versions.latest("number")
    shown = BotOut(
        slug=bot.slug,
        name=bot.name,
        game=bot.game or None,
        version=version.number,
        status=BotVersion.Status(version.status),
    )
    if access.owns(visitor, bot):
        shown.fault = version.fault or None
    if rating := performance.rating(version, bot.game or game):
        shown.rating, shown.played = round(rating.rating, 1), rating.played
        shown.low, shown.high = round(rating.low, 1), round(rating.high, 1)
    return shown
