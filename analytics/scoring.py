"""What a result is worth in a table, and the keys that a table can be ordered by."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from analytics.results import Result, Side
from analytics.translation import _

KEYS = (
    "points",
    "difference",
    "for",
    "against",
    "wins",
    "win-rate",
    "buchholz",
    "head-to-head",
    "effectiveness",
)
ALWAYS_SHOWN = ("for", "against", "difference", "points")
# Means and half points are kept exact, so that rounding neither makes nor breaks a tie.
Exact = int | Fraction


@dataclass(frozen=True)
class Scoring:
    """How results become a table.

    `bye_score` and `forfeit_score` are what the winner of either is credited: by default half the
    target, rounded up. A result's own target goes before `target`.
    """

    points: tuple[float, float, float] = (2, 1, 0)
    order: tuple[str, ...] = ("points", "difference", "for")
    target: int | None = None
    bye_score: int | None = None
    forfeit_score: int | None = None

    def __post_init__(self) -> None:
        if len(self.points) != 3 or not all(abs(value) <= 1_000_000 for value in self.points):
            raise ValueError(
                _("Points are three numbers up to 1,000,000: for a win, a draw and a loss.")
            )
        win, draw, loss = self.points
        if win < max(draw, loss):
            raise ValueError(_("A win cannot be worth fewer points than a draw or a loss."))
        if not self.order:
            raise ValueError(_("The order needs at least one of: {keys}.", keys=", ".join(KEYS)))
        for key in self.order:
            if key not in KEYS:
                raise ValueError(
                    _(
                        "{key!r} is not a key to order by. Use: {keys}.",
                        key=key,
                        keys=", ".join(KEYS),
                    )
                )
            if self.order.count(key) > 1:
                raise ValueError(_("{key!r} is in the order twice.", key=key))
        if self.target is not None and self.target < 1:
            raise ValueError(_("The target must be at least 1."))
        if min(self.bye_score or 0, self.forfeit_score or 0) < 0:
            raise ValueError(_("The score for a bye or a forfeit cannot be negative."))

    @property
    def columns(self) -> tuple[str, ...]:
        """The keys of `Row.as_dict`, which an empty table needs too."""
        counts = ("rank", "name", "played", "won", "drawn", "lost")
        return tuple(dict.fromkeys((*counts, *ALWAYS_SHOWN, *self.order)))


def credit(side: Side, result: Result, scoring: Scoring) -> tuple[Exact, Exact, Exact]:
    """What a side scored and conceded, and the difference with both capped at the target."""
    target = result.target or scoring.target
    scored = side.score
    others = [other.score for other in result.sides if other is not side and not other.forfeited]
    if side.forfeited:
        scored, others = 0, [target or scoring.forfeit_score or 0]
    elif not others:
        walkover = scoring.bye_score if len(result.sides) == 1 else scoring.forfeit_score
        scored, others = math.ceil((target or 0) / 2) if walkover is None else walkover, [0]
    conceded = mean(others)
    if target is None:
        return scored, conceded, scored - conceded
    return scored, conceded, min(scored, target) - mean([min(each, target) for each in others])


def mean(values: Sequence[Exact]) -> Exact:
    return values[0] if len(values) == 1 else Fraction(sum(values), len(values))


def exact(number: float | Decimal) -> Exact:
    value = Fraction(str(number))
    return value.numerator if value.denominator == 1 else value


def rounded(value: Exact) -> float:
    return value.numerator if value.denominator == 1 else round(float(value), 3)
