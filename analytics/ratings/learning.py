"""The settings that make the results likeliest. Few results leave them near their usual values."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from analytics.ratings.design import Design, Floats
from analytics.ratings.likelihood import WINS_ONLY, Evidence, MarginModel
from analytics.ratings.prior import Prior
from analytics.ratings.solving import Hessian, likeliest

# Spread and drift in log-odds, and the standard deviations of their logarithms.
_USUAL = np.array([0.8, 0.2])
_DOUBT = np.array([0.6, 1.0])
_USUAL_SLOPE, _SLOPE_DOUBT = 0.1, 0.15
_FEWEST_MARGINS = 20
_LEAST_NOISE = 0.01


@dataclass(frozen=True)
class Model:
    spread: float = _USUAL[0]
    drift: float = _USUAL[1]
    margin: MarginModel = WINS_ONLY

    def solve(
        self, design: Design, evidence: Evidence, start: Floats, tolerance: float = 1e-3
    ) -> tuple[Floats, Hessian]:
        prior = Prior(design, self.spread, self.drift)
        derivatives = partial(evidence.derivatives, margin=self.margin)
        return likeliest(design, prior, derivatives, start, tolerance)


def learn(design: Design, evidence: Evidence, *, margins: bool) -> tuple[Model, Floats]:
    """The model, and strengths close to its likeliest."""
    model, strengths = _learn_prior(design, evidence, Model(), np.zeros(len(design.player)))
    if margins:
        # These gaps come from wins alone, so no margin can vouch for itself.
        gaps = (design.contrasts @ strengths)[evidence.with_margin]
        margin = _learn_margin(gaps, evidence.margins)
        if margin.slope:
            model = Model(model.spread, model.drift, margin)
            return _learn_prior(design, evidence, model, strengths)
    return model, strengths


def _learn_prior(
    design: Design, evidence: Evidence, model: Model, strengths: Floats
) -> tuple[Model, Floats]:
    """Climb the marginal likelihood of spread and drift, by average-information REML."""
    for _ in range(12):
        strengths, hessian = model.solve(design, evidence, strengths, tolerance=0.2)
        prior = hessian.prior
        settings = np.array([model.spread, model.drift])
        parts = prior.parts(strengths)
        # Slope and curvature are by the logarithms of the two variances.
        slope = (_sizes(prior, strengths[:, None]) - _expected_sizes(hessian)) / 2
        slope -= np.log(settings / _USUAL) / (2 * _DOUBT**2)
        curvature = (prior.precision @ parts).T @ hessian.solve(hessian.information_times(parts))
        curvature = curvature / 2 + np.diag(1 / (4 * _DOUBT**2))
        step = np.linalg.solve(curvature, slope)
        if step @ slope < 0.05 or np.abs(step).max() < 0.05:
            break
        # Stepping in the precisions does not overshoot towards zero, as the logarithms do.
        spread, drift = settings / np.sqrt(np.clip(1 - step, 1 / 6, 6))
        model = Model(spread, drift, model.margin)
    return model, strengths


def _sizes(prior: Prior, columns: Floats) -> Floats:
    """The sums of squares of the first strengths and of the changes, each step in its own unit."""
    squares = ((prior.to_steps @ columns) ** 2).sum(axis=1) / prior.step_variance
    return np.array([squares[prior.is_first].sum(), squares[~prior.is_first].sum()])


def _expected_sizes(hessian: Hessian) -> Floats:
    """What the fitted strengths' `_sizes` would be if the settings were right."""
    prior = hessian.prior
    if hessian.is_exact:
        steps = np.array([prior.is_first.sum(), (~prior.is_first).sum()])
        return np.asarray(steps - _sizes(prior, hessian.exact_errors()))
    count = hessian.affordable(4, 16)
    return _sizes(prior, hessian.rehearse(count)[1]) / count


def _learn_margin(gaps: Floats, margins: Floats) -> MarginModel:
    """A quasi-Poisson regression of the margin on how much stronger the winner was."""
    if len(margins) < _FEWEST_MARGINS or margins.var() < _LEAST_NOISE:
        return WINS_ONLY
    slope = _USUAL_SLOPE
    for _ in range(20):
        level = -np.log(np.exp(slope * gaps).mean())
        expected = np.exp(level + slope * gaps)
        noise = max(((margins - expected) ** 2).mean(), _LEAST_NOISE)
        centred = gaps - np.average(gaps, weights=expected)
        pull = ((margins - expected) * centred).sum() / noise
        pull -= (slope - _USUAL_SLOPE) / _SLOPE_DOUBT**2
        slope += pull / ((expected * centred**2).sum() / noise + 1 / _SLOPE_DOUBT**2)
    return MarginModel(level, slope, noise) if slope > 0 else WINS_ONLY
