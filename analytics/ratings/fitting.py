"""From results to ratings, and to the forecasts that ratings would have made."""

from collections.abc import Sequence

import numpy as np
from scipy.special import betainc

from analytics.ratings.design import UNDATED, Match, design_of, matches_of
from analytics.ratings.learning import Model, learn
from analytics.ratings.likelihood import WINS_ONLY, evidence_of
from analytics.ratings.summary import POINTS, Fit, Settings, chance, summarise
from analytics.results import Result

_REFITS = 10


def fit(results: Sequence[Result], *, drift: bool = True) -> Fit:
    """Rate everyone who has played. Byes and forfeited sides are left out.

    `drift=False` is for players that never change, such as versions of bots: each has one
    strength for all time, and only wins count.
    """
    matches = matches_of(results)
    if not matches:
        return Fit([], {}, Settings(float(POINTS * Model().spread), 0.0, 0.0))
    design, evidence = design_of(matches, drift=drift), evidence_of(matches)
    model, strengths = learn(design, evidence, margins=drift)
    strengths, hessian = model.solve(design, evidence, strengths)

    gaps = design.contrasts @ strengths
    from_wins, in_all = (evidence.derivatives(gaps, m)[1].sum() for m in (WINS_ONLY, model.margin))
    settings = Settings(
        spread=float(POINTS * model.spread),
        drift=0.0 if design.is_first.all() else float(POINTS * model.drift),
        margin_weight=float(1 - from_wins / in_all),
    )
    return summarise(design, strengths, hessian, settings)


def forecasts(results: Sequence[Result]) -> list[tuple[float, float]]:
    """A side's chance and its outcome (1, 0.5 or 0), for dated matches of two sides.

    The playing days are cut into a few runs, and each run after the first is forecast by strengths
    fitted to the days before it. Only the settings are learned from all the results.
    """
    matches = [match for match in matches_of(results) if match.day != UNDATED]
    days = sorted({match.day for match in matches})
    if len(days) < 2:
        return []
    model, _ = learn(design_of(matches, drift=True), evidence_of(matches), margins=True)
    made = []
    for run in np.array_split(days, min(_REFITS + 1, len(days)))[1:]:
        first, last = int(run[0]), int(run[-1])
        strengths = _strengths([match for match in matches if match.day < first], model)
        coming = [match for match in matches if match.size == 2 and first <= match.day <= last]
        made += [_forecast(match, strengths) for match in coming]
    return made


def _strengths(matches: Sequence[Match], model: Model) -> dict[str, float]:
    design = design_of(matches, drift=True)
    strengths, _ = model.solve(design, evidence_of(matches), np.zeros(len(design.player)))
    now = strengths[design.latest]
    return dict(zip(design.players, (now - now.mean()).tolist(), strict=True))


def _forecast(match: Match, strengths: dict[str, float]) -> tuple[float, float]:
    """For the side that is first by name, since the first by place would give the outcome away."""
    ours, theirs = sorted(match.sides, key=lambda side: side[2])
    probability = chance(strengths, ours[2], theirs[2])
    if (needed := max(ours[0], theirs[0])) > 1:
        probability = float(betainc(needed, needed, probability))  # Of being first to that many.
    return probability, 0.5 if ours[:2] == theirs[:2] else float(ours[:2] > theirs[:2])
