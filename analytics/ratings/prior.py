"""Describes the belief before any result: players start `spread` apart, and then drift."""

import numpy as np
from scipy import sparse

from analytics.ratings.design import Design
from analytics.ratings.matches import Floats

_DAYS_A_YEAR = 365.25


class Prior:
    """Models each player as a random walk. A step is a first strength, or a later change.

    `spread` and `drift` are standard deviations in log-odds: of a first strength, and of a
    year's change.
    """

    def __init__(self, design: Design, spread: float, drift: float) -> None:
        self.spread, self.drift = spread, drift
        self.is_first = design.is_first
        self._start = np.flatnonzero(self.is_first)[design.player]
        years = np.diff(design.period_ends[design.period], prepend=0) / _DAYS_A_YEAR
        self.step_variance = np.where(self.is_first, spread**2, drift**2 * years)
        size = len(years)
        self.to_steps = sparse.diags_array(
            [np.ones(size), -1.0 * ~self.is_first[1:]], offsets=[0, -1], shape=(size, size)
        ).tocsr()
        weights = sparse.diags_array(1 / self.step_variance)
        self.precision = (self.to_steps.T @ weights @ self.to_steps).tocsr()

    def draw(self, count: int, random: np.random.Generator) -> Floats:
        """Draw random strengths, with one imagined league in each column."""
        steps = random.standard_normal((len(self._start), count))
        steps *= np.sqrt(self.step_variance)[:, None]
        walked = steps.cumsum(axis=0)
        return np.asarray(walked - (walked - steps)[self._start])

    def parts(self, strengths: Floats) -> Floats:
        """Split strengths into two columns: the part due to the spread, and that due to drift."""
        first = strengths[self._start]
        return np.column_stack([first, strengths - first])
