from typing import Any

from ninja import Query, Router, Status
from pydantic import BaseModel

from analytics.standings import Row
from tournaments import access
from tournaments.api.requests import Body, Page, Request, Window, WriteRequest
from tournaments.models import League
from tournaments.queries import tables
from tournaments.services import leagues

router = Router(tags=["leagues"])

Standing = dict[str, int | float | str]


class NewLeague(Body):
    name: str
    public: bool = True
    time_zone: str = "UTC"


class LeagueOut(BaseModel):
    slug: str
    name: str
    public: bool
    time_zone: str


class PlayerOut(BaseModel):
    id: int
    name: str
    club: str
    number: str


@router.get("/leagues", response=Page[LeagueOut])
def list_leagues(request: Request, window: Query[Window]) -> dict[str, Any]:
    return window.of(access.visible_leagues(request.auth).order_by("pk"), _show)


@router.post("/leagues", response={201: LeagueOut})
def create_league(request: WriteRequest, body: NewLeague) -> Status[LeagueOut]:
    owner = access.founder(request.auth)
    league = leagues.create_league(
        body.name, owner, is_public=body.public, time_zone=body.time_zone
    )
    return Status(201, _show(league))


@router.get("/leagues/{slug:slug}", response=LeagueOut)
def get_league(request: Request, slug: str) -> LeagueOut:
    return _show(access.league(request.auth, slug))


@router.get("/leagues/{slug:slug}/players", response=Page[PlayerOut])
def list_players(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    players = access.league(request.auth, slug).players.order_by("pk")
    return window.of(players.values(*PlayerOut.model_fields), dict)


@router.get("/leagues/{slug:slug}/standings", response=Page[Standing])
def league_standings(
    request: Request, slug: str, window: Query[Window], by: tables.By = "player"
) -> dict[str, Any]:
    return window.of(tables.league_table(access.league(request.auth, slug), by), Row.as_dict)


def _show(league: League) -> LeagueOut:
    return LeagueOut(
        slug=league.slug, name=league.name, public=league.is_public, time_zone=league.time_zone
    )
