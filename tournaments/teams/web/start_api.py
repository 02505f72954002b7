"""Routes that start all of a season's divisions, and say how far that has got."""

from typing import Literal

from django.shortcuts import get_object_or_404
from ninja import Router, Status
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.models import Role, Season
from tournaments.teams import starting
from tournaments.web.api.requests import Request, WriteRequest

router = Router(tags=["tournaments"])
_START = "/leagues/{slug:slug}/seasons/{int:season_id}/start"


class SeasonStartOut(BaseModel):
    state: Literal["open", "starting", "started"] = Field(
        description="`open` while a division has not started, and no worker is to start it."
    )
    done: int = Field(description="The divisions that the last start has dealt with.")
    total: int
    refusals: list[str] = Field(description="Why any of them could not start.")


@router.post(_START, response={202: SeasonStartOut})
def start_season(request: WriteRequest, slug: str, season_id: int) -> Status[SeasonStartOut]:
    """Have a worker plan the open divisions together, and start them."""
    season = _season(request, slug, season_id)
    starting.start(season)
    return Status(202, _show(season))


@router.get(_START, response=SeasonStartOut)
def get_season_start(request: Request, slug: str, season_id: int) -> SeasonStartOut:
    return _show(_season(request, slug, season_id))


def _season(request: Request | WriteRequest, slug: str, pk: int) -> Season:
    return get_object_or_404(access.league(request.auth, slug, Role.ORGANISER).seasons, pk=pk)


def _show(season: Season) -> SeasonStartOut:
    is_open = starting.waiting(season).exists()
    return SeasonStartOut(
        state="starting" if season.start_total else "open" if is_open else "started",
        done=season.start_done,
        total=season.start_total or season.start_done,
        refusals=season.start_refusals,
    )
