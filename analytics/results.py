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

    @property
    def merit(self) -> int:
        """What decides the match: games won if there are any, and otherwise the score."""
        return self.score if self.games is None else self.games


@dataclass(frozen=True, slots=True)
class Result:
    """A finished match. One side alone is a bye."""

    sides: tuple[Side, ...]
    day: date | None = None
    round: int | None = None
    target: int | None = None

    @property
    def stayed(self) -> list[Side]:
        """The sides that played it out."""
        return [side for side in self.sides if side.players and not side.forfeited]

    def outcomes(self) -> tuple[Outcome, ...]:
        """Each side's outcome: of those that stayed, the one with most `merit` wins."""
        marks = [None if side.forfeited else (side.merit,) for side in self.sides]
        best = max(filter(None, marks), default=None)
        top = Outcome.WON if marks.count(best) == 1 else Outcome.DRAWN
        return tuple([top if mark and mark == best else Outcome.LOST for mark in marks])
