from typing import Any

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.events import rotating_teams, substitutions
from tournaments.models import Role, Substitution
from tournaments.web.api import shapes
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["entrants"])


class NewSubstitution(Body):
    out: shapes.PlayerIn = Field(description="A partner of a fixed pair, or a team's starter.")
    incoming: shapes.PlayerIn = Field(alias="in", description="A reserve, or any other name.")


class SubstitutionOut(BaseModel, populate_by_name=True):
    id: int
    out: str
    out_id: int
    incoming: str = Field(alias="in")
    in_id: int
    round: int = Field(description="The first round in which it holds.")


class RotatingTeamOut(BaseModel):
    name: str
    starters: list[str]
    bench: list[str] = Field(description="The reserves, and those who have gone out.")


@router.get("/tournaments/{int:id}/substitutions", response=Page[SubstitutionOut], by_alias=True)
def list_substitutions(request: Request, id: int, window: Query[Window]) -> dict[str, Any]:
    return window.page(substitutions.of_tournament(access.tournament(request.auth, id)), _show)


@router.post("/tournaments/{int:id}/substitutions", response={201: SubstitutionOut}, by_alias=True)
def substitute(request: WriteRequest, id: int, body: NewSubstitution) -> Status[SubstitutionOut]:
    """Replace a pair's partner or a team's starter, from their next match that has no result."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    made = substitutions.substitute(tournament, shapes.who(body.out), shapes.who(body.incoming))
    return Status(201, _show(made))


@router.get("/tournaments/{int:id}/rotating-teams", response=Page[RotatingTeamOut])
def list_rotating_teams(request: Request, id: int, window: Query[Window]) -> dict[str, Any]:
    """List the teams of four as they stand now. Their starters are among the entrants too."""
    return window.page(rotating_teams.sheets(access.tournament(request.auth, id)), _team)


def _show(made: Substitution) -> SubstitutionOut:
    out = {"out": made.player_out.name, "out_id": made.player_out_id}
    incoming = {"in": made.player_in.name, "in_id": made.player_in_id}
    return SubstitutionOut.model_validate({"id": made.pk, "round": made.round} | out | incoming)


def _team(sheet: rotating_teams.TeamSheet) -> RotatingTeamOut:
    starters, bench = ([each.name for each in players] for players in (sheet.starters, sheet.bench))
    return RotatingTeamOut(name=sheet.name, starters=starters, bench=bench)
