from typing import Annotated, Any

from django.conf import settings
from django.http import FileResponse, HttpResponse
from django.utils.translation import gettext as _
from ninja import File, Form, Query, Router, Status, UploadedFile
from pydantic import BaseModel, Field

from engine.bots import HOUSE_BOTS
from tournaments import access
from tournaments.bots import contests, performance, trials, uploading
from tournaments.bots.web import contest_views
from tournaments.errors import Invalid
from tournaments.events.web.api import TournamentOut, show
from tournaments.models import Bot, BotLog, BotVersion, Role, Tournament
from tournaments.standings.web.export_api import FileFormat
from tournaments.standings.web.export_views import TYPES
from tournaments.web.api.openapi import gives
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["bots"])

_SHARE_SOURCE = "Agree that the organisers will see the source. A class contest needs it."
_AGAINST = "A version to compare it with. Unless that passed its check, nothing is uploaded."
contest_router = Router(tags=["contests"])


class VersionOut(BaseModel):
    """Describes a version of a bot. `low` and `high` are its rating's 95% interval."""

    version: int
    rating: float | None = None
    low: float | None = None
    high: float | None = None
    played: int = Field(default=0, description="How many ladder matches it has played.")


class BotOut(VersionOut):
    """Describes a bot's newest version. `low` and `high` are its rating's 95% interval."""

    slug: str
    name: str
    game: str | None = Field(description="Null for a house bot, which plays every game.")
    league: str | None = Field(default=None, description="The only league that it plays in.")
    status: BotVersion.Status
    fault: str | None = Field(default=None, description="What went wrong. Only the owner sees it.")
    active: VersionOut | None = Field(
        description="The version that plays: an earlier one, unless the newest passed its check."
    )


class UploadOut(BotOut):
    against: int | None = Field(description="The version to compare it with, if there is one.")


class BotEntry(Body):
    bot: str = Field(description="The bot's slug.")
    share_source: bool = Field(False, description=_SHARE_SOURCE)


class ForfeitOut(BaseModel):
    version: int
    match: int | None = Field(description="Null for a check match.")
    fault: str
    output: str = Field(description="What the bot printed.")


@router.get("/bots", response=Page[BotOut])
def list_bots(
    request: Request,
    window: Query[Window],
    league: Annotated[str, Query(pattern="^[a-z0-9_-]*$")] = "",
) -> dict[str, Any]:
    """List the public bots or, with `league`, those that are for that league only."""
    bots = Bot.objects.filter(league=access.league(request.auth, league) if league else None)
    return window.page(bots.order_by("pk"), lambda bot: _show(request.auth, bot))


@router.post("/bots", response={201: UploadOut})
def upload_bot(
    request: WriteRequest,
    name: Form[str],
    game: Form[str],
    file: File[UploadedFile],
    against: Annotated[int | None, Form(ge=1, le=10**9, description=_AGAINST)] = None,
) -> Status[UploadOut]:
    """Upload a `.py` or `.zip` file. To add a version to your bot, use the same name."""
    owner = access.author(request.auth)
    data = file.read(settings.BOT_UPLOAD_BYTES + 1)
    version = uploading.upload(owner, name, game, file.name or "", data, against=against)
    if against is None and (baseline := trials.baseline(version)):
        against = baseline.number
    shown = _show(owner, version.bot, version=version)
    return Status(201, UploadOut(**dict(shown), against=against))


@router.get("/bots/{slug:slug}", response=BotOut)
def get_bot(request: Request, slug: str, game: str = "block") -> BotOut:
    """Get a bot. For a house bot, `game` chooses the ladder that the rating comes from."""
    uploading.check_game(game)
    return _show(request.auth, access.bot(request.auth, slug), game)


