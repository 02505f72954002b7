"""How one of an account's rooms is listed: who played, the scores, and how it went for them."""

from typing import Any, Literal, NamedTuple

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from tournaments.models import RoomSeat
from tournaments.rooms import names, playing

Ending = Literal["won", "lost", "drawn"]


class Side(NamedTuple):
    names: list[str]
    score: int | None  # None until the match is over.


class OwnRoom(NamedTuple):
    seat: RoomSeat
    sides: list[Side]
    result: Ending | None

    @property
    def listed_sides(self) -> list[Side]:
        """The sides as a page lists them, where a seat that gave no name is "You"."""
        own = None if self.seat.name else names.of(self.seat.room)[self.seat.number]
        return [
            Side([_("You") if name == own else name for name in side.names], side.score)
            for side in self.sides
        ]

    def as_dict(self) -> dict[str, Any]:
        """Give the fields of `RoomOutcomeOut`."""
        sides = [side._asdict() for side in self.sides]
        return {"sides": sides, "result": self.result, "rated": self.seat.room.is_rated}


class RoomSideOut(BaseModel):
    names: list[str]
    score: int | None = Field(description="Null until the match is over.")


class RoomOutcomeOut(BaseModel):
    sides: list[RoomSideOut]
    result: Ending | None = Field(description="How it ended for you.")
    rated: bool


def of(seat: RoomSeat) -> OwnRoom:
    """Describe a seat from `opening.seats_of`. This needs no query."""
    room, called = seat.room, names.of(seat.room)
    outcome = playing.outcome(room) if room.is_finished else None
    sides = [
        Side([called[number] for number in numbers], outcome.scores[side] if outcome else None)
        for side, numbers in enumerate(room.rules.sides)
    ]
    return OwnRoom(seat, sides, _ending(seat, outcome) if outcome else None)


def _ending(seat: RoomSeat, outcome: playing.Outcome) -> Ending:
    rules, forfeiter = seat.room.rules, seat.room.forfeiter
    own = rules.side_of(seat.number)
    if outcome.winner is not None:
        return "won" if outcome.winner == own else "lost"
    stayed = [side for side, numbers in enumerate(rules.sides) if forfeiter not in numbers]
    best = (min if rules.variant.lowest_wins else max)(outcome.scores[side] for side in stayed)
    return "drawn" if own in stayed and outcome.scores[own] == best else "lost"
