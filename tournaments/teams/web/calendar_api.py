from django.http import HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.teams.web.fixture_views import calendar_file
from tournaments.web.api.requests import Request

router = Router(tags=["exports"])


class CalendarQuery(BaseModel):
    team: int | None = Field(None, description="A team's player id, for its fixtures alone.")
    key: str = Field("", description="A member's key to a private league's calendar.")


@router.get(
    "/tournaments/{int:id}/calendar.ics",
    openapi_extra={"responses": {200: {"content": {"text/calendar": {}}}}},
)
def get_calendar(request: Request, id: int, query: Query[CalendarQuery]) -> HttpResponse:
    """Return the dated fixtures as a calendar to subscribe to."""
    tournament = access.tournament(access.calendar_reader(query.key, id) or request.auth, id)
    return calendar_file(request, tournament, "" if query.team is None else str(query.team))