@router.get("/bots/{slug:slug}/forfeits", response=Page[ForfeitOut])
def list_forfeits(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    """List why a bot of your own forfeited, newest first. Each version keeps its last 30."""
    logs = BotLog.objects.filter(version__bot=access.own_bot(request.auth, slug)).exclude(fault="")
    return window.page(
        logs.select_related("version").order_by("-pk"),
        lambda log: ForfeitOut(
            version=log.version.number, match=log.match_id, fault=log.fault, output=log.output
        ),
    )


@router.post("/tournaments/{int:id}/bots", response={201: BotOut})
def submit_entry(
    request: WriteRequest,
    id: int,
    name: Form[str],
    file: File[UploadedFile],
    share_source: Annotated[bool, Form(description=_SHARE_SOURCE)] = False,
) -> Status[BotOut]:
    """Upload a bot for this class contest's league only, and enter it."""
    contest, owner = access.tournament(request.auth, id), access.author(request.auth)
    contests.check_is_class(contest)
    _check_agreed(contest, share_source)
    upload = name, contest.game, file.name or "", file.read(settings.BOT_UPLOAD_BYTES + 1)
    version = uploading.upload(owner, *upload, league=contest.league, contest=contest)
    return Status(201, _show(owner, version.bot, version=version))


@router.post("/tournaments/{int:id}/entries", response={201: BotOut})
def enter_bot(request: WriteRequest, id: int, body: BotEntry) -> Status[BotOut]:
    """Enter a bot of your own in a tournament that is open for entries."""
    bot = access.own_bot(request.auth, body.bot)
    tournament = access.tournament(request.auth, id)
    _check_agreed(tournament, body.share_source)
    contests.enter(tournament, bot, share_source=body.share_source)
    return Status(201, _show(request.auth, bot))


@router.delete("/tournaments/{int:id}/entries/{slug:bot}", response={204: None})
def withdraw_bot(request: WriteRequest, id: int, bot: str) -> Status[None]:
    """Withdraw a bot of your own from a tournament that is still open for entries."""
    contests.withdraw(access.tournament(request.auth, id), access.own_bot(request.auth, bot))
    return Status(204, None)


class HouseBots(Body):
    bots: list[str] = Field(max_length=len(HOUSE_BOTS), description=", ".join(HOUSE_BOTS))


@contest_router.post("/tournaments/{int:id}/house-bots", response={201: TournamentOut})
def add_house_bots(request: WriteRequest, id: int, body: HouseBots) -> Status[TournamentOut]:
    """Add house bots as yardsticks, before the start."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    contests.add_house_bots(tournament, body.bots)
    return Status(201, show(tournament, request.auth))


@contest_router.get("/tournaments/{int:id}/marks.{format}", openapi_extra=gives(*TYPES.values()))
def export_marks(request: Request, id: int, format: FileFormat) -> HttpResponse:
    """Download a row for each entry: its account, place, rating and forfeits."""
    return contest_views.marks_file(access.tournament(request.auth, id, Role.ORGANISER), format)


@contest_router.get("/tournaments/{int:id}/entries.zip", openapi_extra=gives("application/zip"))
def export_sources(request: Request, id: int) -> FileResponse:
    """Download a class contest's frozen entries, a folder for each."""
    return contest_views.sources_file(access.tournament(request.auth, id, Role.ORGANISER))


@contest_router.get("/tournaments/{int:id}/records.dom", openapi_extra=gives("text/plain"))
def export_records(request: Request, id: int) -> HttpResponse:
    """Download the records of all its matches as one file."""
    return contest_views.records_file(access.tournament(request.auth, id, Role.ORGANISER))


@contest_router.get("/tournaments/{int:id}/starter-kit.zip", openapi_extra=gives("application/zip"))
def get_starter_kit(request: Request, id: int) -> HttpResponse:
    """Download a bot with comments, and the command that tries it under these rules."""
    return contest_views.kit_file(access.tournament(request.auth, id))


def _check_agreed(tournament: Tournament, share_source: bool) -> None:
    if tournament.is_class_contest and not share_source:
        how = _("To agree, send share_source as true.")
        raise Invalid(f"{contests.source_notice()} {how}")


def _show(
    visitor: access.Visitor, bot: Bot, game: str = "block", version: BotVersion | None = None
) -> BotOut:
    version, game = version or bot.versions.latest("number"), bot.game or game
    active = bot.versions.filter(status=BotVersion.Status.ACTIVE).first()
    return BotOut(
        **_show_version(version, game).model_dump(),
        slug=bot.slug,
        name=bot.name,
        game=bot.game or None,
        league=bot.league.slug if bot.league else None,
        status=BotVersion.Status(version.status),
        fault=version.fault if version.fault and access.owns(visitor, bot) else None,
        active=_show_version(active, game) if active else None,
    )


def _show_version(version: BotVersion, game: str) -> VersionOut:
    shown = VersionOut(version=version.number)
    if rating := performance.rating(version, game):
        shown.rating, shown.played = round(rating.rating, 1), rating.played
        shown.low, shown.high = round(rating.low, 1), round(rating.high, 1)
    return shown
