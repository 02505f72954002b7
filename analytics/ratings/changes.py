"""Measures how much each player's strength changed in a period, and who clearly improved.

The drift of the main fit is learned from everyone, so it hides one player's rise in a league that
is otherwise steady. This fit gives each player a level and one step, with a wide prior for the
step. The prior treats before and after alike, so being strong does not look like rising.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import ndtri

from analytics.ratings.design import Design, design_of
from analytics.ratings.likelihood import evidence_of
from analytics.ratings.matches import UNDATED, Floats, Ints, Matches, matches_of
from analytics.ratings.solving import Hessian
from analytics.ratings.summary import POINTS, Z95, Fit, errors_of
from analytics.results import MatchResult

FEWEST_MATCHES = 8  # Before the middle of the period, and as many after it.
_STEP_SD = 200 / POINTS
_FALSE_ALARMS = 0.05  # The share of unchanging leagues in which somebody may be named.
_MOST_RISERS = 20


class Change(NamedTuple):
    """Gives a change in rating points, less the average change, with its 95% interval."""

    points: float
    low: float
    high: float


class Changes(NamedTuple):
    """Holds the change of each player with enough matches, and the risers, greatest rise first."""

    by_player: dict[str, Change]
    risers: list[str]


def changes_of(results: Sequence[MatchResult], fit: Fit, since: date | None = None) -> Changes:
    """Compare the later half of a period with what came before. `fit` is of the same results.

    The period runs from `since` to the last result. Undated results are left out.
    """
    matches = matches_of(results)
    matches = matches.where(matches.day != UNDATED)
    start = since.toordinal() if since else UNDATED
    if not (matches.day >= start).any():
        return Changes({}, [])
    first_day, middle = _bounds(matches.day, start)
    matches = matches.where(matches.day >= first_day)
    is_later = matches.day >= middle
    fewest = np.minimum(_played(matches.where(is_later)), _played(matches.where(~is_later)))
    compared = np.flatnonzero(fewest >= FEWEST_MATCHES)
    if len(compared) < 2:
        return Changes({}, [])

    # Steps are scaled so that the prior of a level serves for them too.
    scale = _STEP_SD / fit.model.spread
    design = _levels_and_steps(matches, is_later, scale)
    strengths, hessian = fit.model.solve(design, evidence_of(matches), np.zeros(len(design.player)))
    steps = len(matches.players) + compared
    rises = strengths[steps] - strengths[steps].mean()
    errors = errors_of(design, hessian)[steps]
    reach = Z95 * np.linalg.norm(errors - errors.mean(axis=0), axis=1)

    figures = POINTS * scale * np.column_stack([rises, rises - reach, rises + reach])
    names = [matches.players[player] for player in compared]
    by_player = dict(zip(names, map(Change._make, figures.round(4).tolist()), strict=True))
    return Changes(by_player, [names[each] for each in _risers(hessian, steps, rises, reach)])


def _bounds(days: Ints, start: int) -> tuple[int, int]:
    """Return the first day that counts, and the first day of the period's later half.

    About as many matches from before the period count as there are in it.
    """
    before = np.sort(days[days < start])
    playing_days, counts = np.unique(days[days >= start], return_counts=True)
    played_by_then = counts.cumsum() - counts
    middle = playing_days[np.abs(played_by_then - counts.sum() / 2).argmin()]
    return int(before[-counts.sum() :].min(initial=start)), int(middle)


def _played(matches: Matches) -> Ints:
    return np.bincount(matches.lineups.indices, minlength=len(matches.players))


def _levels_and_steps(matches: Matches, is_later: NDArray[np.bool_], scale: float) -> Design:
    """Build a design whose unknowns are all the players' levels, and then all their steps."""
    steady = design_of(matches, drift=False)
    halves = np.where(is_later, 0.5, -0.5).repeat(matches.size * (matches.size - 1) // 2)
    stepping = sparse.diags_array(scale * halves) @ steady.contrasts
    contrasts = sparse.hstack([steady.contrasts, stepping], format="csr")
    unknowns = np.arange(contrasts.shape[1])
    return Design(steady.period_ends, unknowns, np.zeros_like(unknowns), contrasts)


def _risers(hessian: Hessian, steps: Ints, rises: Floats, reach: Floats) -> Ints:
    """Find the rises that luck would hardly give to anybody, in a league where nobody changed."""
    likeliest = np.argsort(-rises / reach, kind="stable")[:_MOST_RISERS]
    likeliest = likeliest[rises[likeliest] > reach[likeliest]]
    if not len(likeliest):
        return likeliest
    unknowns = len(hessian.prior.step_variance)
    weights = np.zeros((unknowns, len(likeliest)))
    weights[steps] = -1 / len(steps)
    weights[steps[likeliest], np.arange(len(likeliest))] += 1
    solved = hessian.solve(weights, tolerance=1e-4)
    # Of a rise's posterior variance, take away the part that is due to real steps.
    from_steps = (solved[unknowns // 2 :] ** 2).sum(axis=0) / hessian.prior.spread**2
    luck = np.sqrt((weights * solved).sum(axis=0) - from_steps)
    clear = likeliest[rises[likeliest] > -ndtri(_FALSE_ALARMS / len(steps)) * luck]
    return np.asarray(clear[np.argsort(-rises[clear], kind="stable")])
