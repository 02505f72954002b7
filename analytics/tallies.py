"""A large table's running totals, which take a few more results without counting the rest again.

`Table` gives the rows that `standings` would, for any order whose keys are sums.
"""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from analytics.names import plain
from analytics.results import Outcome, Result
from analytics.scoring import Scoring, credit, exact, rounded
from analytics.standings import Row, shown_name, side_key

_PARTS = 2520  # Of a point. The mean of up to ten whole scores is a whole number of them.
_COLUMNS = _WON, _DRAWN, _LOST, _BYES, _FOR, _AGAINST, _EFFECTIVENESS = range(7)
_COLUMN_OF = {Outcome.WON: _WON, Outcome.DRAWN: _DRAWN, Outcome.LOST: _LOST}
_IN_PARTS = ("for", "against", "difference", "effectiveness")

_Member = tuple[str, tuple[str, ...], int]  # A name, its players and its column.


def adds_up(scoring: Scoring) -> bool:
    """Buchholz and head to head do not: one result changes them for players who were not in it."""
    return not {"buchholz", "head-to-head"} & set(scoring.order)


@dataclass(frozen=True, eq=False)
class Tallies:
    """`entrants` is sorted, each its players' keys joined by " + ". `counts` has a column each."""

    entrants: NDArray[np.bytes_]
    counts: NDArray[np.int64]

    def __add__(self, other: "Tallies") -> "Tallies":
        """Quick where `other` is short."""
        places, is_known = self.find(other.entrants)
        entrants = self.entrants.astype(np.result_type(self.entrants, other.entrants))
        counts = np.insert(self.counts, places[~is_known], 0, axis=1)
        entrants = np.insert(entrants, places[~is_known], other.entrants[~is_known])
        counts[:, entrants.searchsorted(other.entrants)] += other.counts
        return Tallies(entrants, counts)

    def __neg__(self) -> "Tallies":
        return Tallies(self.entrants, -self.counts)

    def find(self, entrants: NDArray[np.bytes_]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Where each belongs, and whether it is there."""
        places = self.entrants.searchsorted(entrants)
        return places, self.entrants.searchsorted(entrants, "right") > places

    def to_bytes(self) -> bytes:
        out = io.BytesIO()
        np.save(out, self.entrants)
        np.save(out, self.counts)
        return out.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Tallies":
        stream = io.BytesIO(data)
        return Tallies(np.load(stream), np.load(stream))


def tally(results: Iterable[Result], scoring: Scoring, by: Literal["player", "side"]) -> Tallies:
    totals: defaultdict[str, list[int]] = defaultdict(lambda: [0] * len(_COLUMNS))
    for result in results:
        for side, outcome in zip(result.sides, result.outcomes(), strict=True):
            scored, conceded, effectiveness = credit(side, result, scoring)
            for entrant in _entrants(side.players, by):
                total = totals[entrant]
                total[_COLUMN_OF[outcome]] += 1
                total[_BYES] += len(result.sides) == 1 and not side.forfeited
                total[_FOR] += round(scored * _PARTS)
                total[_AGAINST] += round(conceded * _PARTS)
                total[_EFFECTIVENESS] += round(effectiveness * _PARTS)
    entrants = sorted(totals)
    counts = np.array([totals[entrant] for entrant in entrants], np.int64)
    return Tallies(_encoded(entrants), counts.reshape(-1, len(_COLUMNS)).T.copy())


class Table(Sequence[Row]):
    """Ranked at once, but a row is made only when it is asked for. Arguments as for `standings`."""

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
            tallies += Tallies(listed, np.zeros((len(_COLUMNS), len(listed)), np.int64))
        self._tallies, self._scoring, self._names = tallies, scoring, names
        self._figures = _figures(tallies, scoring, adjustments)
        is_shown = tallies.counts[:_BYES].sum(axis=0) > 0
        is_shown[tallies.find(listed)[0]] = True
        shown = np.flatnonzero(is_shown)
        signs = {key: 1 if key == "against" else -1 for key in scoring.order}
        keys = [_narrowed(sign * self._figures[key][shown]) for key, sign in signs.items()]
        ranking = np.lexsort(keys[::-1])
        self._order = shown[ranking]
        self._differs = np.array([np.diff(key[ranking], prepend=np.inf) != 0 for key in keys])
        self._level_starts = np.r_[np.flatnonzero(self._differs.any(axis=0)), len(shown)]

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> Iterator[Row]:
        return iter(self[:])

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

    def _members(self, level: int) -> list[_Member]:
        """Those that no key parts, alphabetically."""
        members = []
        for column in self._order[self._level_starts[level] : self._level_starts[level + 1]]:
            players = tuple(self._tallies.entrants[column].decode().split(" + "))
            members.append((shown_name(players, self._names), players, column))
        return sorted(members, key=lambda member: (plain(member[0]), member[1]))

    def _row(self, member: _Member, start: int, is_first: bool) -> Row:
        name, players, column = member
        won, drawn, lost = self._tallies.counts[:_BYES, column].tolist()
        figures = {}
        for key in self._scoring.columns:
            if key in self._figures:
                value = self._figures[key][column].item()
                is_parts = key in _IN_PARTS
                figures[key] = rounded(Fraction(value, _PARTS) if is_parts else exact(value))
        step = int(self._differs[:, start].argmax())
        split_by = self._scoring.order[step] if step and is_first else None
        played, points = won + drawn + lost, figures["points"]
        return Row(start + 1, name, players, played, won, drawn, lost, points, split_by, figures)


def _figures(
    tallies: Tallies, scoring: Scoring, adjustments: Mapping[str, float | Decimal]
) -> dict[str, NDArray[Any]]:
    won, drawn, lost, byes, scored, conceded, effectiveness = tallies.counts
    for_win, for_draw, for_loss = map(float, scoring.points)
    points = for_win * won + for_draw * drawn + for_loss * lost
    places, is_known = tallies.find(_encoded(list(adjustments)))
    points[places[is_known]] += np.array(list(adjustments.values()), float)[is_known]
    return {
        "points": points.round(6),  # So that the error of a float parts no tie.
        "difference": scored - conceded,
        "for": scored,
        "against": conceded,
        "wins": won,
        "win-rate": (won - byes) / np.maximum(won + drawn + lost - byes, 1),
        "effectiveness": effectiveness,
    }


def _narrowed(key: NDArray[Any]) -> NDArray[Any]:
    """The same order in 16 bits if it fits, which NumPy sorts several times as fast."""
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
