"""Routes for the list of what an upgrade chose, where a team's tournaments disagreed."""

from typing import Any

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.models import Role, TeamDifference
from tournaments.teams import differences
from tournaments.web.api import shapes
from tournaments.web.api.requests import Page, Request, Window, WriteRequest

router = Router(tags=["leagues"])


class TeamDifferenceOut(BaseModel):
    season: str | None
    team: str
    player_id: int
    kind: str = shapes.one_of(TeamDifference.Kind)
    tournament: str = Field(description="The name of the tournament whose copy was different.")
    kept: str = Field(description="The venue or squad that the team was given. Empty for a link.")
    other: str = Field(description="The venue or squad in that tournament. Empty for a link.")


@router.get("/leagues/{slug:slug}/team-differences", response=Page[TeamDifferenceOut])
def list_team_differences(request: Request, slug: str, window: Query[Window]) -> dict[str, Any]:
    """List where a team's tournaments disagreed, when an upgrade made one team of their copies."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    return window.page(differences.of_league(league), _out)


@router.delete("/leagues/{slug:slug}/team-differences", response={204: None})
def dismiss_team_differences(request: WriteRequest, slug: str) -> Status[None]:
    """Empty the list. The teams stay as they are."""
    differences.dismiss(access.league(request.auth, slug, Role.ORGANISER))
    return Status(204, None)


def _out(difference: TeamDifference) -> TeamDifferenceOut:
    team = difference.team
    return TeamDifferenceOut(
        season=team.season.name if team.season else None,
        team=team.shown_name,
        player_id=team.player_id,
        kind=difference.kind,
        tournament=difference.tournament,
        kept=difference.kept,
        other=difference.other,
    )
