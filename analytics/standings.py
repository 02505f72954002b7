"""Counts results into standings, ordered by a list of tiebreak keys."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial
from itertools import groupby
from typing import Any, Literal

from analytics.names import plain
from analytics.results import MatchResult
from analytics.scoring import (
    ALWAYS_SHOWN,
    Exact,
    Scoring,
    Worst,
    exact,
    gains,
    mean,
    rounded,
    worst_of_each,
)
from analytics.tiebreaks import TIEBREAKS, Totals

_EntrantKey = tuple[str, ...]


@dataclass(frozen=True)
class Row:
    """Holds one line of the standings.

    `split_by` is the key that put it below the row above, when the first key left them level.
    `totals` are the sums behind it, from which the chances go on.
    """

    rank: int
    name: str
    players: tuple[str, ...]
    played: int
    won: int
    drawn: int
    lost: int
    points: float
    split_by: str | None
    _figures: Mapping[str, float] = field(repr=False, hash=False)
    totals: Totals = field(repr=False, compare=False)

    def as_dict(self) -> dict[str, str | float]:
        """Return the CSV's columns in order, then the other keys that order the standings."""
        counts = {"played": self.played, "won": self.won, "drawn": self.drawn, "lost": self.lost}
        return {"rank": self.rank, "name": self.name, **counts, **self._figures}


def standings(
    results: Iterable[MatchResult],
    scoring: Scoring,
    *,
    by: Literal["player", "side"] = "player",
    names: Mapping[str, str] | None = None,
    entrants: Iterable[tuple[str, ...]] = (),
    adjustments: Mapping[str, float | Decimal] | None = None,
    groups: Mapping[str, str] | None = None,
) -> list[Row]:
    """Return the rows of the standings, best first.

    `names` gives the name to show for a player's key. `entrants` are listed even before they have
    played. `adjustments` adds points by player's key. They do not reach that player's pair, which
    has a key of its own: see `side_key`.

    `groups` gives the key of each player's club or team. The rows are then the groups, each with
    the sums of its players, and `names` and `adjustments` go by the groups' keys.
    """
    results = list(results)
    worst = Worst.among(worst_of_each(results, scoring), scoring)
    if groups is None:
        entrants_of = _each_player if by == "player" else _whole_side
    else:
        by, entrants_of = "player", partial(_each_group, groups)
    table = _Ranker(results, scoring, worst, by, entrants_of)
    for players in entrants:
        for entrant in table.entrants_of(players):
            table.totals.setdefault(entrant, worst.put_in(Totals()))
    for entrant, totals in table.totals.items():
        if adjustments and (points := adjustments.get(side_key(entrant))):
            table.totals[entrant] = totals._replace(points=totals.points + exact(points))

    shown = {entrant: shown_name(entrant, names or {}) for entrant in table.totals}
    alphabetical = sorted(shown, key=lambda entrant: (plain(shown[entrant]), entrant))
    keys = dict.fromkeys((*ALWAYS_SHOWN, *scoring.order))
    rows: list[Row] = []
    for level, split_by in table.ranked(alphabetical):
        rank = len(rows) + 1
        for entrant in level:
            figures = {key: rounded(table.value(entrant, key)) for key in keys}
            name, own = shown[entrant], table.totals[entrant]
            counts = own.played, own.won, own.drawn, own.lost
            reason = split_by if entrant == level[0] else None
            sums = Totals._make(map(float, own))
            rows.append(Row(rank, name, entrant, *counts, figures["points"], reason, figures, sums))
    return rows


