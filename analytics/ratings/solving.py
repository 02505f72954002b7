"""Finds the likeliest strengths, and a normal approximation to their uncertainty."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from analytics.ratings.design import Design
from analytics.ratings.matches import Floats
from analytics.ratings.prior import Prior

Derivatives = Callable[[Floats], tuple[Floats, Floats]]

_MOST_EXACT_UNKNOWNS = 800
_LARGE = 60_000  # Contrasts and unknowns together.
_LONGEST_STEP = 3


class Hessian:
    """Holds the posterior's precision: the prior's, plus the information in each contrast.

    A small one is factorised. A large one is only ever multiplied by, so that time and memory
    grow with the number of results and not with the square of the number of players.
    """

    def __init__(self, design: Design, prior: Prior, information: Floats) -> None:
        self.prior = prior
        self.is_exact = len(design.player) <= _MOST_EXACT_UNKNOWNS
        self._root = sparse.csr_array(design.contrasts, copy=True)
        self._root.data *= np.sqrt(information).repeat(np.diff(self._root.indptr))
        # With all other players held still, what is left is tridiagonal.
        own = np.bincount(self._root.indices, self._root.data**2, len(design.player))
        self._diagonal = prior.precision.diagonal() + own
        self._beside = prior.precision.diagonal(1)

    def information_times(self, columns: Floats) -> Floats:
        return np.asarray(self._root.T @ (self._root @ columns))

    def times(self, columns: Floats) -> Floats:
        return np.asarray(self.information_times(columns) + self.prior.precision @ columns)

    def solve(self, columns: Floats, tolerance: float = 1e-2) -> Floats:
        """Solve by conjugate gradients for all columns at once, which SciPy cannot do."""
        if self.is_exact:
            return np.asarray(linalg.cho_solve((self._cholesky, False), columns))
        solution, residual = np.zeros_like(columns), columns.copy()
        direction = self.solve_alone(residual)
        size = first_size = _dots(residual, direction)
        for _ in range(500):
            if (size <= tolerance**2 * first_size + 1e-20).all():
                break
            image = self.times(direction)
            length = size / _dots(direction, image)
            solution += length * direction
            residual -= length * image
            downhill = self.solve_alone(residual)
            size, last_size = _dots(residual, downhill), size
            direction = downhill + size / last_size * direction
        return solution

    def solve_alone(self, columns: Floats) -> Floats:
        """Solve for each player as if all the others' strengths were known."""
        return np.ascontiguousarray(linalg.lapack.dpttrs(*self._tridiagonal, columns)[0])

    def variance_alone(self) -> Floats:
        backwards = linalg.lapack.dpttrf(self._diagonal[::-1], self._beside[::-1])[0][::-1]
        return np.asarray(1 / (self._tridiagonal[0] + backwards - self._diagonal))

    def exact_errors(self) -> Floats:
        """Return a matrix that, times its transpose, is the covariance."""
        return np.asarray(linalg.lapack.dtrtri(self._cholesky)[0])

    def affordable(self, fewest: int, most: int) -> int:
        """Choose how many fits to simulate: `most` for a small league, fewer for a large one."""
        return int(np.clip(fewest * _LARGE // sum(self._root.shape), fewest, most))

    def simulate_fits(self, count: int) -> tuple[Floats, Floats]:
        """Draw true strengths, and return them with what a fit to these matches would estimate."""
        random = np.random.default_rng(0)
        truths = self.prior.draw(count, random)
        luck = random.standard_normal((self._root.shape[0], count))
        return truths, self.solve(self._root.T @ (self._root @ truths + luck), tolerance=3e-3)

    @cached_property
    def _cholesky(self) -> Floats:
        matrix = self._root.T @ self._root + self.prior.precision
        return np.asarray(linalg.cholesky(matrix.toarray()))

    @cached_property
    def _tridiagonal(self) -> tuple[Floats, Floats]:
        diagonal, beside, _ = linalg.lapack.dpttrf(self._diagonal, self._beside)
        return diagonal, beside


def likeliest(
    design: Design, prior: Prior, derivatives: Derivatives, start: Floats, tolerance: float
) -> tuple[Floats, Hessian]:
    """Run Newton's method until no strength moves by more than `tolerance`."""

    def slopes(strengths: Floats) -> tuple[Floats, Floats]:
        pull, information = derivatives(design.contrasts @ strengths)
        return design.contrasts.T @ pull - prior.precision @ strengths, information

    strengths = start
    gradient, information = slopes(strengths)
    for _ in range(50):
        hessian = Hessian(design, prior, information)
        step = hessian.solve(gradient[:, None])[:, 0]
        longest = np.abs(step).max()
        if longest < tolerance:
            return strengths + step, hessian
        step *= min(1, _LONGEST_STEP / longest)
        uphill = (gradient * step).sum()
        gradient, information = slopes(strengths + step)
        while (gradient * step).sum() < -uphill / 2:  # The step overshot the maximum.
            step, uphill = step / 2, uphill / 2
            gradient, information = slopes(strengths + step)
        strengths = strengths + step
    return strengths, hessian


def _dots(left: Floats, right: Floats) -> Floats:
    """Return each column's dot product, plus a tiny number so that dividing by it is safe."""
    return np.asarray(np.einsum("ij,ij->j", left, right) + 1e-200)
