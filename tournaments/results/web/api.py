import datetime as dates
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, ConfigDict, Field, StrictInt

from analytics import outcomes
from analytics.cards import MOST_LEGS, PlayedLeg
from analytics.results import Wins
from tournaments import access
from tournaments.models import League, Match, Player, Result, Role, Seat
from tournaments.models.matches import MatchQuerySet
from tournaments.results import logged_matches, records
from tournaments.results.entries import Entry
from tournaments.teams import rearranging
from tournaments.teams.web.card_shapes import LegIn, LegOut
from tournaments.web.api import shapes
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["matches"])


class ResultIn(Body):
    """Give one of scores, hands, games, legs, record, forfeit or void."""

    scores: list[StrictInt] | None = Field(None, description="Each side's final score.")
    hands: list[list[StrictInt]] | None = Field(None, description="Each hand's points, by side.")
    games: list[list[StrictInt]] | None = Field(None, description="Each game's scores, by side.")
    legs: list[LegIn] | None = Field(None, max_length=MOST_LEGS, description="A fixture's card.")
    record: str | None = Field(None, description="The text of a `.dom` file, with every move.")
    forfeit: list[StrictInt] | None = Field(None, description="The sides that forfeit, from 0.")
    void: bool = Field(False, description="The match was abandoned, and counts for nothing.")
    winner: StrictInt | None = Field(
        None, description="The side, from 0, that won the decider of a level cup tie of teams."
    )
    played_at: datetime | None = Field(None, description="Only the day is kept.")
    revision: StrictInt | None = Field(None, description="To correct a result, give its revision.")
    reason: str = Field("", description="Why the result is corrected.")
    roll_back: bool = Field(False, description="Also delete later results that depend on this one.")

    def entry(self) -> Entry:
        legs = None if self.legs is None else [leg.entry() for leg in self.legs]
        return Entry(**self.model_dump(exclude={"sides", "legs"}), legs=legs)


class LoggedMatch(ResultIn):
    sides: list[shapes.EntrantIn] = Field(description="Who played, in the order of the scores.")


class MatchChange(BaseModel):
    """What is left out stays as it is, and null clears it."""

    model_config = ConfigDict(extra="forbid")

    date: dates.date | None = Field(None, description="When it is due. Null postpones it.")
    time: dates.time | None = Field(None, description="In the league's zone. Null: the usual time.")
    venue: str | None = None


class ResultOut(BaseModel):
    revision: int
    state: Result.State
    scores: list[int]
    forfeits: list[int] = Field(description="The sides that forfeited, counted from 0.")
    winner: int | None = Field(description="The side that won, counted from 0.")
    reason: str = Field(description="It is empty except for the league's members.")
    by: str | None = Field(description="The username of whoever entered it. Only members get it.")
    at: datetime = Field(description="When it was entered.")


class MatchOut(BaseModel):
    id: int
    round: int
    table: int
    stage: str = Field(description="A group or part of a bracket, such as `group-A` or `knockout`.")
    flaw: str | None = Field(description="What the pairing could not avoid, such as `rematch`.")
    sides: list[list[str]] = Field(description="The names of each side's players.")
    player_ids: list[list[int]]
    status: str = shapes.one_of(Match.Status)
    revision: int = Field(description="Send this back to correct the result.")
    scores: list[int] | None
    hands: list[list[int]] | None
    games: list[list[int]] | None
    legs: list[LegOut] | None
    forfeit: list[int] | None = Field(description="The sides that forfeited, counted from 0.")
    winner: int | None = Field(description="The side that won, counted from 0.")
    played_on: dates.date | None
    date: dates.date | None = Field(description="When it is due.")
    time: dates.time | None = Field(description="When it starts, in the league's time zone.")
    postponed: bool = Field(description="Its date was cleared, and it awaits a new one.")
    venue: str | None = Field(description="Where it is played. The first side is at home.")
    error: str | None = Field(
        description="Why a record was refused, or bots could not play. Only members get it."
    )


@router.get("/tournaments/{int:id}/matches", response=Page[MatchOut])
def list_matches(request: Request, id: int, window: Query[Window]) -> dict[str, Any]:
    tournament = access.tournament(request.auth, id)
    matches = Match.objects.filter(tournament=tournament)
    shown = show_all(matches.in_order(), window.part)
    return {"items": for_reader(request, tournament.league, shown), "count": matches.count()}


@router.post("/tournaments/{int:id}/matches", response={201: MatchOut})
def log_match(request: WriteRequest, id: int, body: LoggedMatch) -> Status[MatchOut]:
    """Add a match to a ladder, after people have played it."""
    tournament = access.tournament(request.auth, id, Role.SCORER)
    sides = list(map(shapes.players, body.sides))
    match = logged_matches.log_match(tournament, sides, body.entry(), request.auth)
    return Status(201, show_match(match.pk))


@router.get("/matches/{int:id}/history", response=Page[ResultOut])
def match_history(request: Request, id: int, window: Query[Window]) -> dict[str, Any]:
    """List every result that was entered for the match, oldest first."""
    match = access.match(request.auth, id)
    history = match.results.select_related("entered_by").defer("record").order_by("pk")
    may_see = access.may_see(request.auth, match.tournament.league)

    def out(result: Result) -> ResultOut:
        return ResultOut(
            revision=result.revision,
            state=Result.State(result.state),
            scores=result.scores,
            forfeits=result.forfeits,
            winner=result.winner if result.scores else None,
            reason=result.reason if may_see.notes else "",
            by=result.entered_by.username if result.entered_by and may_see.notes else None,
            at=result.entered_at,
        )

    return window.page(history, out)


