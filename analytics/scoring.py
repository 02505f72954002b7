"""Says what a result is worth in the standings, and adds results up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from analytics import sanctions
from analytics.results import MatchResult, Outcome, Side, Wins
from analytics.tiebreaks import TIEBREAKS, Totals
from analytics.translation import _

ALWAYS_SHOWN = ("for", "against", "difference", "points")
# Means and half points are kept exact, so that rounding neither makes nor breaks a tie.
Exact = int | Fraction
# These are added to won, drawn, lost and byes.
_COUNTS = {Outcome.WON: (1, 0, 0, 0), Outcome.DRAWN: (0, 1, 0, 0), Outcome.LOST: (0, 0, 1, 0)}
_BYE = (1, 0, 0, 1)


@dataclass(frozen=True)
class Scoring:
    """Says how results become standings.

    `bye_score` and `forfeit_score` are the scores given to the winner of each: by default half the
    target, rounded up. `target` is used for a result that has no target of its own. With
    `full_bye`, and no `bye_score`, a bye is a win by the target to half of it.
    """

    points: tuple[float, float, float] = (2, 1, 0)
    order: tuple[str, ...] = ("points", "difference", "for")
    target: int | None = None
    bye_score: int | None = None
    forfeit_score: int | None = None
    full_bye: bool = False

    def __post_init__(self) -> None:
        if len(self.points) != 3 or not all(abs(value) <= 1_000_000 for value in self.points):
            raise ValueError(
                _("Points are three numbers up to 1,000,000: for a win, a draw and a loss.")
            )
        win, draw, loss = self.points
        if win < max(draw, loss):
            raise ValueError(_("A win cannot be worth fewer points than a draw or a loss."))
        keys = ", ".join(TIEBREAKS)
        if not self.order:
            raise ValueError(_("The order needs at least one of: {keys}.", keys=keys))
        for key in self.order:
            if key not in TIEBREAKS:
                raise ValueError(
                    _("{key!r} is not a key to order by. Use: {keys}.", key=key, keys=keys)
                )
            if self.order.count(key) > 1:
                raise ValueError(_("{key!r} is in the order twice.", key=key))
        if self.target is not None and self.target < 1:
            raise ValueError(_("The target must be at least 1."))
        if min(self.bye_score or 0, self.forfeit_score or 0) < 0:
            raise ValueError(_("The score for a bye or a forfeit cannot be negative."))

    @property
    def scores_byes_in_full(self) -> bool:
        return self.full_bye and self.bye_score is None

    @property
    def columns(self) -> tuple[str, ...]:
        """List the keys of `Row.as_dict`, which empty standings need for their headings."""
        counts = ("rank", "name", "played", "won", "drawn", "lost")
        return tuple(dict.fromkeys((*counts, *ALWAYS_SHOWN, *self.order)))


class Worst(NamedTuple):
    """Holds how much harm one match of a table did at most, by its score and by that conceded.

    A score that does no harm counts as 0. So `scored` is the highest score where the lowest wins,
    and `conceded` is the highest where the highest wins. Neither is then less than the target.
    """

    scored: int = 0
    conceded: int = 0

    @staticmethod
    def among(tops: Iterable["Worst"], scoring: Scoring) -> "Worst":
        scored, conceded = map(max, zip(Worst(), *tops, strict=True))
        return Worst(scored and max(scored, scoring.forfeit_score or 0), conceded)

    def put_in(self, totals: Totals) -> Totals:
        return totals._replace(worst_scored=self.scored, worst_conceded=self.conceded)


def worst_of_each(results: Iterable[MatchResult], scoring: Scoring) -> Counter[Worst]:
    """Count the matches by their own `Worst`, so that a corrected one can be taken away."""
    found = Counter[Worst]()
    for result in results:
        scores = [side.score for side in result.sides if not side.forfeited]
        if result.is_unplayed:  # A forfeit must cost something before any match has been played.
            scores = [int(result.wins is Wins.LOWEST)]
        target = result.target or scoring.target or 0
        merits = [result.wins.merit(score) for score in (0, target, *scores)]
        found[Worst(-min(merits), max(merits))] += 1
    return found


def gains(
    result: MatchResult, scoring: Scoring, worst: Worst, by: Literal["player", "side"]
) -> Iterator[tuple[Side, tuple[Exact, ...]]]:
    """Yield each side with what this result adds to its `Totals`, up to the league points.

    By player, a side with a sanction comes as one side for each of its players.
    """
    as_played = _as_played(result, scoring, worst)
    return _as_ruled(result, scoring, dict(as_played), by) if result.has_rulings else as_played


def _as_played(
    result: MatchResult, scoring: Scoring, worst: Worst
) -> Iterator[tuple[Side, tuple[Exact, ...]]]:
    # A full bye has both its scores, so no tiebreak need make up for them.
    is_unplayed = result.is_unplayed and not _is_full_bye(result, scoring)
    for side, outcome in zip(result.sides, result.outcomes(), strict=True):
        counts = _BYE if len(result.sides) == 1 and not side.forfeited else _COUNTS[outcome]
        sums = score_sums(result.wins, *credit(side, result, scoring, worst))
        if side.awarded:
            sums = _as_a_walkover(sums, result.wins, worst if side.forfeited else Worst())
        yield side, (*counts, int(is_unplayed and not side.forfeited), *sums)


def _as_ruled(
    result: MatchResult,
    scoring: Scoring,
    as_played: dict[Side, tuple[Exact, ...]],
    by: Literal["player", "side"],
) -> Iterator[tuple[Side, tuple[Exact, ...]]]:
    target = result.target or scoring.target or 0
    for side, part, own in sanctions.counted(result, target, by):
        if own is None:
            yield part, as_played[side]
        else:
            lead = min(own.scored, target) - min(own.conceded, target)
            sums = score_sums(result.wins, own.scored, own.conceded, lead)
            yield part, (*_COUNTS[own.outcome], 0, *sums)


def _is_full_bye(result: MatchResult, scoring: Scoring) -> bool:
    if len(result.sides) != 1 or not scoring.scores_byes_in_full:
        return False
    is_plain = result.wins is Wins.HIGHEST and not result.sides[0].awarded
    return is_plain and bool(result.target or scoring.target)


def _as_a_walkover(sums: tuple[Exact, ...], wins: Wins, harm: Worst) -> tuple[Exact, ...]:
    """Show a team's walkover by its own score, but rank its harm as that of any other forfeit."""
    scored, conceded, ours, theirs, *leads = sums
    if wins is Wins.LOWEST:
        return scored, conceded, -harm.scored, theirs, *leads
    return scored, conceded, ours, harm.conceded, *leads


