from typing import Any, Literal

from ninja import Query, Router, Status
from pydantic import BaseModel, Field, StrictBool, StrictInt

from tournaments import access
from tournaments.events.web.api import RollBack
from tournaments.models import Role, Sanction
from tournaments.results import sanctions
from tournaments.standings.sanctions import of_tournament
from tournaments.web.api import shapes
from tournaments.web.api.requests import Page, Request, Window, WriteRequest

router = Router(tags=["sanctions"])


class NewSanction(shapes.OnePlayer):
    """Give one of points, card or absent."""

    reason: str
    points: StrictInt | None = Field(None, description="Taken from the score, for this player.")
    card: Literal["yellow", "red", "black"] | None = None
    absent: StrictBool = False
    roll_back: RollBack = False


class SanctionOut(BaseModel):
    id: int
    match_id: int
    round: int
    table: int
    player_id: int
    name: str
    points: int
    absent: bool
    card_given: str | None = Field(description="The card that the referee showed, if any.")
    card: str | None = Field(description="The card that it came to: `yellow`, `red` or `black`.")
    reason: str = Field(description="It is empty except for the league's members.")


@router.get("/tournaments/{int:id}/sanctions", response=Page[SanctionOut])
def list_sanctions(request: Request, id: int, window: Query[Window]) -> dict[str, Any]:
    tournament = access.tournament(request.auth, id)
    with_reason = access.may_see(request.auth, tournament.league).notes
    return window.page(of_tournament(tournament), lambda each: _show(each, with_reason=with_reason))


@router.post("/matches/{int:id}/sanctions", response={201: SanctionOut})
def give_sanction(request: WriteRequest, id: int, body: NewSanction) -> Status[SanctionOut]:
    """Change what the match counts for one player. The table's score stays as it was played."""
    sanction = sanctions.give(
        access.match(request.auth, id, Role.SCORER),
        body.who,
        body.reason,
        request.auth,
        points=body.points or 0,
        card=body.card or "",
        absent=body.absent,
        roll_back=body.roll_back,
    )
    return Status(201, _show(sanction, with_reason=True))


@router.delete("/matches/{int:id}/sanctions/{int:sanction}", response={204: None})
def lift_sanction(
    request: WriteRequest, id: int, sanction: int, roll_back: bool = False
) -> Status[None]:
    """Remove a sanction. With `roll_back`, reseat the knockout even if that deletes results."""
    sanctions.lift(access.match(request.auth, id, Role.SCORER), sanction, roll_back=roll_back)
    return Status(204, None)


def _show(sanction: Sanction, *, with_reason: bool) -> SanctionOut:
    return SanctionOut(
        id=sanction.pk,
        match_id=sanction.match_id,
        round=sanction.match.round,
        table=sanction.match.table,
        player_id=sanction.player_id,
        name=sanction.player.name,
        points=sanction.points,
        absent=sanction.is_absence,
        card_given=sanction.card_given or None,
        card=sanction.card or None,
        reason=sanction.reason if with_reason else "",
    )