@router.get("/matches/{int:id}", response=MatchOut)
def get_match(request: Request, id: int) -> MatchOut:
    match = access.match(request.auth, id)
    return for_reader(request, match.tournament.league, [show_match(match.pk)])[0]


@router.patch("/matches/{int:id}", response=MatchOut)
def rearrange_match(request: WriteRequest, id: int, body: MatchChange) -> MatchOut:
    """Rearrange a fixture. Matches at one venue on one date get the flaw `venue`."""
    match = access.match(request.auth, id, Role.ORGANISER)
    rearranging.rearrange(match, **body.model_dump(exclude_unset=True))
    return show_match(match.pk)


@router.put("/matches/{int:id}/result", response={200: MatchOut, 202: MatchOut})
def put_result(request: WriteRequest, id: int, body: ResultIn) -> Status[MatchOut]:
    """Enter or correct a result. A record returns 202, and any refusal comes later in `error`."""
    match = access.match(request.auth, id, Role.SCORER)
    records.enter(match, body.entry(), request.auth)
    return Status(200 if body.record is None else 202, show_match(match.pk))


@router.get(
    "/matches/{int:id}/record",
    url_name="record",
    openapi_extra={"responses": {200: {"content": {"text/plain": {"schema": {"type": "string"}}}}}},
)
def get_record(request: Request, id: int) -> HttpResponse:
    recorded = access.match(request.auth, id).results.exclude(record="")
    result = get_object_or_404(recorded, state=Result.State.FINAL)
    return HttpResponse(result.record, content_type="text/plain; charset=utf-8")


def for_reader(request: Request, league: League, shown: list[MatchOut]) -> list[MatchOut]:
    """Leave out the errors, which may quote a refused record, unless the reader is a member."""
    if access.may_see(request.auth, league).notes:
        return shown
    return [each.model_copy(update={"error": None}) for each in shown]


def show_match(pk: int) -> MatchOut:
    if not (shown := show_all(Match.objects.filter(pk=pk), slice(1))):
        raise Http404
    return shown[0]


def show_all(matches: MatchQuerySet, part: slice) -> list[MatchOut]:
    """Read seats and results as plain rows, because objects are too slow for 1,000 matches."""
    matches = matches.annotate(usual_time=F("tournament__time"))
    found = list(matches.detailed().prefetch_related(None).defer("rules")[part])
    ids = [match.pk for match in found]
    seats = defaultdict(list)
    rows = Seat.objects.filter(match__in=ids).values_list("match", "side", "player", Seat.NAME)
    for pk, *seat in rows:
        seats[pk].append(seat)
    finals = Result.objects.filter(match__in=ids, state=Result.State.FINAL)
    names = ("match", "scores", "hands", "games", "forfeits", "legs", "decided_for")
    figures = finals.values(*names, "played_on", "match__rules__wins")
    by_match = {each["match"]: each for each in figures}
    named = {pk for each in figures for leg in each["legs"] for s in leg["sides"] for pk in s}
    name_of = dict(Player.objects.filter(pk__in=named).values_list("pk", "name"))
    for each in by_match.values():
        each["legs"] = [_leg_out(leg, name_of) for leg in each["legs"]]
    return [_out(match, seats[match.pk], by_match.get(match.pk, {})) for match in found]


def _leg_out(leg: PlayedLeg, name_of: Mapping[int, str]) -> LegOut:
    return LegOut(
        sides=[[name_of[pk] for pk in side] for side in leg["sides"]],
        player_ids=leg["sides"],
        scores=None if leg["forfeit"] else leg["scores"],
        forfeit=leg["forfeit"] or None,
        winner=leg["winner"],
    )


def _out(match: Match, seats: list[list[Any]], result: Mapping[str, Any]) -> MatchOut:
    is_bye = match.status == Match.Status.BYE
    count = max([len(match.feeds), *(side + 1 for side, _id, _name in seats)])
    sides = [[seat for seat in seats if seat[0] == side] for side in range(count)]
    sides = [side for side in sides if side or not is_bye]
    scores, hands, games, forfeits = (
        result.get(name, []) for name in ("scores", "hands", "games", "forfeits")
    )
    wins = Wins.named(result.get("match__rules__wins"))
    if (winner := result.get("decided_for")) is None:
        winner = 0 if is_bye else outcomes.winner(scores, games, forfeits, wins)
    return MatchOut(
        id=match.pk,
        round=match.round,
        table=match.table,
        stage=match.stage,
        flaw=match.flaw or None,
        sides=[[name for _side, _id, name in side] for side in sides],
        player_ids=[[pk for _side, pk, _name in side] for side in sides],
        status=match.shown_status.value,
        revision=match.revision,
        scores=scores or None,
        hands=hands or None,
        games=games or None,
        legs=result.get("legs") or None,
        date=match.date,
        time=match.time or vars(match)["usual_time"],
        postponed=match.awaits_new_date,
        venue=match.venue or None,
        forfeit=forfeits or None,
        winner=winner,
        played_on=result.get("played_on"),
        error=match.error or None,
    )
