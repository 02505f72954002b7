"""Traces how ratings and league points have changed."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

import numpy as np
from scipy.special import log_expit

from analytics import ratings
from analytics.ratings import Fit, PlayerRating
from analytics.ratings.summary import AVERAGE, POINTS, Z95, RatingHistory
from analytics.results import MatchResult, Outcome
from analytics.sanctions import own_outcomes
from analytics.summaries.careers import Career

_STEPS_OF_HISTORY = 16
_REFITS_OF_HISTORY = 12
_STEPS_OF_RACE = 60


def history_as_it_stood(
    results: Sequence[MatchResult], latest: Fit, since: date | None = None
) -> RatingHistory:
    """Fit ratings to the results up to each of a few days. Some result must have a date.

    `Fit.history` looks back knowing all the results, so it is flat when strengths barely change.
    With `since`, the first day is the last playing day before it.
    """
    days = sorted({result.day for result in results if result.day})
    days = days[_last_before(days, since) :]
    steps = np.unique(np.linspace(0, len(days) - 1, _REFITS_OF_HISTORY).astype(int))
    history: RatingHistory = {rating.player: [] for rating in latest.ratings}
    for day in (days[step] for step in steps):
        until = [result for result in results if (result.day or day) <= day]
        for each in (latest if day == days[-1] else ratings.fit(until)).ratings:
            history[each.player].append((day, each.rating, each.low, each.high))
    return history


def history_in_hindsight(fit: Fit, since: date | None) -> RatingHistory:
    """Return the fit's own history, starting with each player's last point before `since`."""
    return {
        player: points[_last_before([day for day, *_figures in points], since) :]
        for player, points in fit.history.items()
    }


def _last_before(days: Sequence[date], since: date | None) -> int:
    return max(bisect_left(days, since or date.min) - 1, 0)


def history_by_match(
    rating: PlayerRating, career: Career, spread: float
) -> list[tuple[int, float, float, float]]:
    """Estimate (matches, rating, low, high) from a player's first matches, for undated results.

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
        reach = Z95 * math.sqrt(np.average((grid - mean) ** 2, weights=weights))
        history.append((int(count), mean, mean - reach, mean + reach))
    return [*history, (rating.played, rating.rating, rating.low, rating.high)]


def race(
    rounds: Sequence[Sequence[MatchResult]], points: Sequence[float]
) -> tuple[list[int], dict[str, list[float]]]:
    """Return the rounds shown, evenly spaced if many, and everyone's points after each."""
    steps = np.unique(np.linspace(0, len(rounds), _STEPS_OF_RACE + 1).astype(int)).tolist()
    worth = dict(zip(Outcome, points, strict=True))
    gains: defaultdict[str, list[float]] = defaultdict(lambda: [0.0] * len(steps))
    for step, (start, end) in enumerate(pairwise(steps), 1):
        for result in (result for round_ in rounds[start:end] for result in round_):
            for side, outcome in own_outcomes(result):
                for player in side.players:
                    gains[player][step] += worth[outcome] + float(side.bonus)
    return steps, {player: np.cumsum(each).round(3).tolist() for player, each in gains.items()}
