"""Compares each player's form, partners and opponents with what the ratings expected."""

import math
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import permutations
from typing import NamedTuple

from scipy.special import betainc

from analytics.ratings import Fit
from analytics.ratings.summary import AVERAGE, POINTS, Z95
from analytics.results import MatchResult

RECENT = 20


class WinRecord(NamedTuple):
    """Counts the matches with or against someone, and the wins that the ratings expected."""

    played: int
    won: float
    expected: float
    variance: float

    @property
    def surplus(self) -> float:
        return self.won - self.expected

    @property
    def luck(self) -> float:
        """Return the surplus that luck alone stays within, 19 times in 20."""
        return Z95 * math.sqrt(self.variance)


class Recent(NamedTuple):
    match: int
    day: str
    won: float
    expected: float


def _records() -> defaultdict[str, list[float]]:
    return defaultdict(lambda: [0, 0.0, 0.0, 0.0])


@dataclass
class Career:
    """Sums up one player's matches. `partners` and `opponents` hold the fields of a `WinRecord`."""

    won: float = 0
    recent: deque[Recent] = field(default_factory=lambda: deque(maxlen=RECENT))
    partners: defaultdict[str, list[float]] = field(default_factory=_records)
    opponents: defaultdict[str, list[float]] = field(default_factory=_records)
    # For each opposing side: the lead in log-odds, the player's share in it, and the outcome.
    duels: list[tuple[float, float, float]] = field(default_factory=list)


def careers_of(results: Iterable[tuple[int, MatchResult]], fit: Fit) -> dict[str, Career]:
    """Build the careers from matches' ids and results, oldest first, with each day's ratings."""
    found = {rating.player: Career() for rating in fit.ratings}
    days = {player: [point[0] for point in points] for player, points in fit.history.items()}
    latest = {rating.player: rating.rating for rating in fit.ratings}
    home = fit.home

    def rating(player: str, day: date | None) -> float:
        if day is None or not days[player]:
            return latest[player]
        return fit.history[player][bisect_left(days[player], day)][1]

    for match, result in results:
        if len(stayed := result.stayed) > 1:
            means = [sum(rating(p, result.day) for p in s.players) / len(s.players) for s in stayed]
            if home and result.has_home_side:
                means[0] += home.points
            _add_match(found, match, result, [(r - AVERAGE) / POINTS for r in means])
    return found


def _add_match(
    found: dict[str, Career], match: int, result: MatchResult, strengths: list[float]
) -> None:
    sides, day = result.stayed, result.day
    merits = [result.merit(side) for side in sides]
    best, odds = max(merits), [math.exp(strength) for strength in strengths]
    chances = [each / sum(odds) for each in odds]
    if len(sides) == 2 and sides[0].games is not None and best > 1:
        # The chance of being first to that many games.
        chances = [float(betainc(best, best, chance)) for chance in chances]
    for side, merit, chance in zip(sides, merits, chances, strict=True):
        won = 1 / merits.count(best) if merit == best else 0.0
        recent = Recent(match, day.isoformat() if day else "", won, chance)
        for player in side.players:
            found[player].won += won
            found[player].recent.append(recent)
        for player, partner in permutations(side.players, 2):
            _add(found[player].partners[partner], won, chance)
    for ours, theirs in permutations(range(len(sides)), 2):
        won = 0.5 if merits[ours] == merits[theirs] else float(merits[ours] > merits[theirs])
        chance = chances[ours] / (chances[ours] + chances[theirs])
        duel = (strengths[ours] - strengths[theirs], 1 / len(sides[ours].players), won)
        for player in sides[ours].players:
            found[player].duels.append(duel)
            for opponent in sides[theirs].players:
                _add(found[player].opponents[opponent], won, chance)


def _add(record: list[float], won: float, chance: float) -> None:
    record[0] += 1
    record[1] += won
    record[2] += chance
    record[3] += chance * (1 - chance)
