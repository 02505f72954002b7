"""Keeps running totals, so that large standings take a new result without a full recount.

`RankedTallies` gives the same rows as `standings`, for any order that `adds_up`.
"""

import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from operator import add
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from analytics.names import plain
from analytics.results import MatchResult
from analytics.scoring import Scoring, Worst, exact, gains, rounded, worst_of_each
from analytics.standings import Row, shown_name, side_key
from analytics.tiebreaks import TIEBREAKS, Totals

# Totals are stored as whole numbers of 1/2520, which is exact for a mean of up to ten scores.
_PARTS = 2520
# The fields from the league points on are not stored, so the points can change with no recount.
_STORED = Totals._fields.index("points")

_Member = tuple[str, tuple[str, ...], int]  # A name, its players and its column.

_FIRST_ROWS = 10


def adds_up(scoring: Scoring) -> bool:
    return all(TIEBREAKS[key].adds_up for key in scoring.order)


@dataclass(frozen=True, eq=False)
class Tallies:
    """Holds the sorted entrants (see `side_key`), and a column of `counts` for each.

    `worsts` is what `worst_of_each` gives for the matches that were counted.
    """

    entrants: NDArray[np.bytes_]
    counts: NDArray[np.int64]
    worsts: Counter[Worst] = field(default_factory=Counter)

    def __add__(self, other: "Tallies") -> "Tallies":
        """Add the totals. This is quick when `other` is short."""
        places, is_known = self.find(other.entrants)
        entrants = self.entrants.astype(np.result_type(self.entrants, other.entrants))
        counts = np.insert(self.counts, places[~is_known], 0, axis=1)
        entrants = np.insert(entrants, places[~is_known], other.entrants[~is_known])
        counts[:, entrants.searchsorted(other.entrants)] += other.counts
        worsts = self.worsts.copy()
        worsts.update(other.worsts)  # Unlike `+`, this keeps the counts that are negative.
        return Tallies(entrants, counts, worsts)

    def __neg__(self) -> "Tallies":
        worsts = Counter({worst: -count for worst, count in self.worsts.items()})
        return Tallies(self.entrants, -self.counts, worsts)

    def worst(self, scoring: Scoring) -> Worst:
        return Worst.among(+self.worsts, scoring)

    def changed(
        self,
        added: Sequence[MatchResult],
        taken: Sequence[MatchResult],
        scoring: Scoring,
        by: Literal["player", "side"],
    ) -> "Tallies":
        """Add some results and take others away. Forfeits that stay keep their old charge."""
        worsts = self.worsts + worst_of_each(added, scoring) - worst_of_each(taken, scoring)
        worst = Worst.among(worsts, scoring)
        change = tally(added, scoring, by, worst) + -tally(taken, scoring, by, self.worst(scoring))
        return self + change

    def find(self, entrants: NDArray[np.bytes_]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Return the position where each entrant belongs, and whether it is there."""
        places = self.entrants.searchsorted(entrants)
        return places, self.entrants.searchsorted(entrants, "right") > places

    def to_bytes(self) -> bytes:
        out = io.BytesIO()
        np.save(out, self.entrants)
        np.save(out, self.counts)
        np.save(out, [(*worst, count) for worst, count in self.worsts.items()])
        return out.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Tallies":
        stream = io.BytesIO(data)
        entrants, counts = np.load(stream), np.load(stream)
        worsts = {Worst(*worst): count for *worst, count in np.load(stream).tolist()}
        return Tallies(entrants, counts, Counter(worsts))


def tally(
    results: Iterable[MatchResult],
    scoring: Scoring,
    by: Literal["player", "side"],
    worst: Worst | None = None,
) -> Tallies:
    """Add up results. If they are only part of a table, give the table's `worst` for forfeits."""
    results = list(results)
    worsts = worst_of_each(results, scoring)
    worst = worst or Worst.among(worsts, scoring)
    totals: defaultdict[str, list[Any]] = defaultdict(lambda: [0] * _STORED)
    for result in results:
        for side, gain in gains(result, scoring, worst, by):
            for entrant in _entrants(side.players, by):
                totals[entrant] = list(map(add, totals[entrant], gain))
    entrants = sorted(totals)
    sums = np.array([totals[entrant] for entrant in entrants], float)
    counts = np.rint(sums * _PARTS).astype(np.int64)
    return Tallies(_encoded(entrants), counts.reshape(-1, _STORED).T.copy(), worsts)


class RankedTallies(Sequence[Row]):
    """Ranks everyone at once, but builds a row only on request. See `standings` for arguments."""

    def __init__(
        self,
        tallies: Tallies,
        scoring: Scoring,
        *,
        by: Literal["player", "side"],
        names: Mapping[str, str],
        entrants: Iterable[tuple[str, ...]],
        adjustments: Mapping[str, float | Decimal],
    ) -> None:
        listed = _encoded(sorted({key for players in entrants for key in _entrants(players, by)}))
        if len(listed):
            tallies += Tallies(listed, np.zeros((_STORED, len(listed)), np.int64))
        self._tallies, self._scoring, self._names = tallies, scoring, names
        self._totals = _totals(tallies, scoring, adjustments)
        self._values = {
            k: TIEBREAKS[k].value(self._totals) for k in scoring.columns if k in TIEBREAKS
        }
        is_shown = self._totals.played > 0
        is_shown[tallies.find(listed)[0]] = True
        shown = np.flatnonzero(is_shown)
        merits = (TIEBREAKS[key].merit(self._totals)[shown] for key in scoring.order)
        keys = [_narrowed(-merit.round(9)) for merit in merits]
        ranking = np.lexsort(keys[::-1])
        self._order = shown[ranking]
        self._differs = np.array([np.diff(key[ranking], prepend=np.inf) != 0 for key in keys])
        self._level_starts = np.r_[np.flatnonzero(self._differs.any(axis=0)), len(shown)]

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> Iterator[Row]:
        """Make the first few rows apart, since a reader who looks for the leader stops there."""
        yield from self[:_FIRST_ROWS]
        yield from self[_FIRST_ROWS:]

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        positions = range(len(self))[index]
        if isinstance(positions, int):
            return self[positions : positions + 1][0]
        levels = self._level_starts.searchsorted(positions, "right") - 1
        members = {level: self._members(level) for level in set(levels.tolist())}
        starts = self._level_starts[levels].tolist()
        return [
            self._row(members[level][position - start], start, position == start)
            for position, level, start in zip(positions, levels.tolist(), starts, strict=True)
        ]

    def ranks_of(self, entrants: list[str]) -> dict[str, int]:
        """Return the ranks of those of these entrants who have played, and build no rows."""
        starts = self._level_starts
        ranks = np.zeros(len(self._tallies.entrants), int)
        ranks[self._order] = np.repeat(starts[:-1] + 1, np.diff(starts))
        columns, is_known = self._tallies.find(_encoded(entrants))
        played = self._totals.played
        return {
            entrant: int(ranks[column])
            for entrant, column, known in zip(entrants, columns, is_known, strict=True)
            if known and played[column]
        }

    def _members(self, level: int) -> list[_Member]:
        """List the entrants that share one rank, alphabetically."""
        members = []
        for column in self._order[self._level_starts[level] : self._level_starts[level + 1]]:
            players = tuple(self._tallies.entrants[column].decode().split(" + "))
            members.append((shown_name(players, self._names), players, column))
        return sorted(members, key=lambda member: (plain(member[0]), member[1]))

    def _row(self, member: _Member, start: int, is_first: bool) -> Row:
        name, players, column = member
        won, drawn, lost = (int(each[column]) for each in self._totals[:3])
        figures = {key: rounded(exact(each[column].item())) for key, each in self._values.items()}
        step = int(self._differs[:, start].argmax())
        split_by = self._scoring.order[step] if step and is_first else None
        counts = won + drawn + lost, won, drawn, lost
        sums = Totals._make(float(each[column]) for each in self._totals)
        return Row(start + 1, name, players, *counts, figures["points"], split_by, figures, sums)


def _totals(
    tallies: Tallies, scoring: Scoring, adjustments: Mapping[str, float | Decimal]
) -> Totals:
    totals = Totals(*(tallies.counts / _PARTS))
    for_win, for_draw, for_loss = map(float, scoring.points)
    points = for_win * totals.won + for_draw * totals.drawn + for_loss * totals.lost
    places, is_known = tallies.find(_encoded(list(adjustments)))
    points[places[is_known]] += np.array(list(adjustments.values()), float)[is_known]
    scored, conceded = (np.full(len(points), worst) for worst in tallies.worst(scoring))
    # The points are rounded, since a rounding error must not break a tie.
    return totals._replace(points=points.round(6), worst_scored=scored, worst_conceded=conceded)


def _narrowed(key: NDArray[Any]) -> NDArray[Any]:
    """Convert a key to 16 bits if that keeps its order, since NumPy sorts those much faster."""
    whole = key.astype(np.int64)
    if not len(key) or (whole != key).any():
        return key
    whole -= whole.min()
    whole //= np.gcd.reduce(whole) or 1
    return whole.astype(np.uint16) if whole.max() < 2**16 else whole


def _entrants(players: tuple[str, ...], by: str) -> Sequence[str]:
    return players if by == "player" else [side_key(players)]


def _encoded(entrants: list[str]) -> NDArray[np.bytes_]:
    return np.array([entrant.encode() for entrant in entrants], np.bytes_)
