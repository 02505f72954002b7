"""The result of a match, as standings and ratings need it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class Outcome(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Side:
    """Those who played together. A player is any key that is the same in every result."""

    players: tuple[str, ...]
    score: int
    games: int | None = None
    forfeited: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    """A finished match. One side alone is a bye."""

    sides: tuple[Side, ...]
    day: date | None = None
    round: int | None = None
    target: int | None = None

    def outcomes(self) -> tuple[Outcome, ...]:
        """Each side's outcome: the best that stayed wins, by games if there are any."""
        marks = [
            None if side.forfeited else (side.score if side.games is None else side.games,)
            for side in self.sides
        ]
        best = max(filter(None, marks), default=None)
        top = Outcome.WON if marks.count(best) == 1 else Outcome.DRAWN
        return tuple([top if mark and mark == best else Outcome.LOST for mark in marks])
