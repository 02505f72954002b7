"""Puts a table's results in the order of play, and finds those of its last round or day."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from tournaments.standings import places
from tournaments.standings.counting import Scope
from tournaments.standings.stored_results import StoredResult

_Round = tuple[int, int]  # A tournament's id, and a round of it.


class OrderOfPlay(NamedTuple):
    """Results, oldest first. `latest` are those of the last round, or else of the last `day`."""

    everything: list[StoredResult]
    earlier: list[StoredResult]
    latest: list[StoredResult]
    day: date | None = None


def in_order(played: Sequence[StoredResult]) -> list[StoredResult]:
    """Sort the results of whole tournaments, or of whole days, oldest first."""
    day_of = _days(played)
    position = places.positions(
        places.Place(day_of[each.match], *_round(each), each.entered, each.match) for each in played
    )
    return sorted(played, key=lambda each: position[each.match])


def split(scope: Scope, played: Sequence[StoredResult]) -> OrderOfPlay:
    """Order and divide the results.

    Only a match that was played begins a round or a day. A bye is known as soon as its round is
    paired, and a withdrawal gives walkovers in rounds that are still far off.
    """
    ordered = in_order(played)
    contested = [each for each in ordered if not each.result.is_unplayed]
    if not contested:
        return OrderOfPlay(ordered, [], ordered)
    days: defaultdict[_Round, set[date]] = defaultdict(set)
    for each in contested:
        days[_round(each)].add(each.result.day or date.min)
    last = contested[-1]
    if len(set().union(*days.values())) > 1 and not _rounds_order_play(scope, days):
        day_of = _days(played)
        before = [each for each in ordered if day_of[each.match] < day_of[last.match]]
        return OrderOfPlay(ordered, before, ordered[len(before) :], last.result.day)
    last_round, end = max(key for key in days if key[0] == last.tournament), ordered.index(last)
    earlier: list[StoredResult] = []
    latest: list[StoredResult] = []
    for index, each in enumerate(ordered):
        is_latest = (
            _round(each) >= last_round if each.tournament == last.tournament else index > end
        )
        (latest if is_latest else earlier).append(each)
    return OrderOfPlay(ordered, earlier, latest)


def _days(played: Sequence[StoredResult]) -> dict[int, date]:
    """Return each match's day. A bye has none of its own, and takes the first of its round."""
    days = {each.match: each.result.day or date.min for each in played if each.statement}
    if byes := [each for each in played if not each.statement]:
        began: defaultdict[_Round, date] = defaultdict(lambda: date.max)
        for each in played:
            if each.statement and not each.result.is_unplayed:
                began[_round(each)] = min(began[_round(each)], days[each.match])
        days |= {each.match: began[_round(each)] for each in byes}
    return days


def _round(each: StoredResult) -> _Round:
    return each.tournament, each.result.round or 0


def _rounds_order_play(scope: Scope, days: dict[_Round, set[date]]) -> bool:
    """Say whether each round was over before the next began, which a postponement may undo."""
    if scope.tournament is None or scope.tournament.is_ladder:
        return False
    if scope.tournament.format_spec.by_round:
        return True
    return all(max(days[one]) <= min(days[other]) for one, other in pairwise(sorted(days)))
