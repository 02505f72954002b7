from typing import Any

from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from analytics.standings import Row
from tournaments import access
from tournaments.api.requests import Body, Page, Request, Window, WriteRequest
from tournaments.api.shapes import ScoringIn, StandingsRow
from tournaments.leagues import manage
from tournaments.models import League, Role
from tournaments.standings import counting, tables

router = Router(tags=["leagues"])


class NewLeague(Body):
    name: str = Field(examples=["La Tranca"])
    public: bool = Field(True, description="Only members can see a league that is not public.")
    time_zone: str = Field("UTC", description="A name such as `America/Havana`.")


class LeagueOut(BaseModel):
    slug: str
    name: str
    public: bool
    time_zone: str


class LeagueChange(ScoringIn):
    name: str | None = None
    public: bool | None = None
    time_zone: str | None = None


class SeasonOut(BaseModel):
    id: int
    name: str


@router.get("/leagues", response=Page[LeagueOut])
def list_leagues(request: Request, window: Query[Window]) -> dict[str, Any]:
    return window.page(access.visible_leagues(request.auth).order_by("pk"), _show)


@router.post("/leagues", response={201: LeagueOut})
def create_league(request: WriteRequest, body: NewLeague) -> Status[LeagueOut]:
    owner = access.founder(request.auth)
    league = manage.create_league(body.name, owner, is_public=body.public, time_zone=body.time_zone)
    return Status(201, _show(league))


@router.get("/leagues/{slug:slug}", response=LeagueOut)
def get_league(request: Request, slug: str) -> LeagueOut:
    return _show(access.league(request.auth, slug))


@router.patch("/leagues/{slug:slug}", response=LeagueOut)
def change_league(request: WriteRequest, slug: str, body: LeagueChange) -> LeagueOut:
    league = access.league(request.auth, slug, Role.OWNER)
    manage.update_league(
        league,
        name=league.name if body.name is None else body.name,
        is_public=league.is_public if body.public is None else body.public,
        time_zone=body.time_zone or league.time_zone,
        scoring=league.scoring | body.scoring,
    )
    league.refresh_from_db()
    return _show(league)


@router.get("/leagues/{slug:slug}/seasons", response=Page[SeasonOut])
def list_seasons(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    return window.page(access.league(request.auth, slug).seasons.values("id", "name"), dict)


@router.get("/leagues/{slug:slug}/standings", response=Page[StandingsRow])
def league_standings(
    request: Request,
    slug: str,
    window: Query[Window],
    by: counting.By = "player",
    season: int | None = None,
) -> dict[str, Any]:
    """List a row for each player or, with `by=side`, each pair. `season` is a season's id."""
    league = access.league(request.auth, slug)
    chosen = None if season is None else get_object_or_404(league.seasons, pk=season)
    return window.page(tables.league_table(league, by, chosen), Row.as_dict)


def _show(league: League) -> LeagueOut:
    return LeagueOut(
        slug=league.slug, name=league.name, public=league.is_public, time_zone=league.time_zone
    )
