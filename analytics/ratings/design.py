"""Results as arrays: which strengths are unknown, and which of them each match compares."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from analytics.results import Result

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

UNDATED = 0
_MOST_PERIODS = 40
_FEWEST_PERIODS = 8
_UNKNOWNS_WANTED = 12_000


class Match(NamedTuple):
    """A result that was played out. Sides are (games, score, players), best first."""

    size: int
    day: int
    target: int
    sides: list[tuple[int, int, tuple[str, ...]]]


@dataclass(frozen=True)
class Design:
    """An unknown is a player's strength in a period: one that they played in, or the last.

    Unknowns are ordered by player and then by period. `contrasts` has a row for every two sides
    that met, which gives the mean strength of the better placed less that of the other.
    """

    players: list[str]
    played: Ints
    period_ends: Ints
    player: Ints
    period: Ints
    contrasts: sparse.csr_array

    @property
    def is_first(self) -> NDArray[np.bool_]:
        return np.diff(self.player, prepend=-1) > 0

    @property
    def latest(self) -> Ints:
        """Each player's unknown in the last period."""
        return np.flatnonzero(self.period == len(self.period_ends) - 1)


def matches_of(results: Iterable[Result]) -> list[Match]:
    """Without byes and forfeited sides, and in an order that owes nothing to that of the rows."""
    matches = []
    for result in results:
        sides = [
            (side.games or 0, side.score, tuple(sorted(side.players)))
            for side in result.sides
            if side.players and not side.forfeited
        ]
        if len(sides) > 1:
            sides.sort(reverse=True)
            day = result.day.toordinal() if result.day else UNDATED
            matches.append(Match(len(sides), day, result.target or 0, sides))
    return sorted(matches)


def design_of(matches: Sequence[Match], *, drift: bool) -> Design:
    sides = [players for match in matches for _, _, players in match.sides]
    seated = list(chain.from_iterable(sides))
    players = sorted(set(seated))
    number = {player: index for index, player in enumerate(players)}
    seat_player = np.array([number[player] for player in seated])
    match_size = np.array([match.size for match in matches])
    side_size = np.array([len(side) for side in sides])

    # Many players get longer periods, which keeps the fit quick.
    affordable = min(max(_UNKNOWNS_WANTED // len(players), _FEWEST_PERIODS), _MOST_PERIODS)
    days = np.array([match.day for match in matches])
    period_ends, match_period = _periods(days, affordable if drift else 1)
    periods = len(period_ends)
    seat_keys = seat_player * periods + match_period.repeat(match_size).repeat(side_size)
    last_keys = np.arange(1, len(players) + 1) * periods - 1
    keys, unknown = np.unique(np.concatenate([seat_keys, last_keys]), return_inverse=True)

    side_means = sparse.csr_array(
        ((1 / side_size).repeat(side_size), unknown[: len(seated)], np.r_[0, side_size.cumsum()]),
        shape=(len(sides), len(keys)),
    )
    better, worse = _meetings(match_size)
    return Design(
        players=players,
        played=np.bincount(seat_player),
        period_ends=period_ends,
        player=keys // periods,
        period=keys % periods,
        contrasts=side_means[better] - side_means[worse],
    )


def _periods(days: Ints, most: int) -> tuple[Ints, Ints]:
    """Each period's last day, and each match's period. An undated match goes in the middle one."""
    playing_days = np.unique(days[days != UNDATED])
    if not len(playing_days):
        return np.array([UNDATED]), np.zeros_like(days)
    runs = np.array_split(playing_days, min(most, len(playing_days)))
    ends = np.array([run[-1] for run in runs])
    return ends, np.where(days == UNDATED, len(ends) // 2, ends.searchsorted(days))


def _meetings(match_size: Ints) -> Ints:
    """Every two sides of every match, as two rows of indexes into all the matches' sides."""
    starts = match_size.cumsum() - match_size
    blocks = [
        starts[match_size == size, None] + np.array(np.triu_indices(size, 1))[:, None]
        for size in np.unique(match_size)
    ]
    return np.hstack([block.reshape(2, -1) for block in blocks])
