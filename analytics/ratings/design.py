"""Builds the design matrix, which says which unknown strengths each match compares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from analytics.ratings.matches import UNDATED, Ints, Matches

_MOST_PERIODS = 40
_FEWEST_PERIODS = 8
_UNKNOWNS_WANTED = 12_000


@dataclass(frozen=True)
class Design:
    """An unknown is a player's strength in a period: one that they played in, or the last.

    Unknowns are ordered by player and then by period. `contrasts` has a row for every two sides
    that met, which gives the mean strength of the better placed less that of the other.
    """

    period_ends: Ints
    player: Ints
    period: Ints
    contrasts: sparse.csr_array

    @property
    def is_first(self) -> NDArray[np.bool_]:
        return np.diff(self.player, prepend=-1) > 0

    @property
    def latest(self) -> Ints:
        """Return the index of each player's unknown in the last period."""
        return np.flatnonzero(self.period == len(self.period_ends) - 1)


def design_of(matches: Matches, *, drift: bool) -> Design:
    players, lineups = len(matches.players), matches.lineups
    # Many players get longer periods, which keeps the fit quick.
    affordable = min(max(_UNKNOWNS_WANTED // players, _FEWEST_PERIODS), _MOST_PERIODS)
    period_ends, match_period = _periods(matches.day, affordable if drift else 1)
    periods = len(period_ends)
    seat_period = match_period.repeat(matches.size).repeat(np.diff(lineups.indptr))
    wanted = np.r_[lineups.indices * periods + seat_period, np.arange(1, players + 1) * periods - 1]
    keys, unknown = np.unique(wanted, return_inverse=True)
    side_means = sparse.csr_array(
        (lineups.data, unknown[: lineups.nnz], lineups.indptr),
        shape=(len(matches.score), len(keys)),
    )
    meetings = [
        matches.sides(size)[:, np.transpose(np.triu_indices(size, 1))].reshape(-1, 2)
        for size in np.unique(matches.size)
    ]
    better, worse = np.concatenate(meetings).T
    player, period = np.divmod(keys, periods)
    return Design(period_ends, player, period, side_means[better] - side_means[worse])


def _periods(days: Ints, most: int) -> tuple[Ints, Ints]:
    """Return each period's last day and each match's period. Undated ones go in the middle."""
    playing_days = np.unique(days[days != UNDATED])
    if not len(playing_days):
        return np.array([UNDATED]), np.zeros_like(days)
    # The latest periods are the shortest, since the present matters most.
    days_after = (np.linspace(0, 1, most, endpoint=False) ** 1.5 * len(playing_days)).astype(int)
    ends = np.unique(playing_days[-1 - days_after])
    return ends, np.where(days == UNDATED, len(ends) // 2, ends.searchsorted(days))
