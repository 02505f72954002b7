from typing import Literal

from django.http import HttpResponse
from ninja import Router

from tournaments import access
from tournaments.standings.counting import By, ByOrGroup
from tournaments.standings.web.export_views import TYPES, download, league_or_season
from tournaments.web.api.openapi import gives
from tournaments.web.api.requests import Request

router = Router(tags=["exports"])

FileFormat = Literal["csv", "xlsx"]

_A_FILE = gives(*TYPES.values())


@router.get("/leagues/{slug:slug}/exports/{sheet}.{format}", openapi_extra=_A_FILE)
def export_league(
    request: Request,
    slug: str,
    sheet: Literal["standings", "results"],
    format: FileFormat,
    season: int | None = None,
    by: By = "player",
    category: str = "",
) -> HttpResponse:
    """Download standings or results. Importing the results gives the same standings."""
    scope = league_or_season(request.auth, slug, season)
    return download(request, request.auth, scope, sheet, format, by, category=category)


@router.get("/tournaments/{int:id}/exports/{sheet}.{format}", openapi_extra=_A_FILE)
def export_tournament(
    request: Request,
    id: int,
    sheet: Literal["standings", "pairings", "results", "averages", "teams"],
    format: FileFormat,
    by: ByOrGroup = "player",
    category: str = "",
) -> HttpResponse:
    """Download a sheet. For teams, `standings` with `by=player` is the players' `averages`.

    `teams` lists who is in each team of four.
    """
    tournament = access.tournament(request.auth, id)
    if tournament.is_team_event and sheet == "standings" and request.GET.get("by") == "player":
        sheet = "averages"
    return download(request, request.auth, tournament, sheet, format, by, category=category)