class _Ranker:
    """Adds up some results for each entrant, and puts the entrants in order."""

    def __init__(
        self,
        results: Iterable[MatchResult],
        scoring: Scoring,
        worst: Worst,
        by: Literal["player", "side"],
        entrants_of: Callable[[tuple[str, ...]], list[_EntrantKey]],
    ) -> None:
        self.scoring, self.worst, self.entrants_of = scoring, worst, entrants_of
        self.by = by
        self.totals: defaultdict[_EntrantKey, Totals] = defaultdict(Totals)
        self.results: defaultdict[_EntrantKey, list[MatchResult]] = defaultdict(list)
        self.first_tie: dict[tuple[_EntrantKey, str], Totals] = {}
        self.rounds: set[int] = set()
        gained: defaultdict[_EntrantKey, list[tuple[Exact, ...]]] = defaultdict(list)
        bonuses: defaultdict[_EntrantKey, Exact] = defaultdict(int)
        for result in results:
            if result.round is not None:
                self.rounds.add(result.round)
            for side, gain in gains(result, scoring, worst, by):
                for entrant in entrants_of(side.players):
                    self.results[entrant].append(result)
                    gained[entrant].append(gain)
                    bonuses[entrant] += side.bonus
        win, draw, loss = map(exact, scoring.points)
        for entrant, each in gained.items():
            sums = Totals(*map(sum, zip(*each, strict=True)))
            points = win * sums.won + draw * sums.drawn + loss * sums.lost + bonuses[entrant]
            self.totals[entrant] = worst.put_in(sums._replace(points=points))

    def value(self, entrant: _EntrantKey, key: str) -> Any:
        """Return the number that the entrant's row shows for this key."""
        tiebreak = TIEBREAKS[key]
        if tiebreak.reads == "opponents":
            return self._sum_over_opponents(entrant, tiebreak.value)
        if tiebreak.reads == "tie":
            return tiebreak.value(self.first_tie.get((entrant, key), Totals()))
        return tiebreak.value(self.totals[entrant])

    def ranked(self, entrants: list[_EntrantKey]) -> list[tuple[list[_EntrantKey], str | None]]:
        """Return the groups that stay tied, best first, each with the key that placed it."""
        order = self.scoring.order
        done: list[tuple[list[_EntrantKey], str | None]] = []
        waiting: list[tuple[list[_EntrantKey], int, str | None]] = [(entrants, 0, None)]
        while waiting:
            tied, step, split_by = waiting.pop()
            if len(tied) < 2 or step == len(order):
                done.append((tied, split_by))
                continue
            key = order[step]
            merit = self._merit(tied, key).__getitem__
            best, *rest = (
                list(g) for _, g in groupby(sorted(tied, key=merit, reverse=True), merit)
            )
            # A smaller tie has fewer matches among its members, which may now separate them.
            following = step if TIEBREAKS[key].reads == "tie" and rest else step + 1
            waiting += [(group, following, key if step else None) for group in reversed(rest)]
            waiting.append((best, following, split_by))
        return done

    def _merit(self, tied: list[_EntrantKey], key: str) -> dict[_EntrantKey, Any]:
        tiebreak, totals = TIEBREAKS[key], self.totals
        if tiebreak.reads == "opponents":
            return {entrant: self._sum_over_opponents(entrant, tiebreak.merit) for entrant in tied}
        if tiebreak.reads == "tie":
            among = self._results_among(set(tied))
            totals = _Ranker(among, self.scoring, self.worst, self.by, self.entrants_of).totals
            for entrant in tied:
                self.first_tie.setdefault((entrant, key), totals[entrant])
        return {entrant: tiebreak.merit(totals[entrant]) for entrant in tied}

    def _results_among(self, tied: set[_EntrantKey]) -> Iterable[MatchResult]:
        # A match is met once for each tied player in it, and counted for the first of them.
        for entrant in tied:
            for result in self.results[entrant]:
                present = [
                    (side, members[0])
                    for side in result.sides
                    if (members := [e for e in self.entrants_of(side.players) if e in tied])
                ]
                if len(present) > 1 and present[0][1] == entrant:
                    yield replace(result, sides=tuple(side for side, _ in present))

    def _sum_over_opponents(self, entrant: _EntrantKey, value: Callable[[Totals], Exact]) -> Exact:
        """Add up the opponents' values. A round with no opponent counts the entrant's own."""
        own, results = value(self.totals[entrant]), self.results[entrant]
        total = own * len(self.rounds - {result.round for result in results})
        for result in results:
            stayed = [self.entrants_of(side.players) for side in result.stayed]
            met = [value(self.totals[e]) for side in stayed if entrant not in side for e in side]
            played = met and any(entrant in side for side in stayed)
            total += mean(met) if played else own
        return total


def _each_player(players: tuple[str, ...]) -> list[_EntrantKey]:
    return [(player,) for player in players]


def _each_group(groups: Mapping[str, str], players: tuple[str, ...]) -> list[_EntrantKey]:
    return [(groups[player],) for player in players if player in groups]


def _whole_side(players: tuple[str, ...]) -> list[_EntrantKey]:
    return [tuple(sorted(players))]


def side_key(players: Iterable[str]) -> str:
    """Return the key of a side: its players' keys, sorted and joined by " + "."""
    return " + ".join(sorted(players))


def shown_name(entrant: _EntrantKey, names: Mapping[str, str]) -> str:
    return " + ".join(sorted((names.get(player, player) for player in entrant), key=plain))
