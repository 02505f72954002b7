"""Counts each player's matches, and their runs of wins."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from analytics.results import MatchResult, Outcome
from analytics.sanctions import own_outcomes


@dataclass(slots=True)
class Streaks:
    played: int = 0
    longest: int = 0
    current: int = 0


def streaks_of(results: Iterable[MatchResult]) -> dict[str, Streaks]:
    """Count results that are given oldest first.

    A draw ends a run. A bye or a walkover neither adds to a run nor ends it.
    """
    found: defaultdict[str, Streaks] = defaultdict(Streaks)
    for result in results:
        if result.is_unplayed:
            continue
        for side, outcome in own_outcomes(result):
            for player in side.players:
                own = found[player]
                own.played += 1
                own.current = own.current + 1 if outcome is Outcome.WON else 0
                own.longest = max(own.longest, own.current)
    return dict(found)


def winning_margin(result: MatchResult) -> int:
    """Return how far the winner was from the next best. A forfeit or a best-of has no margin."""
    if len(result.sides) < 2 or any(s.forfeited or s.games is not None for s in result.sides):
        return 0
    if result.is_unrated:
        return 0
    *_others, second, best = sorted(map(result.merit, result.sides))
    return best - second
