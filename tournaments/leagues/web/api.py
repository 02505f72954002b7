from datetime import date
from typing import Any

from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field, StrictInt, model_validator

from analytics.standings import Row
from tournaments import access, limits
from tournaments.federations import joining
from tournaments.federations.web.results import Results
from tournaments.leagues import lock, manage
from tournaments.models import League, Role
from tournaments.standings import categories, circuit_tables, circuits, counting, seasons, tables
from tournaments.standings.web import category_shapes
from tournaments.teams.seasons import make_next, with_divisions
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest
from tournaments.web.api.shapes import ScoringIn, StandingsRow

router = Router(tags=["leagues"])


class NewLeague(Body):
    name: str = Field(examples=["La Tranca"])
    public: bool = Field(True, description="Only members can see a league that is not public.")
    time_zone: str = Field("UTC", description="A name such as `America/Havana`.")
    categories: category_shapes.CategoriesIn = None


def _when_in_use(description: str) -> Any:
    return Field(None, description=description, exclude_if=lambda value: value is None)


class LeagueOut(BaseModel):
    slug: str
    name: str
    public: bool
    time_zone: str
    place_points: list[int | float]
    description: str
    contact: str
    logo: str | None = Field(description="The path of its logo, which is set on its Settings page.")
    categories: category_shapes.CategoriesOut
    best_results: int | None = _when_in_use("Only if some results do not count in its circuit.")
    federation: str | None = _when_in_use("The slug of its federation, if it has one.")
    federation_requested: str | None = _when_in_use("One that it has asked to join.")
    notice: str | None = _when_in_use("What a private league's federation shows of it.")


class LeagueChange(ScoringIn):
    name: str | None = None
    public: bool | None = None
    time_zone: str | None = None
    categories: category_shapes.CategoriesIn = None
    description: str | None = Field(None, max_length=limits.DESCRIPTION_LENGTH)
    contact: str | None = Field(
        None, max_length=limits.CONTACT_LENGTH, description="Shown to all who can see the league."
    )
    place_points: list[float] | None = Field(
        None,
        max_length=limits.ENTRANTS,
        description="Ranks each season as a circuit, with these points by place. `[]` ends that.",
    )
    best_results: StrictInt | None = Field(
        None, description="How many of each player's results count in a circuit. `0` is all."
    )
    federation: str | None = Field(
        None,
        description="The slug of the federation to join, or null to leave it. Its pages will count "
        "this league's players and results, even if this league is private.",
    )

    @model_validator(mode="wrap")
    @classmethod
    def _null_leaves_the_federation(cls, data: Any, validate: Any) -> Any:
        is_null = isinstance(data, dict) and data.get("federation", "") is None
        return validate(data | {"federation": ""} if is_null else data)


WeightedRow = dict[str, int | float | str | list[dict[str, Any]]]


class NewSeason(Body):
    name: str
    after: str | None = Field(None, description="The last season's name. By default, the latest.")
    swap: StrictInt | None = Field(
        None, ge=0, le=limits.ENTRANTS, description="How many go up and down. At first, 2."
    )
    starts: date | None = Field(None, description="The first round's date.")
    breaks: list[date] = Field([], max_length=366, description="Dates that are passed over.")


class SeasonOut(BaseModel):
    id: int
    name: str


@router.get("/leagues", response=Page[LeagueOut])
def list_leagues(request: Request, window: Query[Window]) -> dict[str, Any]:
    leagues = access.visible_leagues(request.auth).select_related("affiliation__federation")
    return window.page(leagues.order_by("pk"), lambda league: _show(league, request.auth))


@router.post("/leagues", response={201: LeagueOut})
def create_league(request: WriteRequest, body: NewLeague) -> Status[LeagueOut]:
    owner = access.founder(request.auth)
    given = category_shapes.checked(body.categories)
    league = manage.create_league(body.name, owner, is_public=body.public, time_zone=body.time_zone)
    if given:
        categories.store(league, given)
    return Status(201, _show(league, request.auth))


@router.get("/leagues/{slug:slug}", response=LeagueOut)
def get_league(request: Request, slug: str) -> LeagueOut:
    return _show(access.league(request.auth, slug), request.auth)


