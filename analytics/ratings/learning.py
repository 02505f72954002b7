"""Finds the settings that make the results likeliest. Few results leave them near the usual."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.ratings.design import Design
from analytics.ratings.home import Advantage, advantage_from
from analytics.ratings.likelihood import WINS_ONLY, Evidence, MarginModel
from analytics.ratings.matches import Floats
from analytics.ratings.prior import Prior
from analytics.ratings.solving import Hessian, likeliest

# Spread and drift in log-odds, and the standard deviations of their logarithms.
_USUAL = np.array([0.8, 0.12])
_USUAL_SD = np.array([0.6, 1.5])
_USUAL_SLOPE, _SLOPE_SD = 0.2, 0.12
_NUDGE = 1e-3
_FEWEST_MARGINS = 20
_LEAST_NOISE = 0.01
_HOME_TOLERANCE = 0.02


@dataclass(frozen=True)
class Model:
    spread: float = _USUAL[0]
    drift: float = _USUAL[1]
    margin: MarginModel = WINS_ONLY
    advantage: Advantage | None = None  # In log-odds.

    @property
    def home(self) -> float:
        return self.advantage.points if self.advantage else 0.0

    def gaps(self, design: Design, evidence: Evidence, strengths: Floats) -> Floats:
        return np.asarray(design.contrasts @ strengths + self.home * evidence.at_home)

    def solve(
        self, design: Design, evidence: Evidence, start: Floats, tolerance: float = 1e-3
    ) -> tuple[Floats, Hessian]:
        def derivatives(gaps: Floats) -> tuple[Floats, Floats]:
            return evidence.derivatives(gaps + self.home * evidence.at_home, self.margin)

        prior = Prior(design, self.spread, self.drift)
        return likeliest(design, prior, derivatives, start, tolerance)


def learn(design: Design, evidence: Evidence, *, margins: bool, home: bool) -> tuple[Model, Floats]:
    """Return the model, and strengths that are close to its likeliest ones."""
    model, strengths = _learn_prior(design, evidence, Model(), np.zeros(len(design.player)))
    if home:
        model, strengths = _learn_home(design, evidence, model, strengths)
    if margins:
        # These gaps come from wins alone, so the margins are not fitted to themselves.
        gaps = model.gaps(design, evidence, strengths)[evidence.with_margin]
        model = replace(model, margin=_learn_margin(gaps, evidence.margins))
    if model.margin.slope or model.home:
        model, strengths = _learn_prior(design, evidence, model, strengths)
        if home:
            model, strengths = _learn_home(design, evidence, model, strengths)
    return model, strengths


def _learn_home(
    design: Design, evidence: Evidence, model: Model, strengths: Floats
) -> tuple[Model, Floats]:
    """Fit the strengths and the advantage of playing at home in turn, until the latter settles."""
    for _ in range(5 if evidence.at_home.any() else 0):
        strengths, hessian = model.solve(design, evidence, strengths, tolerance=0.1)
        slopes = evidence.derivatives(model.gaps(design, evidence, strengths), model.margin)
        before = model.home
        advantage = advantage_from(design, hessian, evidence, *slopes, before)
        model = replace(model, advantage=advantage)
        if abs(model.home - before) < _HOME_TOLERANCE:
            break
    return model, strengths


def _learn_prior(
    design: Design, evidence: Evidence, model: Model, strengths: Floats
) -> tuple[Model, Floats]:
    """Maximise the marginal likelihood of spread and drift, by average-information REML."""
    for _ in range(12):
        strengths, hessian = model.solve(design, evidence, strengths, tolerance=0.1)
        settings = np.array([model.spread, model.drift])
        response, curvature = _sensitivity(hessian, strengths)
        expected_sizes, errors = _expectations(hessian)
        slope = (_sizes(hessian.prior, strengths[:, None]) - expected_sizes) / 2
        slope -= np.log(settings / _USUAL) / (2 * _USUAL_SD**2)
        # Wider gaps make matches less informative. Without this term, the spread comes out too
        # small where each player has few matches.
        before, *nudged = (
            evidence.derivatives(model.gaps(design, evidence, moved), model.margin)[1]
            for moved in (strengths, *(strengths + _NUDGE * response.T))
        )
        variances = _gap_variances(design, errors)
        slope -= [(variances * (after - before)).sum() / (2 * _NUDGE) for after in nudged]

        step = np.linalg.solve(curvature, slope)
        if step @ slope < 0.01 or np.abs(step).max() < 0.05:
            break
        # Stepping in the precisions does not overshoot towards zero, as the logarithms do.
        spread, drift = settings / np.sqrt(np.clip(1 - step, 1 / 6, 6))
        model = replace(model, spread=spread, drift=drift)
    return model, strengths


def errors_from_settings(hessian: Hessian, strengths: Floats) -> Floats:
    """Return two columns: the strengths' errors from estimating the spread and the drift."""
    response, curvature = _sensitivity(hessian, strengths)
    return np.asarray(response @ np.linalg.cholesky(np.linalg.inv(curvature)))


def _sensitivity(hessian: Hessian, strengths: Floats) -> tuple[Floats, Floats]:
    """Return the strengths' slopes and the likelihood's curvature by the two log-variances."""
    parts = hessian.prior.parts(strengths)
    response = hessian.solve(hessian.prior.precision @ parts)
    curvature = response.T @ hessian.information_times(parts) / 2
    return response, curvature + np.diag(1 / (4 * _USUAL_SD**2))


def _sizes(prior: Prior, columns: Floats) -> Floats:
    """Sum the squares of the first strengths and of the changes, each divided by its variance."""
    squares = ((prior.to_steps @ columns) ** 2).sum(axis=1) / prior.step_variance
    return np.array([squares[prior.is_first].sum(), squares[~prior.is_first].sum()])


def _expectations(hessian: Hessian) -> tuple[Floats, Floats]:
    """Return the `_sizes` that the settings predict, and a root of the strengths' covariance."""
    prior = hessian.prior
    if hessian.is_exact:
        errors = hessian.exact_errors()
        steps = np.array([prior.is_first.sum(), (~prior.is_first).sum()])
        return steps - _sizes(prior, errors), errors
    count = hessian.affordable(4, 32)
    truths, fitted = hessian.simulate_fits(count)
    return _sizes(prior, fitted) / count, (truths - fitted) / np.sqrt(count)


def _gap_variances(design: Design, errors: Floats) -> Floats:
    """Compute each gap's variance, a thousand at a time to limit the memory used."""
    starts = range(0, design.contrasts.shape[0], 1000)
    blocks = (design.contrasts[start : start + 1000] @ errors for start in starts)
    return np.concatenate([np.einsum("ij,ij->i", block, block) for block in blocks])


def _learn_margin(gaps: Floats, margins: Floats) -> MarginModel:
    """Fit a quasi-Poisson regression of the margin on how much stronger the winner was."""
    if len(margins) < _FEWEST_MARGINS or margins.var() < _LEAST_NOISE:
        return WINS_ONLY
    slope = _USUAL_SLOPE
    for _ in range(20):
        level = -np.log(np.exp(slope * gaps).mean())
        expected = np.exp(level + slope * gaps)
        noise = max(((margins - expected) ** 2).mean(), _LEAST_NOISE)
        centred = gaps - np.average(gaps, weights=expected)
        pull = ((margins - expected) * centred).sum() / noise
        pull -= (slope - _USUAL_SLOPE) / _SLOPE_SD**2
        slope += pull / ((expected * centred**2).sum() / noise + 1 / _SLOPE_SD**2)
    return MarginModel(level, slope, noise) if slope > 0 else WINS_ONLY
