from decimal import Decimal
from typing import Any

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from tournaments import access, limits
from tournaments.events import entrants, penalties
from tournaments.events.web.api import RollBack, TournamentOut, show
from tournaments.models import Entrant, Role
from tournaments.web.api import shapes
from tournaments.web.api.requests import Body, Page, Request, Window, WriteRequest

router = Router(tags=["entrants"])


class NewEntrants(Body):
    entrants: list[shapes.EntrantOrTeam] = Field(min_length=1, max_length=limits.ENTRANTS)


class Withdrawal(shapes.OnePlayer):
    strike_out: bool = Field(False, description="In a round robin: its matches count for nobody.")


class Swap(Body):
    players: tuple[shapes.PlayerIn, shapes.PlayerIn]


class NewPenalty(shapes.OnePlayer):
    points: Decimal = Field(description="League points to take away; negative to give them.")
    reason: str
    stage: penalties.Stage | None = Field(None, description="Where it counts, for a qualifier.")
    roll_back: RollBack = False


class EntrantOut(BaseModel):
    seed: int = Field(description="The place in the seeding. The lowest number is the best.")
    names: list[str]
    player_ids: list[int]
    withdrawn: bool
    struck_out: bool
    venue: str | None
    players: list[str] = Field(description="A team's squad.")


class PenaltyOut(BaseModel, from_attributes=True):
    id: int
    player_id: int
    points: float = Field(description="League points taken away; negative if they were given.")
    reason: str = Field(description="It is empty except for the league's members.")
    is_in_knockout: bool = Field(description="It has no say in who qualified for the knockout.")


@router.get("/tournaments/{int:id}/entrants", response=Page[EntrantOut])
def list_entrants(request: Request, id: int, window: Query[Window]) -> dict[str, Any]:
    entered = access.tournament(request.auth, id).entrants
    found = entered.select_related("player", "partner", "team")
    found = found.prefetch_related("team__registrations__player")
    return window.page(found, _entrant)


@router.post("/tournaments/{int:id}/entrants", response={201: TournamentOut})
def add_entrants(request: WriteRequest, id: int, body: NewEntrants) -> Status[TournamentOut]:
    """Add entrants, before or after the start. An entrant who withdrew comes back."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    entrants.add_entrants(tournament, [shapes.players(entrant) for entrant in body.entrants])
    return Status(201, show(tournament, request.auth))


@router.post("/tournaments/{int:id}/withdrawals", response={201: TournamentOut})
def withdraw(request: WriteRequest, id: int, body: Withdrawal) -> Status[TournamentOut]:
    """Withdraw an entrant. The results that they already have are kept, or struck out."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    entrants.withdraw(tournament, body.who, strike_out=body.strike_out)
    return Status(201, show(tournament, request.auth))


@router.post("/tournaments/{int:id}/swaps", response={201: TournamentOut})
def swap_seats(request: WriteRequest, id: int, body: Swap) -> Status[TournamentOut]:
    """Swap two entrants' seats in the current round, or their seeds before the start."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    entrants.swap(tournament, *map(shapes.who, body.players))
    return Status(201, show(tournament, request.auth))


@router.get("/tournaments/{int:id}/penalties", response=Page[PenaltyOut])
def list_penalties(request: Request, id: int, window: Query[Window]) -> dict[str, Any]:
    tournament = access.tournament(request.auth, id)
    hidden = {} if access.may_see(request.auth, tournament.league).notes else {"reason": ""}
    return window.page(
        tournament.penalties.all(),
        lambda penalty: PenaltyOut.model_validate(penalty).model_copy(update=hidden),
    )


@router.post("/tournaments/{int:id}/penalties", response={201: PenaltyOut})
def penalise(request: WriteRequest, id: int, body: NewPenalty) -> Status[PenaltyOut]:
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    penalty = penalties.penalise(
        tournament,
        body.who,
        body.points,
        body.reason,
        request.auth,
        stage=body.stage,
        roll_back=body.roll_back,
    )
    return Status(201, PenaltyOut.model_validate(penalty))


@router.delete("/tournaments/{int:id}/penalties/{int:penalty}", response={204: None})
def lift_penalty(
    request: WriteRequest, id: int, penalty: int, roll_back: bool = False
) -> Status[None]:
    """Remove a penalty. With `roll_back`, reseat the knockout even if that deletes results."""
    tournament = access.tournament(request.auth, id, Role.ORGANISER)
    penalties.lift(tournament, penalty, roll_back=roll_back)
    return Status(204, None)


def _entrant(entrant: Entrant) -> EntrantOut:
    return EntrantOut(
        seed=entrant.seed,
        names=[entrant.name, *([entrant.partner.name] if entrant.partner else [])],
        player_ids=list(entrant.player_ids),
        withdrawn=entrant.has_withdrawn,
        struck_out=entrant.is_struck_out,
        venue=entrant.venue or None,
        players=[player.name for player in entrant.squad],
    )