@router.patch("/leagues/{slug:slug}", response=LeagueOut)
def change_league(request: WriteRequest, slug: str, body: LeagueChange) -> LeagueOut:
    league = access.league(request.auth, slug, Role.OWNER)
    federation = access.league(request.auth, body.federation) if body.federation else None
    league_ids = [each.pk for each in (league, federation) if each]
    with lock.lock_leagues(league_ids, with_requests=body.federation is not None):
        _change_settings(league, body)
        if federation:
            runs_both = access.has_role(request.auth, federation, Role.ORGANISER)
            joining.join(league, federation, runs_both=runs_both)
        elif body.federation == "" and (before := joining.of_club(league)):
            joining.end(league, before.federation)
    league.refresh_from_db()
    return _show(league, request.auth)


def _change_settings(league: League, body: LeagueChange) -> None:
    given = category_shapes.checked(body.categories)
    manage.update_league(
        league,
        name=league.name if body.name is None else body.name,
        is_public=league.is_public if body.public is None else body.public,
        time_zone=body.time_zone or league.time_zone,
        scoring=league.scoring | body.scoring,
        place_points=league.place_points if body.place_points is None else body.place_points,
        best_results=league.best_results if body.best_results is None else body.best_results,
        description=league.description if body.description is None else body.description,
        contact=league.contact if body.contact is None else body.contact,
    )
    if body.categories is not None:
        categories.store(league, given)


@router.get("/leagues/{slug:slug}/seasons", response=Page[SeasonOut])
def list_seasons(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    return window.page(access.league(request.auth, slug).seasons.values("id", "name"), dict)


@router.post("/leagues/{slug:slug}/seasons", response={201: SeasonOut})
def next_season(request: WriteRequest, slug: str, body: NewSeason) -> Status[SeasonOut]:
    """Make the next season's divisions, not yet started, with teams promoted and relegated."""
    last = with_divisions(access.league(request.auth, slug, Role.ORGANISER), body.after)
    season = make_next(last, body.name, body.swap, body.starts, body.breaks)
    return Status(201, SeasonOut(id=season.pk, name=season.name))


@router.get("/leagues/{slug:slug}/standings", response=Page[StandingsRow | WeightedRow])
def league_standings(
    request: Request,
    slug: str,
    window: Query[Window],
    by: counting.By = "player",
    season: int | None = None,
    category: str = "",
) -> dict[str, Any]:
    """List a row for each player or, with `by=side`, each pair. `season` is a season's id.

    A season of divisions lists one division after another, each with its own ranks. A row of a
    circuit with weights, best results or clubs has `results`, which says which of them count.
    `category` keeps its players, ranked from 1.
    """
    league = access.league(request.auth, slug)
    chosen = None if season is None else get_object_or_404(league.seasons, pk=season)
    owner = chosen or league
    if seasons.is_circuit(owner) and circuits.is_weighted(league):
        standings = circuit_tables.rows(owner, by, category)
        return window.page(standings, Results(request.auth, league, standings[window.part]).as_json)
    if own := seasons.own_sheet(owner, by, category):
        return window.page(own.lines, dict)
    rows = tables.league_table(league, by, chosen)
    rows = categories.narrowed(rows, counting.Scope(league, chosen), category)
    return window.page(rows, Row.as_dict)


def _federation(league: League, reader: access.Visitor) -> dict[str, Any]:
    """Only the league's organisers learn of a request, or of a private federation."""
    if (found := getattr(league, "affiliation", None)) is None:
        return {}
    is_known = found.is_accepted and found.federation.is_public
    if not (is_known or access.has_role(reader, league, Role.ORGANISER)):
        return {}
    shown = {"federation" if found.is_accepted else "federation_requested": found.federation.slug}
    if not league.is_public:
        shown["notice"] = joining.told_if_private(league, found.federation)
    return shown


def _show(league: League, reader: access.Visitor) -> LeagueOut:
    return LeagueOut(
        slug=league.slug,
        name=league.name,
        public=league.is_public,
        time_zone=league.time_zone,
        place_points=league.place_points,
        description=league.description,
        contact=league.contact,
        logo=league.logo_url or None,
        categories=category_shapes.shown(league, reader),
        best_results=league.best_results,
        **_federation(league, reader),
    )
