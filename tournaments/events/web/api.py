from collections.abc import Callable
from datetime import date, datetime
from datetime import time as time_of_day
from typing import Annotated, Any, Literal

from django.http import Http404
from django.utils.translation import gettext as _
from ninja import Query, Router, Status
from pydantic import AwareDatetime, BaseModel, Field, StrictInt, create_model

from analytics.standings import Row
from tournaments import access, limits
from tournaments.errors import Invalid
from tournaments.events import planning, roll_backs, rounds, setting_changes
from tournaments.events.presets import PRESETS
from tournaments.formats import FORMATS
from tournaments.formats.options import OPTIONS
from tournaments.leagues.lock import one_write
from tournaments.models import Role, Tournament
from tournaments.standings import averages, categories, clubs, counting, tables
from tournaments.standings.web import category_shapes
from tournaments.teams.web.card_shapes import CardIn
from tournaments.web.api import shapes
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["tournaments"])

_WHO_PLAYS = {"entrants", "bots", "entries_close_at"}
_CONTEST_FIELDS = {
    "bots",
    "description",
    "entries_close_at",
    "class_contest",
    "entries_per_account",
}
_SEASON_FIELDS = {"season", "division", "starts", "every_days", "breaks", "time", "held_on"}
_PLAN_FIELDS = {
    "name",
    "format",
    "game",
    "preset",
    "best_of",
    "seed",
    *_CONTEST_FIELDS,
    *_SEASON_FIELDS,
}

RollBack = Annotated[bool, Field(description="Reseat the knockout even if that deletes results.")]
EntryLimit = Annotated[StrictInt, Field(ge=0, le=limits.ENTRANTS, description="0 is no limit.")]
RulesIn = dict[str, StrictInt | bool | str]


def _option_field(name: str) -> Any:
    option = OPTIONS[name]
    formats = ", ".join(f"`{each.name}`" for each in FORMATS.values() if name in each.options)
    text = f"{option.label} (in {formats}). {option.help}".strip()
    text += "".join(f" `{key}`: {label}." for key, label in option.choices.items() if key)
    if option.default is not None:
        text += f" The default is {str(option.default).lower()}."
    least, most = option.bounds or (None, None)
    values = tuple(filter(None, option.choices))
    kind: Any = StrictInt if option.bounds else Literal[values] if values else bool
    return kind | None, Field(None, ge=least, le=most, description=text)


def _with_options(*names: str) -> Callable[[type[Body]], type[Body]]:
    fields = {name: _option_field(name) for name in names}
    return lambda body: create_model(body.__name__, __base__=body, __doc__=body.__doc__, **fields)


@_with_options(*OPTIONS)
class NewTournament(CardIn, shapes.ScoringIn):
    """Give `entrants` (best seed first), or `bots` (by slug), or `entries_close_at`."""

    name: str
    format: str = Field(description=f"One of: {', '.join(FORMATS)}.")
    game: str = Field("", description="Needed unless a preset gives it.")
    preset: str = Field("", description=f"Fills in what is left out. One of: {', '.join(PRESETS)}.")
    entrants: list[shapes.EntrantOrTeam] = Field([], max_length=limits.ENTRANTS)
    bots: list[str] = Field([], max_length=limits.ENTRANTS)
    rules: RulesIn | None = Field(None, description="The game's options, such as `target`.")
    best_of: StrictInt = Field(1, ge=1, le=limits.GAMES, description="The most games in a match.")
    season: str = Field("", description="The season's name.")
    seed: StrictInt | None = Field(None, ge=0, lt=2**128, description="Fixes the random draws.")
    entries_close_at: AwareDatetime | None = Field(None, description="The deadline to enter bots.")
    description: str = Field("", description="Its rules and prizes, as plain text.")
    class_contest: bool = Field(False, description="Organisers may read the entries' source.")
    entries_per_account: EntryLimit | None = None
    division: StrictInt | None = Field(None, ge=1, le=99, description="Its tier in its season.")
    starts: date | None = Field(None, description="The first round's date.")
    every_days: StrictInt = Field(7, ge=1, le=limits.DAYS_APART, description="Between rounds.")
    breaks: list[date] = Field([], max_length=limits.BREAKS, description="Dates to pass over.")
    time: time_of_day | None = Field(None, description="When fixtures start, in the league's zone.")
    held_on: date | None = Field(None, description="The day to announce. Late results take it.")
    categories: category_shapes.CategoriesIn = None


@_with_options("rounds", "qualifiers")
class TournamentChange(CardIn, shapes.ScoringIn):
    """`game`, `rules`, `best_of`, `card`, `starts` and `every_days` are fixed at the start."""

    name: str | None = None
    season: str | None = None
    status: Literal["finished"] | None = Field(None, description="Send it to close a ladder.")
    game: str | None = None
    rules: RulesIn | None = Field(None, description="They replace all the rules chosen before.")
    best_of: StrictInt | None = Field(None, ge=1, le=limits.GAMES)
    entries_close_at: AwareDatetime | None = None
    description: str | None = None
    class_contest: bool | None = None
    entries_per_account: EntryLimit | None = None
    division: StrictInt | None = Field(None, ge=1, le=99)
    starts: date | None = None
    every_days: StrictInt | None = Field(None, ge=1, le=limits.DAYS_APART)
    breaks: list[date] | None = Field(
        None, max_length=limits.BREAKS, description="After the start, unplayed fixtures move."
    )
    time: time_of_day | Literal["none"] | None = Field(None, description="`none` clears it.")
    held_on: date | Literal["none"] | None = Field(None, description="`none` clears it.")
    categories: category_shapes.CategoriesIn = None
    roll_back: RollBack = False


