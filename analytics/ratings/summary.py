"""Turns a fit into what people read: rating points, intervals, ranks and groups."""

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from statistics import fmean

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from analytics.ratings.design import Design
from analytics.ratings.home import Advantage
from analytics.ratings.learning import Model, errors_from_settings
from analytics.ratings.matches import UNDATED, Floats, Ints, Matches
from analytics.ratings.solving import Hessian

AVERAGE = 1500
POINTS = 400 / math.log(10)  # Rating points to one unit of log-odds.
Z95 = 1.96
_RANKINGS_DRAWN = 400

RatingHistory = dict[str, list[tuple[date, float, float, float]]]


def chance_of(lead: float) -> float:
    """Return the chance of winning for a side that is ahead by this many rating points."""
    return float(expit(lead / POINTS))


@dataclass(frozen=True, slots=True)
class PlayerRating:
    """Gives a player's strength on the last day, with a 95% interval and range of ranks.

    Players share a `group` when a chain of matches connects them; 0 is the largest.
    """

    player: str
    rank: int
    rating: float
    low: float
    high: float
    played: int
    best_rank: int
    worst_rank: int
    group: int


@dataclass(frozen=True)
class Settings:
    """Holds the settings that were learned from the results.

    `spread` is the standard deviation of players' first strengths and `drift` that of a year's
    change, both in rating points. `margin_weight` is the share of the evidence that came from
    margins rather than from who won, from 0 to 1.
    """

    spread: float
    drift: float
    margin_weight: float


@dataclass(frozen=True, eq=False)
class Fit:
    """Holds the ratings, best first, and each player's (date, rating, low, high), oldest first."""

    ratings: list[PlayerRating]
    history: RatingHistory
    settings: Settings
    model: Model = field(default_factory=Model, repr=False)
    _strengths: Mapping[str, float] = field(default_factory=dict, repr=False)
    _errors: Mapping[str, Floats] = field(default_factory=dict, repr=False)

    @property
    def home(self) -> Advantage | None:
        """Return what playing at home is worth in rating points, if the results show that it is."""
        found = self.model.advantage
        return Advantage._make(round(POINTS * each, 4) for each in found) if found else None

    def chance(self, side: Sequence[str], other: Sequence[str], *, home: bool = False) -> float:
        """Return the probability that `side` beats `other`. With `home`, it is `side` that hosts.

        An unrated player counts as average.
        """
        ours, theirs = (fmean(self._strengths.get(p, 0) for p in each) for each in (side, other))
        return float(expit(ours - theirs + home * self.model.home))

    def error_of_difference(self, a: str, b: str) -> float:
        """Return the standard error of the gap between two players, in rating points."""
        if a == b:
            return 0.0
        apart = np.subtract(self._errors.get(a, 0), self._errors.get(b, 0))
        unrated = len([player for player in (a, b) if player not in self._errors])
        return math.sqrt(np.dot(apart, apart) + unrated * self.settings.spread**2)

    def among(self, players: Container[str]) -> list[PlayerRating]:
        """Return the ratings of these players, with ranks that count nobody else."""
        if not (kept := [each for each in self.ratings if each.player in players]):
            return []
        errors = np.array([self._errors[each.player] for each in kept])
        ranks = _ranks(np.array([each.rating for each in kept]), errors).T.tolist()
        return [
            replace(each, rank=rank, best_rank=best, worst_rank=worst)
            for each, (rank, best, worst) in zip(kept, ranks, strict=True)
        ]


def summarise(
    matches: Matches,
    design: Design,
    strengths: Floats,
    hessian: Hessian,
    settings: Settings,
    model: Model,
) -> Fit:
    players, latest = matches.players, design.latest
    from_settings = errors_from_settings(hessian, strengths)
    from_settings -= from_settings[latest].mean(axis=0)
    errors = POINTS * np.hstack([errors_of(design, hessian), from_settings])
    strengths = strengths - strengths[latest].mean()
    ratings = AVERAGE + POINTS * strengths
    reach = Z95 * np.linalg.norm(errors, axis=1)
    # Rounded, so that players with the same record are level to the last digit.
    figures = np.column_stack([ratings, ratings - reach, ratings + reach]).round(4)

    ranks, best, worst = _ranks(figures[latest, 0], errors[latest])
    counts = np.column_stack([np.bincount(matches.lineups.indices), best, worst, _groups(matches)])
    rows = zip(players, ranks.tolist(), figures[latest].tolist(), counts.tolist(), strict=True)
    table = [PlayerRating(player, rank, *interval, *rest) for player, rank, interval, rest in rows]
    return Fit(
        ratings=sorted(table, key=lambda rating: rating.rank),
        history=_history(players, design, figures),
        settings=settings,
        model=model,
        _strengths=dict(zip(players, strengths[latest].tolist(), strict=True)),
        _errors=dict(zip(players, errors[latest], strict=True)),
    )


def errors_of(design: Design, hessian: Hessian) -> Floats:
    """Return a row for each unknown, such that the product of two rows is their covariance.

    Results show only differences, so errors are measured from the players' present average.
    """
    if hessian.is_exact:
        errors = hessian.exact_errors()
        return np.asarray(errors - errors[design.latest].mean(axis=0))
    count = hessian.affordable(24, 200)
    errors = np.subtract(*hessian.simulate_fits(count))
    # The part of an error that is the player's own has a known variance. Sampling only the rest
    # makes a few simulated fits enough.
    kept = 1 - 1 / len(design.latest)
    own = kept * hessian.solve_alone(hessian.times(errors))
    errors -= errors[design.latest].mean(axis=0)
    variance = kept**2 * hessian.variance_alone() + ((errors - own) ** 2).mean(axis=1)
    return np.asarray(errors * np.sqrt(variance / (errors**2).sum(axis=1))[:, None])


def _ranks(ratings: Floats, errors: Floats) -> Ints:
    """Return three rows: the ranks, and the best and the worst that each might really be."""
    ranks = np.sort(-ratings).searchsorted(-ratings) + 1
    luck = np.random.default_rng(0).standard_normal((_RANKINGS_DRAWN, errors.shape[1]))
    drawn = (luck @ errors.T - ratings).argsort(axis=1).argsort(axis=1) + 1
    best, worst = np.quantile(drawn, [0.025, 0.975], axis=0, method="nearest")
    return np.array([ranks, np.minimum(best, ranks), np.maximum(worst, ranks)])


def _groups(matches: Matches) -> Ints:
    side, player = matches.lineups.tocoo().coords
    # A graph whose nodes are the players and then the matches.
    players = len(matches.players)
    nodes = players + len(matches.size)
    match = np.arange(players, nodes).repeat(matches.size)[side]
    links = sparse.coo_array((np.ones(len(side)), (match, player)), shape=(nodes, nodes))
    labels = connected_components(links, directed=False)[1][:players]
    return np.asarray((-np.bincount(labels)).argsort(kind="stable").argsort()[labels])


def _history(players: list[str], design: Design, figures: Floats) -> RatingHistory:
    history: RatingHistory = {player: [] for player in players}
    if design.period_ends[-1] != UNDATED:
        days = [date.fromordinal(day) for day in design.period_ends]
        for player, period, row in zip(design.player, design.period, figures.tolist(), strict=True):
            history[players[player]].append((days[period], *row))
    return history
