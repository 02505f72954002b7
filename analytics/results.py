"""Defines the result of a match, and decides who won it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple


class Wins(StrEnum):
    """Says which score wins. Every comparison of scores goes through `merit`."""

    HIGHEST = "highest"
    LOWEST = "lowest"

    @staticmethod
    def named(option: str | None) -> "Wins":
        """Read the option `wins` of a match's rules, which is usually absent."""
        return Wins(option) if option else Wins.HIGHEST

    def merit(self, score: Any) -> Any:
        """Turn a score, a difference or an array of them into a number where more is better."""
        return -score if self == "lowest" else score

    def margin(self, scores: Sequence[int], side: int) -> float:
        """Return how much better a side's score is than the mean of the others'."""
        own = scores[side]
        return float(self.merit(own - (sum(scores) - own) / (len(scores) - 1)))

    def best(self, scores: Sequence[int]) -> int:
        return max(scores, key=self.merit)

    def leader(self, scores: Sequence[int]) -> int | None:
        """Return the index of the best score, or None if it is shared."""
        best = self.best(scores)
        return scores.index(best) if scores.count(best) == 1 else None


class Outcome(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class Colour(StrEnum):
    """Lists a referee's cards, from the lightest."""

    YELLOW = "yellow"
    RED = "red"
    BLACK = "black"


class Ruling(NamedTuple):
    """Holds one player's sanctions in one match. `card` is the `Colour` that they came to."""

    points: int = 0
    card: str = ""
    is_absent: bool = False

    @property
    def ends_the_match(self) -> bool:
        return self.is_absent or self.card in (Colour.RED, Colour.BLACK)


@dataclass(frozen=True, slots=True)
class Side:
    """Holds partners and their score. A player is any key that is the same in every result."""

    players: tuple[str, ...]
    score: int
    games: int | None = None  # The games won, in a best-of.
    forfeited: bool = False
    # In a fixture of teams: league points on top of the outcome's, and what a walkover scores
    # for and against.
    bonus: int | Fraction = 0
    awarded: tuple[int, int] | None = None
    # Empty, or one for each of `players`. In a fixed pair, either's ruling counts for both.
    rulings: tuple[Ruling, ...] = ()
    is_fixed_pair: bool = False

    def __repr__(self) -> str:
        games = "" if self.games is None else f" (games: {self.games})"
        return f"{' + '.join(self.players)} {'forfeit' if self.forfeited else self.score}{games}"


@dataclass(frozen=True, slots=True)
class MatchResult:
    """Describes a finished match. With only one side it is a bye.

    The first of two sides may have the advantage of playing at home, unless the match `is_neutral`.
    """

    sides: tuple[Side, ...]
    day: date | None = None
    round: int | None = None
    target: int | None = None
    wins: Wins = Wins.HIGHEST
    is_neutral: bool = False

    def __repr__(self) -> str:
        return " – ".join(map(str, self.sides))

    @property
    def has_rulings(self) -> bool:
        # Only a match of two sides takes sanctions. A loop would slow every large table.
        return len(self.sides) == 2 and bool(self.sides[0].rulings or self.sides[1].rulings)

    @property
    def is_unrated(self) -> bool:
        """Say whether an absence, or a red or black card, has made the score needless."""
        return self.has_rulings and any(
            ruling.ends_the_match for side in self.sides for ruling in side.rulings
        )

    @property
    def stayed(self) -> list[Side]:
        """List the sides that did not forfeit. There are none in a match that `is_unrated`."""
        if self.is_unrated:
            return []
        return [side for side in self.sides if side.players and not side.forfeited]

    @property
    def has_home_side(self) -> bool:
        """Say whether two sides played it out, and the first may have been at home."""
        return not self.is_neutral and len(self.sides) == len(self.stayed) == 2

    @property
    def is_unplayed(self) -> bool:
        """Say whether it is a bye, or a forfeit that left the other sides without scores."""
        scores = [side.score for side in self.sides if not side.forfeited]
        return len(scores) < 2 or (len(scores) < len(self.sides) and not any(scores))

    def merit(self, side: Side) -> int:
        """Return what decides the match: the games won in a best-of, and otherwise the score."""
        return self.wins.merit(side.score) if side.games is None else side.games

    def outcomes(self) -> tuple[Outcome, ...]:
        """Return each side's outcome. Of the sides that stayed, the one with most merit wins."""
        merits = [None if side.forfeited else self.merit(side) for side in self.sides]
        best = max([merit for merit in merits if merit is not None], default=0)
        top = Outcome.WON if merits.count(best) == 1 else Outcome.DRAWN
        return tuple([top if merit == best else Outcome.LOST for merit in merits])