class TournamentOut(BaseModel):
    id: int
    league: str = Field(description="The league's slug.")
    season: str | None
    name: str
    format: str
    game: str
    status: str = shapes.one_of(Tournament.Status)
    entries_close_at: datetime | None
    description: str
    class_contest: bool
    entries_per_account: int | None
    division: int | None
    starts: date | None
    every_days: int
    breaks: list[date]
    time: time_of_day | None
    held_on: date | None
    categories: category_shapes.CategoriesOut


@router.get("/leagues/{slug:slug}/tournaments", response=Page[TournamentOut])
def list_tournaments(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    found = access.league(request.auth, slug).tournaments.select_related("season")
    return window.page(found.order_by("pk"), lambda each: show(each, request.auth))


@router.post("/leagues/{slug:slug}/tournaments", response={201: TournamentOut})
def create_tournament(
    request: WriteRequest, slug: str, body: NewTournament
) -> Status[TournamentOut]:
    league = access.league(request.auth, slug, Role.ORGANISER)
    if planning.format_named(body.format).pairs_ahead and not body.model_fields_set & _WHO_PLAYS:
        raise Invalid(_("Give entrants or bots. An empty list can be filled later."))
    plan = planning.Plan(
        **body.model_dump(include=_PLAN_FIELDS),
        entrants=[shapes.players(entrant) for entrant in body.entrants],
        rules=body.rules or {},
        options=body.model_dump(include=set(OPTIONS), exclude_none=True),
        scoring=body.scoring,
        card=body.card_after(None),
    )
    given = category_shapes.checked(body.categories)
    with one_write():
        tournament = planning.create_tournament(league, plan)
        if given:
            categories.store(tournament, given)
    return Status(201, show(tournament, request.auth))


@router.get("/tournaments/{int:id}", response=TournamentOut)
def get_tournament(request: Request, id: int) -> TournamentOut:
    return show(access.tournament(request.auth, id), request.auth)


@router.patch("/tournaments/{int:id}", response=TournamentOut)
def change_tournament(request: WriteRequest, id: int, body: TournamentChange) -> TournamentOut:
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    with one_write():
        changes = body.model_dump(
            exclude={"status", "categories", *shapes.ScoringIn.model_fields, *CardIn.model_fields}
        )
        changes["card"] = body.card_after(tournament.card_spec)
        changes["round_count"] = changes.pop("rounds")
        setting_changes.update_tournament(
            tournament, scoring=tournament.scoring | body.scoring, **changes
        )
        if body.categories is not None:
            categories.store(tournament, category_shapes.checked(body.categories))
        if body.status:
            planning.close_ladder(tournament)
    return show(tournament, request.auth)


@router.post("/tournaments/{int:id}/rounds", response={201: TournamentOut})
def next_round(request: WriteRequest, id: int) -> Status[TournamentOut]:
    """Start the tournament, or pair its next round."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    rounds.next_round(tournament)
    return Status(201, show(tournament, request.auth))


@router.delete("/tournaments/{int:id}/rounds/last", response=TournamentOut)
def undo_round(request: WriteRequest, id: int, roll_back: bool = False) -> TournamentOut:
    """Undo the last round, or all rounds drawn together. To delete results, send `roll_back`."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    rounds.undo_round(tournament, roll_back=roll_back)
    return show(tournament, request.auth)


@router.put("/tournaments/{int:id}/knockout", response=TournamentOut)
def reseat_knockout(request: WriteRequest, id: int, roll_back: bool = False) -> TournamentOut:
    """Reseat the knockout by the groups' standings. To delete results, send `roll_back`."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    roll_backs.reseat(tournament, roll_back=roll_back)
    return show(tournament, request.auth)


@router.get("/tournaments/{int:id}/standings", response=Page[shapes.StandingsRow])
def tournament_standings(
    request: Request,
    id: int,
    window: Query[Window],
    by: counting.ByOrGroup = "player",
    stage: str = "",
    category: str = "",
) -> dict[str, Any]:
    """List a row for each player or, with `by=side`, each pair. `stage=group-A` picks a group.

    In a team event it lists the teams, unless `by=player` asks for the players' averages.
    `by=club` adds up the players of each club, and `by=team` those of each team of four.
    `category` keeps its players, ranked from 1.
    """
    tournament = access.tournament(request.auth, id)
    if stage and stage not in tables.groups(tournament):
        raise Http404
    if by in counting.GROUPS or tournament.is_team_event:
        categories.refuse_for_groups(category)
    if by == "club" or by == "team":
        return window.page(clubs.table(tournament, stage, by), Row.as_dict)
    if tournament.is_team_event and request.GET.get("by") == "player":
        return window.page(averages.table(tournament), averages.Average.as_dict)
    scope = counting.Scope(tournament.league, tournament=tournament)
    rows = categories.narrowed(tables.tournament_table(tournament, by, stage), scope, category)
    return window.page(rows, Row.as_dict)


def show(tournament: Tournament, reader: access.Visitor) -> TournamentOut:
    return TournamentOut(
        id=tournament.pk,
        league=tournament.league.slug,
        season=tournament.season.name if tournament.season else None,
        name=tournament.name,
        format=tournament.format,
        game=tournament.game,
        status=tournament.status,
        entries_close_at=tournament.entries_close_at,
        description=tournament.description,
        class_contest=tournament.is_class_contest,
        entries_per_account=tournament.entries_per_account,
        division=tournament.division,
        starts=tournament.starts,
        every_days=tournament.every_days,
        breaks=tournament.breaks,
        time=tournament.time,
        held_on=tournament.held_on,
        categories=category_shapes.shown(tournament, reader),
    )
