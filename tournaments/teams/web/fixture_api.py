"""Routes for breaks, added fixtures and calendars."""

import datetime as dates

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.events import called_off
from tournaments.models import Role
from tournaments.results.web.api import MatchOut, show_match
from tournaments.teams import extra_fixtures
from tournaments.teams.web import calendar_views
from tournaments.web.api import shapes
from tournaments.web.api.openapi import gives
from tournaments.web.api.requests import Body, Request, WriteRequest

router = Router(tags=["fixtures"])

_ICS = gives("text/calendar")


class BreakIn(Body):
    first: dates.date = Field(description="The first day with no play.")
    last: dates.date | None = Field(None, description="The last one, if there are several.")


class BreakOut(BaseModel):
    moved: int = Field(description="How many fixtures that are still to play have a new date.")


class FixtureIn(Body):
    home: shapes.PlayerIn
    away: shapes.PlayerIn
    date: dates.date | None = None
    time: dates.time | None = Field(None, description="By default, the tournament's.")
    venue: str | None = Field(None, description="By default, the home team's.")


class CalendarKey(BaseModel):
    key: str = Field("", description="The key in the address that a page offers.")


class CalendarQuery(CalendarKey):
    team: int | None = Field(None, description="A team's player id, for its fixtures alone.")


@router.post("/tournaments/{int:id}/breaks", response={201: BreakOut})
def add_break(request: WriteRequest, id: int, body: BreakIn) -> Status[BreakOut]:
    """Call off the match nights in these days. That round and all later ones move back."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    return Status(201, BreakOut(moved=called_off.call_off(tournament, body.first, body.last)))


@router.post("/leagues/{slug:slug}/seasons/{int:season_id}/breaks", response={201: BreakOut})
def add_season_break(
    request: WriteRequest, slug: str, season_id: int, body: BreakIn
) -> Status[BreakOut]:
    """Call off these days in all of the season's unfinished tournaments."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    season = get_object_or_404(league.seasons, pk=season_id)
    return Status(201, BreakOut(moved=called_off.call_off(season, body.first, body.last)))


@router.post("/tournaments/{int:id}/fixtures", response={201: MatchOut})
def add_fixture(request: WriteRequest, id: int, body: FixtureIn) -> Status[MatchOut]:
    """Add a fixture to a round robin that has started. A finished one is under way again."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    home, away = shapes.who(body.home), shapes.who(body.away)
    match = extra_fixtures.add(tournament, home, away, body.date, body.time, body.venue)
    return Status(201, show_match(match.pk))


@router.get("/tournaments/{int:id}/calendar.ics", tags=["exports"], openapi_extra=_ICS)
def get_calendar(request: Request, id: int, query: Query[CalendarQuery]) -> HttpResponse:
    """Return the dated fixtures as a calendar to subscribe to."""
    tournament = access.tournament(access.calendar_reader(query.key, id) or request.auth, id)
    team = "" if query.team is None else str(query.team)
    return calendar_views.tournament_file(request, tournament, team)


@router.get(
    "/tournaments/{int:id}/teams/{int:player_id}/calendar.ics", tags=["exports"], openapi_extra=_ICS
)
def get_team_calendar(
    request: Request, id: int, player_id: int, query: Query[CalendarKey]
) -> HttpResponse:
    """Return a team's calendar for the whole season: its division and its cups."""
    return calendar_views.team_file(request, request.auth, id, player_id)
