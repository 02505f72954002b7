"""What results say beside the ratings: form, partners, opponents, the race, hands and forecasts.

All of it is plain tuples, so that it survives being stored as JSON. A draw is half a win.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np
from scipy.special import betainc, log_expit

from analytics import ratings
from analytics.ratings import Fit, Rating
from analytics.ratings.summary import AVERAGE, POINTS, History
from analytics.results import Outcome, Result, Side

RECENT = 20
_Z95 = 1.96
_STEPS_OF_HISTORY = 16
_REFITS_OF_HISTORY = 12
_STEPS_OF_RACE = 60
_CHANCE_BANDS = (0.5, 0.55, 0.6, 0.7, 0.8, 0.9, 1.0)


class Record(NamedTuple):
    """Matches with or against someone, and the wins that the ratings expected of them."""

    played: int
    won: float
    expected: float
    variance: float

    @property
    def surplus(self) -> float:
        return self.won - self.expected

    @property
    def luck(self) -> float:
        """The surplus that chance alone stays within, 19 times in 20."""
        return _Z95 * math.sqrt(self.variance)


class Recent(NamedTuple):
    match: int
    day: str
    won: float
    expected: float


class Band(NamedTuple):
    """Matches whose favourite had about the same chance, and the share that favourites won."""

    matches: int
    forecast: float
    won: float
    low: float
    high: float


def _records() -> defaultdict[str, list[float]]:
    return defaultdict(lambda: [0, 0.0, 0.0, 0.0])


@dataclass
class Career:
    """`partners` and `opponents` hold the fields of a `Record`."""

    won: float = 0
    recent: deque[Recent] = field(default_factory=lambda: deque(maxlen=RECENT))
    partners: defaultdict[str, list[float]] = field(default_factory=_records)
    opponents: defaultdict[str, list[float]] = field(default_factory=_records)
    # For each opposing side: the lead in log-odds, the player's share in it, and the outcome.
    duels: list[tuple[float, float, float]] = field(default_factory=list)


def careers(results: Mapping[int, Result], fit: Fit) -> dict[str, Career]:
    """From results by id, oldest first. Each is judged by the players' ratings at the time."""
    found = {rating.player: Career() for rating in fit.ratings}
    days = {player: [point[0] for point in points] for player, points in fit.history.items()}
    latest = {rating.player: rating.rating for rating in fit.ratings}

    def rating(player: str, day: date | None) -> float:
        if day is None or not days[player]:
            return latest[player]
        return fit.history[player][bisect_left(days[player], day)][1]

    for match, result in results.items():
        stayed = [side for side in result.sides if side.players and not side.forfeited]
        if len(stayed) > 1:
            means = [sum(rating(p, result.day) for p in s.players) / len(s.players) for s in stayed]
            _add_match(found, match, result.day, stayed, [(r - AVERAGE) / POINTS for r in means])
    return found


def _add_match(
    found: dict[str, Career],
    match: int,
    day: date | None,
    sides: list[Side],
    strengths: list[float],
) -> None:
    marks = [(side.games or 0, side.score if side.games is None else 0) for side in sides]
    best, odds = max(marks), [math.exp(strength) for strength in strengths]
    chances = [each / sum(odds) for each in odds]
    if len(sides) == 2 and best[0] > 1:  # The chance of being first to that many games.
        chances = [float(betainc(best[0], best[0], chance)) for chance in chances]
    for side, mark, chance in zip(sides, marks, chances, strict=True):
        won = (mark == best) / marks.count(best)
        recent = Recent(match, day.isoformat() if day else "", won, chance)
        for player in side.players:
            found[player].won += won
            found[player].recent.append(recent)
        for player, partner in permutations(side.players, 2):
            _add(found[player].partners[partner], won, chance)
    for ours, theirs in permutations(range(len(sides)), 2):
        won = 0.5 if marks[ours] == marks[theirs] else float(marks[ours] > marks[theirs])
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


