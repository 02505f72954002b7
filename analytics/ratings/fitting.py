"""Fits ratings to results, and works out the forecasts that ratings would have made."""

from collections.abc import Sequence

import numpy as np
from scipy.special import betainc, expit

from analytics.ratings.design import design_of
from analytics.ratings.home import is_ordered_by_result
from analytics.ratings.learning import Model, learn
from analytics.ratings.likelihood import WINS_ONLY, evidence_of
from analytics.ratings.matches import UNDATED, Floats, Matches, matches_of
from analytics.ratings.summary import POINTS, Fit, Settings, summarise
from analytics.results import MatchResult

_REFITS = 10


def fit(results: Sequence[MatchResult], *, drift: bool = True) -> Fit:
    """Rate everyone who has played. Byes and forfeited sides are left out.

    `drift=False` is for players that never change, such as versions of bots: each has one
    strength for all time, only wins count, and nobody is at home.
    """
    matches = matches_of(results)
    if not matches.players:
        return Fit([], {}, Settings(float(POINTS * Model().spread), 0.0, 0.0))
    design, evidence = design_of(matches, drift=drift), evidence_of(matches)
    home = drift and not is_ordered_by_result(results)
    model, strengths = learn(design, evidence, margins=drift, home=home)
    strengths, hessian = model.solve(design, evidence, strengths)

    gaps = model.gaps(design, evidence, strengths)
    from_wins, in_all = (evidence.derivatives(gaps, m)[1].sum() for m in (WINS_ONLY, model.margin))
    settings = Settings(
        spread=float(POINTS * model.spread),
        drift=0.0 if design.is_first.all() else float(POINTS * model.drift),
        margin_weight=float(1 - from_wins / in_all),
    )
    return summarise(matches, design, strengths, hessian, settings, model)


def forecasts(results: Sequence[MatchResult]) -> list[tuple[float, float]]:
    """Return a side's chance and its outcome (1, 0.5 or 0) for each dated match of two sides.

    The playing days are cut into a few runs, and each run after the first is forecast by strengths
    fitted to the days before it. Only the settings are learned from all the results.
    """
    matches = matches_of(results)
    matches = matches.where(matches.day != UNDATED)
    days = np.unique(matches.day)
    if len(days) < 2:
        return []
    home = not is_ordered_by_result(results)
    model, _ = learn(design_of(matches, drift=True), evidence_of(matches), margins=True, home=home)
    made = []
    for run in np.array_split(days, min(_REFITS + 1, len(days)))[1:]:
        strengths = _latest_strengths(matches.where(matches.day < run[0]), model)
        made += _forecast(matches.where(np.isin(matches.day, run)), strengths, model.home)
    return made


def _latest_strengths(matches: Matches, model: Model) -> Floats:
    design = design_of(matches, drift=True)
    strengths, _ = model.solve(design, evidence_of(matches), np.zeros(len(design.player)))
    return strengths[design.latest]


def _forecast(matches: Matches, strengths: Floats, home: float) -> list[tuple[float, float]]:
    first, second = matches.sides(2).T
    of_sides = matches.lineups @ strengths + home * matches.at_home
    needed = np.maximum(matches.games[first], 1)
    # The chance of being first to that many games.
    chance = betainc(needed, needed, expit(of_sides[first] - of_sides[second]))
    made = np.column_stack([chance, 1 - matches.are_level(first, second) / 2])
    # The first side is always the winner, so report about half of the matches for the second.
    signatures = matches.signatures()
    turned = signatures[first] > signatures[second]
    made[turned] = 1 - made[turned]
    return [(chance, outcome) for chance, outcome in made.tolist()]
