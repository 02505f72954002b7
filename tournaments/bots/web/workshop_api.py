"""A bot's comparisons and matches, for its author's scripts."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field, StrictInt

from tournaments import access
from tournaments.bots import performance, runs, trials
from tournaments.models import Bot, BotLog, BotVersion, Match, Result, Seat, Trial
from tournaments.results.web.api import MatchOut, for_reader, show_all
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["bots"])


class NewComparison(Body):
    version: StrictInt | None = Field(None, ge=1, le=10**9, description="By default, the newest.")
    against: StrictInt | None = Field(
        None, ge=1, le=10**9, description="By default, the last before it that was not found worse."
    )


class ComparisonOut(BaseModel):
    id: int
    version: int
    against: int
    verdict: Trial.Verdict | None = Field(
        description="On `version`. It is null while they play, and `stopped` after a forfeit."
    )
    deals: int = Field(description="How many have been played, each from both seats.")
    margin: float = Field(description="How many points a match `version` did better by.")
    fault: str | None = Field(description="Why it stopped. Only the owner sees it.")


class MoveOut(BaseModel):
    """A choice of the bot's. Games, hands and moves count from 1, as in the replay."""

    game: int
    hand: int
    move: int
    is_stop: bool = Field(description="It chose to stop after that move.")
    seat: int
    random_seed: int
    time_left: float
    cpu_seconds: float
    output: str
    is_cut: bool = Field(description="The start of the output, or all of it, is not kept.")


class LogOut(BaseModel):
    output: str = Field(description="The end of what the bot printed in the last game.")
    fault: str | None = Field(description="Why it forfeited.")
    moves: list[MoveOut]


class BotMatchOut(MatchOut):
    tournament: int
    game: str
    version: int
    side: int = Field(description="The bot's side, counted from 0.")
    record: str | None = Field(description="The text of a `.dom` file, if it is still kept.")
    log: LogOut | None = Field(description="Only the owner gets it, and only while it is kept.")


class MatchWindow(Window):
    limit: int = Field(20, ge=1, le=100, description="The most items to return.")
    version: int | None = Field(None, ge=1, le=10**9, description="By default, every version.")


@router.post("/bots/{slug:slug}/comparisons", response={201: ComparisonOut})
def start_comparison(
    request: WriteRequest, slug: str, body: NewComparison | None = None
) -> Status[ComparisonOut]:
    """Compare two versions of your bot. If they were compared before, this gives that answer."""
    bot, body = access.own_bot(request.auth, slug), body or NewComparison.model_validate({})
    version = _version(bot, body.version) if body.version else bot.versions.latest("number")
    trial = trials.start(version, request.auth, body.against)
    return Status(201, _show(trial, is_owner=True))


@router.get("/bots/{slug:slug}/comparisons", response=Page[ComparisonOut])
def list_comparisons(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    """List the comparisons of a bot's versions, newest first."""
    bot = access.bot(request.auth, slug)
    is_owner = access.owns(request.auth, bot)
    return window.page(_trials(bot), lambda trial: _show(trial, is_owner=is_owner))


@router.get("/bots/{slug:slug}/comparisons/{int:id}", response=ComparisonOut)
def get_comparison(request: Request, slug: str, id: int) -> ComparisonOut:
    bot = access.bot(request.auth, slug)
    return _show(get_object_or_404(_trials(bot), pk=id), is_owner=access.owns(request.auth, bot))


@router.get("/bots/{slug:slug}/matches", response=Page[BotMatchOut])
def list_bot_matches(request: Request, slug: str, window: Query[MatchWindow]) -> dict[str, Any]:
    """List a bot's finished matches, newest first, in the leagues that you can see."""
    bot = access.bot(request.auth, slug)
    seats = performance.seats(bot, access.visible_leagues(request.auth))
    if window.version:
        seats = seats.filter(player__bot=_version(bot, window.version))
    page = list(seats.select_related("player__bot", "match__tournament__league")[window.part])
    ids = [seat.match_id for seat in page]
    matches = {each.id: each for each in show_all(Match.objects.filter(pk__in=ids), slice(None))}
    finals = Result.objects.filter(match__in=ids, state=Result.State.FINAL)
    records = dict(finals.values_list("match", "record"))
    logs = {}
    if access.owns(request.auth, bot):
        kept = BotLog.objects.filter(version__bot=bot, match__in=ids).order_by("pk")
        logs = {(log.match_id, log.version_id): log for log in kept}

    def show(seat: Seat) -> BotMatchOut:
        version, tournament = seat.player.bot, seat.match.tournament
        assert version
        match, record = matches[seat.match_id], records.get(seat.match_id, "")
        if match.error:
            [match] = for_reader(request, tournament.league, [match])
        log = logs.get((seat.match_id, version.pk))
        return BotMatchOut(
            **dict(match),
            tournament=tournament.pk,
            game=seat.match.game,
            version=version.number,
            side=seat.side,
            record=record or None,
            log=_show_log(log, record) if log else None,
        )

    items = [show(seat) for seat in page if seat.match_id in matches]
    return {"items": items, "count": seats.count()}


def _version(bot: Bot, number: int) -> BotVersion:
    return get_object_or_404(bot.versions, number=number)


def _trials(bot: Bot) -> QuerySet[Trial]:
    found = Trial.objects.filter(version__bot=bot)
    return found.select_related("version", "against").order_by("-pk")


def _show(trial: Trial, *, is_owner: bool) -> ComparisonOut:
    return ComparisonOut(
        id=trial.pk,
        version=trial.version.number,
        against=trial.against.number,
        verdict=Trial.Verdict(trial.verdict) if trial.verdict else None,
        deals=len(trial.margins),
        margin=round(trial.margin, 2),
        fault=trial.fault if trial.fault and is_owner else None,
    )


def _show_log(log: BotLog, record: str) -> LogOut:
    moves = [MoveOut(**note._asdict()) for note in runs.notes_in(log, record)]
    return LogOut(output=log.output, fault=log.fault or None, moves=moves)
