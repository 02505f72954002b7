"""What score sheets and records say of single hands."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from analytics.ratings.summary import Z95


class Sheet(NamedTuple):
    """A match's hands, as points by side. Only a record has `endings`: how, and which side led."""

    sides: Sequence[tuple[str, ...]]
    hands: Sequence[Sequence[int]]
    endings: Sequence[tuple[str, int]]


def sum_hands(sheets: Iterable[Sheet]) -> tuple[Counter[str], dict[str, Counter[str]]]:
    """Sums over every finished hand: for the game, and for each player.

    A hand is won by the side that scored most in it. What a side concedes is the others' mean.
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
            total, best = sum(points), max(points)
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
                gain = points[leader] - (total - points[leader]) / others
                led = {"gain": gain, "gain-squared": gain**2, "fair-wins": is_won / len(points)}
                game.update(
                    {"hands": 1, end: 1, "leader-wins": int(is_won and points[leader] == best)}
                )
                game.update(led)
        for side, sums in zip(sheet.sides, by_side, strict=True):
            for player in side:
                players[player].update(sums)
    return game, dict(players)


def worth_of_the_lead(game: Mapping[str, float]) -> tuple[float, float]:
    """The leader's gain in points a hand, and half its 95% interval. It needs two hands."""
    count, mean = game["hands"], game["gain"] / game["hands"]
    variance = max(0, game["gain-squared"] - count * mean**2) / (count - 1)
    return mean, Z95 * math.sqrt(variance / count)