def costs_the_worst(result: MatchResult, scoring: Scoring) -> bool:
    """Say whether a side forfeited this match, and is charged the table's worst score for it."""
    is_stated = bool(result.target or scoring.target) or scoring.forfeit_score is not None
    has_forfeit = any(side.forfeited for side in result.sides)
    return has_forfeit and (result.wins is Wins.LOWEST or not is_stated)


def score_sums(wins: Wins, scored: Any, conceded: Any, capped_lead: Any) -> tuple[Any, ...]:
    """Return the fields of `Totals` from `scored` to `effectiveness`, for numbers or arrays."""
    ours, theirs = wins.merit(scored), wins.merit(conceded)
    return scored, conceded, ours, theirs, ours - theirs, wins.merit(capped_lead)


def credit(
    side: Side, result: MatchResult, scoring: Scoring, worst: Worst
) -> tuple[Exact, Exact, Exact]:
    """Return what a side scored and conceded, and its lead with both capped at the target."""
    target = result.target or scoring.target
    scored = side.score
    others = [other.score for other in result.sides if other is not side and not other.forfeited]
    if side.awarded:
        scored, *others = side.awarded
    elif side.forfeited and result.wins is Wins.LOWEST:
        scored, others = max(worst.scored, side.score), [0]
    elif side.forfeited and costs_the_worst(result, scoring):
        scored, others = 0, [worst.conceded]
    elif side.forfeited:
        scored, others = 0, [target or scoring.forfeit_score or 0]
    elif not others and result.wins is Wins.LOWEST:
        scored, others = 0, [0]  # Points would harm this side, and it earned no margin.
    elif target and _is_full_bye(result, scoring):
        scored, others = target, [sanctions.half_of(target)]
    elif not others:
        walkover = scoring.bye_score if len(result.sides) == 1 else scoring.forfeit_score
        scored, others = sanctions.half_of(target or 0) if walkover is None else walkover, [0]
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
