from datetime import date
from typing import Any

from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field, StrictInt

from analytics.standings import Row
from tournaments import access, limits
from tournaments.leagues import manage
from tournaments.models import League, Role
from tournaments.standings import categories, counting, seasons, tables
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
    found = access.visible_leagues(request.auth).order_by("pk")
    return window.page(found, lambda each: _show(each, request.auth))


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
    given = category_shapes.checked(body.categories)
    manage.update_league(
        league,
        name=league.name if body.name is None else body.name,
        is_public=league.is_public if body.public is None else body.public,
        time_zone=body.time_zone or league.time_zone,
        scoring=league.scoring | body.scoring,
        place_points=league.place_points if body.place_points is None else body.place_points,
        description=league.description if body.description is None else body.description,
        contact=league.contact if body.contact is None else body.contact,
    )
    if body.categories is not None:
        categories.store(league, given)
    league.refresh_from_db()
    return _show(league, request.auth)


@router.get("/leagues/{slug:slug}/seasons", response=Page[SeasonOut])
def list_seasons(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    return window.page(access.league(request.auth, slug).seasons.values("id", "name"), dict)


@router.post("/leagues/{slug:slug}/seasons", response={201: SeasonOut})
def next_season(request: WriteRequest, slug: str, body: NewSeason) -> Status[SeasonOut]:
    """Make the next season's divisions, not yet started, with teams promoted and relegated."""
    last = with_divisions(access.league(request.auth, slug, Role.ORGANISER), body.after)
    season = make_next(last, body.name, body.swap, body.starts, body.breaks)
    return Status(201, SeasonOut(id=season.pk, name=season.name))


@router.get("/leagues/{slug:slug}/standings", response=Page[StandingsRow])
def league_standings(
    request: Request,
    slug: str,
    window: Query[Window],
    by: counting.By = "player",
    season: int | None = None,
    category: str = "",
) -> dict[str, Any]:
    """List a row for each player or, with `by=side`, each pair. `season` is a season's id.

    A season of divisions lists one division after another, each with its own ranks.
    `category` keeps its players, ranked from 1.
    """
    league = access.league(request.auth, slug)
    chosen = None if season is None else get_object_or_404(league.seasons, pk=season)
    if chosen and (own := seasons.own_sheet(chosen, by, category)):
        return window.page(own[1], dict)
    rows = tables.league_table(league, by, chosen)
    rows = categories.narrowed(rows, counting.Scope(league, chosen), category)
    return window.page(rows, Row.as_dict)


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
    )