def history_as_it_stood(results: Sequence[Result], latest: Fit) -> History:
    """Ratings fitted to the results up to each of a few playing days, of which there must be one.

    Where strengths barely drift, `Fit.history` is flat: it looks back, knowing all the results.
    """
    days = sorted({result.day for result in results if result.day})
    steps = np.unique(np.linspace(0, len(days) - 1, _REFITS_OF_HISTORY).astype(int))
    history: History = {rating.player: [] for rating in latest.ratings}
    for day in (days[step] for step in steps):
        until = [result for result in results if (result.day or day) <= day]
        for each in (latest if day == days[-1] else ratings.fit(until)).ratings:
            history[each.player].append((day, each.rating, each.low, each.high))
    return history


def history_by_match(
    rating: Rating, career: Career, spread: float
) -> list[tuple[int, float, float, float]]:
    """For want of dates: (matches, rating, low, high) as the player's first matches alone tell it.

    Everyone else is taken at their final rating.
    """
    leads, shares, won = np.array(career.duels).T
    grid = rating.rating + np.linspace(-5, 5, 101) * max(spread, rating.high - rating.rating)
    fine = rating.rating + np.linspace(-2, 2, 41) * (rating.high - rating.low)
    grid = np.union1d(grid[::2], fine)
    gaps = leads[:, None] + shares[:, None] * (grid - rating.rating) / POINTS
    fits = (log_expit(gaps) - (1 - won[:, None]) * gaps).cumsum(axis=0)
    history = []
    for count in np.unique(np.linspace(1, rating.played, _STEPS_OF_HISTORY).astype(int))[:-1]:
        belief = fits[count * len(won) // rating.played - 1] - ((grid - AVERAGE) / spread) ** 2 / 2
        weights = np.exp(belief - belief.max()) * np.gradient(grid)
        mean = float(np.average(grid, weights=weights))
        reach = _Z95 * math.sqrt(np.average((grid - mean) ** 2, weights=weights))
        history.append((int(count), mean, mean - reach, mean + reach))
    return [*history, (rating.played, rating.rating, rating.low, rating.high)]


def race(
    rounds: Sequence[Sequence[Result]], points: Sequence[float]
) -> tuple[list[int], dict[str, list[float]]]:
    """The rounds looked at, evenly spaced where there are many, and all players' points by then."""
    steps = np.unique(np.linspace(0, len(rounds), _STEPS_OF_RACE + 1).astype(int)).tolist()
    worth = dict(zip(Outcome, points, strict=True))
    gains: defaultdict[str, list[float]] = defaultdict(lambda: [0.0] * len(steps))
    for step, (start, end) in enumerate(pairwise(steps), 1):
        for result in (result for round_ in rounds[start:end] for result in round_):
            for side, outcome in zip(result.sides, result.outcomes(), strict=True):
                for player in side.players:
                    gains[player][step] += worth[outcome]
    return steps, {player: np.cumsum(each).round(3).tolist() for player, each in gains.items()}


class Sheet(NamedTuple):
    """A match's hands, as points by side. Only a record has `endings`: how, and which side led."""

    sides: Sequence[tuple[str, ...]]
    hands: Sequence[Sequence[int]]
    endings: Sequence[tuple[str, int]]


def hands(sheets: Iterable[Sheet]) -> tuple[Counter[str], dict[str, Counter[str]]]:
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
    return mean, _Z95 * math.sqrt(variance / count)


def calibration(forecasts: Sequence[tuple[float, float]]) -> list[Band]:
    """Forecasts of (chance, outcome), in bands by the favourite's chance. Wilson's intervals."""
    made = np.array(forecasts).reshape(-1, 2)
    made = made[~np.isclose(made[:, 0], 0.5)]
    chance, won = np.where(made[:, :1] > 0.5, made, 1 - made).T
    band = np.searchsorted(_CHANCE_BANDS, chance)
    bands = []
    for inside in (band == each for each in np.unique(band)):
        count, share = int(inside.sum()), float(won[inside].mean())
        centre = (share * count + _Z95**2 / 2) / (count + _Z95**2)
        reach = _Z95 * math.sqrt(count * share * (1 - share) + _Z95**2 / 4) / (count + _Z95**2)
        bands.append(
            Band(count, float(chance[inside].mean()), share, centre - reach, centre + reach)
        )
    return bands
