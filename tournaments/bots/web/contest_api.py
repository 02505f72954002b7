from typing import Any

from django.http import FileResponse, HttpResponse
from ninja import Router, Status
from pydantic import Field

from engine.bots import HOUSE_BOTS
from tournaments import access
from tournaments.bots import contests
from tournaments.bots.web import contest_views
from tournaments.events.web.api import TournamentOut, show
from tournaments.models import Role
from tournaments.standings.web.export_api import FileFormat
from tournaments.standings.web.export_views import TYPES
from tournaments.web.api.requests import Body, Request, WriteRequest

router = Router(tags=["contests"])


class HouseBots(Body):
    bots: list[str] = Field(max_length=len(HOUSE_BOTS), description=", ".join(HOUSE_BOTS))


def _gives(*kinds: str) -> dict[str, Any]:
    return {"responses": {200: {"content": {kind: {} for kind in kinds}}}}


@router.post("/tournaments/{int:id}/house-bots", response={201: TournamentOut})
def add_house_bots(request: WriteRequest, id: int, body: HouseBots) -> Status[TournamentOut]:
    """Add house bots as yardsticks, before the start."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    contests.add_house_bots(tournament, body.bots)
    return Status(201, show(tournament))


@router.get("/tournaments/{int:id}/marks.{format}", openapi_extra=_gives(*TYPES.values()))
def export_marks(request: Request, id: int, format: FileFormat) -> HttpResponse:
    """Download a row for each entry: its account, place, rating and forfeits."""
    return contest_views.marks_file(access.tournament(request.auth, id, Role.ORGANISER), format)


@router.get("/tournaments/{int:id}/entries.zip", openapi_extra=_gives("application/zip"))
def export_sources(request: Request, id: int) -> FileResponse:
    """Download a class contest's frozen entries, a folder for each."""
    return contest_views.sources_file(access.tournament(request.auth, id, Role.ORGANISER))


@router.get("/tournaments/{int:id}/records.dom", openapi_extra=_gives("text/plain"))
def export_records(request: Request, id: int) -> HttpResponse:
    """Download the records of all its matches as one file."""
    return contest_views.records_file(access.tournament(request.auth, id, Role.ORGANISER))


@router.get("/tournaments/{int:id}/starter-kit.zip", openapi_extra=_gives("application/zip"))
def get_starter_kit(request: Request, id: int) -> HttpResponse:
    """Download a bot with comments, and the command that tries it under these rules."""
    return contest_views.kit_file(access.tournament(request.auth, id))
