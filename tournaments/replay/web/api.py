"""Where a bot or a player loses points."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from engine.weaknesses import Weaknesses
from tournaments import access
from tournaments.bots import reviewed
from tournaments.errors import Conflict, Invalid
from tournaments.models import BotVersion, Player
from tournaments.replay import weaknesses
from tournaments.web.api.requests import Request, WriteRequest

router = Router(tags=["reviews"])


class WeaknessesOut(BaseModel):
    """Says where points were lost in the latest matches that have been reviewed."""

    game: str
    matches: int = Field(default=0, description="How many reviewed matches the summary comes from.")
    waiting: int = Field(default=0, description="How many of the latest matches are in the queue.")
    unreviewed: int = Field(default=0, description="How many of them nobody has asked a review of.")
    summary: Weaknesses | None = Field(
        default=None, description="Null until a decision is reviewed."
    )


class OfGame(BaseModel):
    game: str = Field("", description="By default, that of the latest match with a record.")


class OfVersion(OfGame):
    version: int | None = Field(
        None, ge=1, le=10**9, description="By default, the newest that passed its check."
    )


@router.get("/bots/{slug:slug}/weaknesses", response=WeaknessesOut)
def get_bot_weaknesses(request: Request, slug: str, wanted: Query[OfVersion]) -> WeaknessesOut:
    """Read where a version loses points, on its ladder or in the only league that it plays in."""
    version = _version(request.auth, slug, wanted.version)
    player = _player_of(request.auth, version)
    game = weaknesses.chosen_game(player, _game_of(version, wanted.game))
    return _show(player, game) if player else WeaknessesOut(game=game)


@router.post("/bots/{slug:slug}/reviews", response={202: WeaknessesOut})
def review_bot(request: WriteRequest, slug: str, wanted: Query[OfVersion]) -> Status[WeaknessesOut]:
    """Have a version's latest 20 matches reviewed. Ask again while any are `unreviewed`."""
    version = _version(request.auth, slug, wanted.version)
    game = _game_of(version, wanted.game)
    if (player := _player_of(request.auth, version)) is None:
        raise Conflict(_("%s has no match with a record to review.") % version)
    return _ask(request, player, game)


@router.get("/leagues/{slug:slug}/players/{int:id}/weaknesses", response=WeaknessesOut)
def get_player_weaknesses(
    request: Request, slug: str, id: int, wanted: Query[OfGame]
) -> WeaknessesOut:
    """Read where a player loses points in their recorded matches."""
    player = get_object_or_404(access.league(request.auth, slug).players, pk=id)
    return _show(player, weaknesses.chosen_game(player, wanted.game))


@router.post("/leagues/{slug:slug}/players/{int:id}/reviews", response={202: WeaknessesOut})
def review_player(
    request: WriteRequest, slug: str, id: int, wanted: Query[OfGame]
) -> Status[WeaknessesOut]:
    """Have a player's latest 20 recorded matches reviewed. Ask again while any are `unreviewed`."""
    player = get_object_or_404(access.league(request.auth, slug).players, pk=id)
    return _ask(request, player, wanted.game)


def _version(visitor: access.Visitor, slug: str, number: int | None) -> BotVersion:
    versions = access.bot(visitor, slug).versions.order_by("-number")
    if number:
        return get_object_or_404(versions, number=number)
    return versions.filter(status__in=BotVersion.PASSED).first() or versions[0]


def _game_of(version: BotVersion, wanted: str) -> str:
    """Only a house bot has a choice of games."""
    own = version.bot.game
    if own and wanted not in ("", own):
        message = _("%(bot)s plays only %(own)s, not “%(game)s”.")
        raise Invalid(message % {"bot": version.bot, "own": own, "game": wanted[:30]})
    return own or wanted


def _player_of(visitor: access.Visitor, version: BotVersion) -> Player | None:
    player = reviewed.player_of(version)
    return access.player(visitor, player.pk) if player else None


def _ask(request: WriteRequest, player: Player, game: str) -> Status[WeaknessesOut]:
    game = weaknesses.chosen_game(player, game)
    weaknesses.ask(player, game, request.META["REMOTE_ADDR"])
    return Status(202, _show(player, game))


def _show(player: Player, game: str) -> WeaknessesOut:
    return WeaknessesOut.model_validate(weaknesses.of_player(player, game), from_attributes=True)
