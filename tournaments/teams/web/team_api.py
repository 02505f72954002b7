"""Routes for a season's teams: their names, venues and squads, and transfers between them."""

import datetime as dates
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.leagues import team_records
from tournaments.models import League, Role, Team
from tournaments.teams import setting_up, transfers
from tournaments.web.api import shapes
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["teams"])

_SEASON = "/leagues/{slug:slug}/seasons/{int:season_id}"


class RegistrationOut(BaseModel):
    id: int = Field(description="The player's id.")
    name: str
    joined: dates.date | None = Field(description="Their first day. Null: from the start.")
    left: dates.date | None = Field(description="The first day on which they cannot play.")


class SeasonTeamOut(BaseModel):
    player_id: int = Field(description="The team's id, which is the same in every season.")
    name: str = Field(description="What it was called in this season.")
    venue: str | None
    squad: list[RegistrationOut] = Field(description="Also those who have left.")


class TeamChange(Body):
    name: str | None = Field(None, description="Earlier seasons keep the old name.")
    venue: str | None = Field(None, description="Home fixtures still to be played move with it.")


class NewTransfer(Body):
    player: shapes.PlayerIn
    to: int | None = Field(
        None, ge=0, lt=2**63, description="The new team's player id. Null: the player leaves."
    )
    date: dates.date | None = Field(None, description="Their first day there. By default, today.")


class TransferOut(BaseModel):
    player_id: int
    teams: list[SeasonTeamOut] = Field(description="Those that the player has been with.")


@router.get(f"{_SEASON}/teams", response=Page[SeasonTeamOut])
def list_teams(
    request: Request, slug: str, season_id: int, window: Query[Window]
) -> dict[str, Any]:
    teams = _teams(access.league(request.auth, slug), season_id)
    return window.page(_with_squads(teams), _out)


@router.patch(f"{_SEASON}/teams/{{int:player_id}}", response=SeasonTeamOut)
def change_team(
    request: WriteRequest, slug: str, season_id: int, player_id: int, body: TeamChange
) -> SeasonTeamOut:
    """Rename a team or move it, in all the season's divisions and cups."""
    teams = _teams(access.league(request.auth, slug, Role.ORGANISER), season_id)
    team = get_object_or_404(teams, player=player_id)
    setting_up.change_team(team, name=body.name, venue=body.venue)
    return _out(_with_squads(teams).get(pk=team.pk))


@router.post(f"{_SEASON}/transfers", response={201: TransferOut})
def transfer_player(
    request: WriteRequest, slug: str, season_id: int, body: NewTransfer
) -> Status[TransferOut]:
    """From a date, a player is with that team and no other. Legs that were played stay."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    teams = _teams(league, season_id)
    player = transfers.transfer(league, teams, shapes.who(body.player), body.to, body.date)
    own = _with_squads(teams.filter(pk__in=player.registrations.values("team")))
    return Status(201, TransferOut(player_id=player.pk, teams=list(map(_out, own))))


def _teams(league: League, season_id: int) -> QuerySet[Team]:
    return team_records.competing(get_object_or_404(league.seasons, pk=season_id).teams.all())


def _with_squads(teams: QuerySet[Team]) -> QuerySet[Team]:
    return teams.select_related("player").prefetch_related("registrations__player").order_by("pk")


def _out(team: Team) -> SeasonTeamOut:
    squad = [
        RegistrationOut(
            id=each.player_id, name=each.player.name, joined=each.joined, left=each.left
        )
        for each in team.registrations.all()
    ]
    return SeasonTeamOut(
        player_id=team.player_id, name=team.shown_name, venue=team.venue or None, squad=squad
    )
