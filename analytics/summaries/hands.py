"""Adds up single hands from score sheets and records."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from analytics.ratings.summary import Z95
from analytics.results import Wins


class MatchHands(NamedTuple):
    """Holds each hand's points by side. A record adds `endings`: how each ended, and who led."""

    sides: Sequence[tuple[str, ...]]
    hands: Sequence[Sequence[int]]
    endings: Sequence[tuple[str, int]]
    wins: Wins = Wins.HIGHEST


def sum_hands(sheets: Iterable[MatchHands]) -> tuple[Counter[str], dict[str, Counter[str]]]:
    """Add up every finished hand, for the game and for each player.

    The side with the best score in a hand wins it. A side concedes the mean of the others' scores.
    """
    game: Counter[str] = Counter()
    players: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sheet in sheets:
        by_side: list[defaultdict[str, float]] = [defaultdict(float) for _ in sheet.sides]
        others = len(sheet.sides) - 1
        endings = sheet.endings or [("", 0)] * len(sheet.hands)
        for points, (end, leader) in zip(sheet.hands, endings, strict=True):
            if end in ("forfeit", "unfinished"):
                continue
            total, best = sum(points), sheet.wins.best(points)
            is_won = points.count(best) == 1
            for sums, scored in zip(by_side, points, strict=True):
                sums["hands"] += 1
                sums["for"] += scored
                sums["against"] += (total - scored) / others
                if end:
                    outcome = "won" if scored == best else "lost"
                    how = "blocked" if end == "blocked" else "out"
                    sums[f"{outcome}-{how}" if is_won else "tied"] += 1
            if end:
                gain = sheet.wins.margin(points, leader)
                game.update({"hands": 1, end: 1, "gain": gain, "gain-squared": gain**2})
                fair_wins = 1 / len(points) if is_won else 0.0
                leader_wins = int(is_won and points[leader] == best)
                game.update({"fair-wins": fair_wins, "leader-wins": leader_wins})
        for side, sums in zip(sheet.sides, by_side, strict=True):
            for player in side:
                players[player].update(sums)
    return game, dict(players)


def worth_of_the_lead(game: Mapping[str, float]) -> tuple[float, float]:
    """Return the leader's gain in points a hand, and half its 95% interval. It needs two hands."""
    count, mean = game["hands"], game["gain"] / game["hands"]
    variance = max(0, game["gain-squared"] - count * mean**2) / (count - 1)
    return mean, Z95 * math.sqrt(variance / count)
