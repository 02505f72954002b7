"""Puts a table's results in the order of play, and finds those of its last round or day."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from tournaments.standings.counting import Scope
from tournaments.standings.stored_results import StoredResult

_Round = tuple[int, int]  # A tournament's id, and a round of it.


class OrderOfPlay(NamedTuple):
    """Results, oldest first. `latest` are those of the last round, or else of the last `day`."""

    earlier: list[StoredResult]
    latest: list[StoredResult]
    day: date | None = None


def split(scope: Scope, played: Sequence[StoredResult]) -> OrderOfPlay:
    """Order and divide the results.

    Only a match that was played begins a round or a day. A bye is known as soon as its round is
    paired, and a withdrawal gives walkovers in rounds that are still far off.
    """
    contested = [each for each in played if not each.result.is_unplayed]
    days: defaultdict[_Round, set[date]] = defaultdict(set)
    for each in contested:
        days[_round(each)].add(each.result.day or date.min)
    goes_by_day = len(set().union(*days.values())) > 1 and not _rounds_order_play(scope, days)

    def day_of(each: StoredResult) -> date:
        if each.statement:
            return each.result.day or date.min
        return min(days.get(_round(each), [date.max]))  # A bye has no day of its own.

    step: Callable[[StoredResult], tuple[int, ...]] = (
        (lambda each: (day_of(each).toordinal(),)) if goes_by_day else _round
    )
    ordered = sorted(played, key=lambda each: (step(each), _round(each), each.match))
    if not contested:
        return OrderOfPlay([], ordered)
    last = max(contested, key=step)
    last_step = step(last)
    earlier = [each for each in ordered if step(each) < last_step]
    return OrderOfPlay(earlier, ordered[len(earlier) :], last.result.day if goes_by_day else None)


def _round(each: StoredResult) -> _Round:
    return each.tournament, each.result.round or 0


def _rounds_order_play(scope: Scope, days: dict[_Round, set[date]]) -> bool:
    """Say whether each round was over before the next began, which a postponement may undo."""
    if scope.tournament is None or scope.tournament.is_ladder:
        return False
    if scope.tournament.format_spec.by_round:
        return True
    return all(max(days[one]) <= min(days[other]) for one, other in pairwise(sorted(days)))
