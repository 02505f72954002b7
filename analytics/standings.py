"""League tables: results counted, ordered by a list of keys, and ranked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import Literal

from analytics.names import plain
from analytics.results import Outcome, Result
from analytics.scoring import ALWAYS_SHOWN, Exact, Scoring, credit, exact, mean, rounded

_Entrant = tuple[str, ...]


@dataclass(frozen=True)
class Row:
    """A line of the table.

    `split_by` is the key that put it below the row above, when the first key left them level.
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

    def as_dict(self) -> dict[str, str | float]:
        """The CSV's columns in order, then any other key that the table is ordered by."""
        counts = {"played": self.played, "won": self.won, "drawn": self.drawn, "lost": self.lost}
        return {"rank": self.rank, "name": self.name, **counts, **self._figures}


def standings(
    results: Iterable[Result],
    scoring: Scoring,
    *,
    by: Literal["player", "side"] = "player",
    names: Mapping[str, str] | None = None,
    entrants: Iterable[tuple[str, ...]] = (),
    adjustments: Mapping[str, float | Decimal] | None = None,
) -> list[Row]:
    """The table, best first.

    `names` gives the name to show for a player's key. `entrants` are listed even before they have
    played. `adjustments` adds points by player's key. They do not reach that player's pair, which
    has a key of its own: see `side_key`.
    """
    table = _Table(results, scoring, _each_player if by == "player" else _whole_side)
    for players in entrants:
        for entrant in table.entrants_of(players):
            table.tallies.setdefault(entrant, _Tally())
    for entrant, tally in table.tallies.items():
        tally.points += exact((adjustments or {}).get(side_key(entrant), 0))

    shown = {entrant: shown_name(entrant, names or {}) for entrant in table.tallies}
    alphabetical = sorted(shown, key=lambda entrant: (plain(shown[entrant]), entrant))
    keys = dict.fromkeys((*ALWAYS_SHOWN, *scoring.order))
    rows: list[Row] = []
    for level, split_by in table.ranked(alphabetical):
        rank = len(rows) + 1
        for entrant in level:
            tally = table.tallies[entrant]
            rows.append(
                Row(
                    rank=rank,
                    name=shown[entrant],
                    players=entrant,
                    played=len(tally.results),
                    won=tally.outcomes[Outcome.WON],
                    drawn=tally.outcomes[Outcome.DRAWN],
                    lost=tally.outcomes[Outcome.LOST],
                    points=rounded(tally.points),
                    split_by=split_by if entrant == level[0] else None,
                    _figures={key: rounded(table.figure(entrant, key)) for key in keys},
                )
            )
    return rows


@dataclass(slots=True)
class _Tally:
    results: list[Result] = field(default_factory=list)
    outcomes: dict[Outcome, int] = field(default_factory=lambda: dict.fromkeys(Outcome, 0))
    points: Exact = 0
    scored: Exact = 0
    conceded: Exact = 0
    effectiveness: Exact = 0
    head_to_head: Exact | None = None


class _Table:
    """Every entrant's tally over some results, and the order that follows from them."""

    def __init__(
        self,
        results: Iterable[Result],
        scoring: Scoring,
        entrants_of: Callable[[tuple[str, ...]], list[_Entrant]],
    ) -> None:
        self.scoring = scoring
        self.entrants_of = entrants_of
        self.tallies: defaultdict[_Entrant, _Tally] = defaultdict(_Tally)
        self.rounds: set[int] = set()
        worth = dict(zip(Outcome, map(exact, scoring.points), strict=True))
        for result in results:
            if result.round is not None:
                self.rounds.add(result.round)
            for side, outcome in zip(result.sides, result.outcomes(), strict=True):
                scored, conceded, effectiveness = credit(side, result, scoring)
                for entrant in entrants_of(side.players):
                    tally = self.tallies[entrant]
                    tally.results.append(result)
                    tally.outcomes[outcome] += 1
                    tally.points += worth[outcome]
                    tally.scored += scored
                    tally.conceded += conceded
                    tally.effectiveness += effectiveness

    def figure(self, entrant: _Entrant, key: str) -> Exact:
        tally = self.tallies[entrant]
        match key:
            case "win-rate":
                byes = sum(len(r.sides) == 1 and not r.sides[0].forfeited for r in tally.results)
                matches = len(tally.results) - byes
                return Fraction(tally.outcomes[Outcome.WON] - byes, matches or 1)
            case "buchholz":
                return self._buchholz(entrant)
        return {
            "points": tally.points,
            "difference": tally.scored - tally.conceded,
            "for": tally.scored,
            "against": tally.conceded,
            "wins": tally.outcomes[Outcome.WON],
            "head-to-head": tally.head_to_head or 0,
            "effectiveness": tally.effectiveness,
        }[key]

    def ranked(self, entrants: list[_Entrant]) -> list[tuple[list[_Entrant], str | None]]:
        """Groups that no key parts, best first, each with the tiebreak that put it there."""
        order = self.scoring.order
        done: list[tuple[list[_Entrant], str | None]] = []
        waiting: list[tuple[list[_Entrant], int, str | None]] = [(entrants, 0, None)]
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
            # A smaller tie has fewer matches among its members, which may now part them.
            following = step if key == "head-to-head" and rest else step + 1
            waiting += [(group, following, key if step else None) for group in reversed(rest)]
            waiting.append((best, following, split_by))
        return done

    def _merit(self, tied: list[_Entrant], key: str) -> dict[_Entrant, tuple[Exact, ...]]:
        if key != "head-to-head":
            sign = -1 if key == "against" else 1
            return {entrant: (sign * self.figure(entrant, key),) for entrant in tied}
        among = _Table(self._results_among(set(tied)), self.scoring, self.entrants_of)
        for entrant in tied:
            if self.tallies[entrant].head_to_head is None:
                self.tallies[entrant].head_to_head = among.figure(entrant, "points")
        return {e: (among.figure(e, "points"), among.figure(e, "difference")) for e in tied}

    def _results_among(self, tied: set[_Entrant]) -> Iterable[Result]:
        # A match is met once for each tied player in it, and counted for the first of them.
        for entrant in tied:
            for result in self.tallies[entrant].results:
                present = [
                    (side, members[0])
                    for side in result.sides
                    if (members := [e for e in self.entrants_of(side.players) if e in tied])
                ]
                if len(present) > 1 and present[0][1] == entrant:
                    yield replace(result, sides=tuple(side for side, _ in present))

    def _buchholz(self, entrant: _Entrant) -> Exact:
        tally = self.tallies[entrant]
        total = tally.points * len(self.rounds - {result.round for result in tally.results})
        for result in tally.results:
            stayed = [self.entrants_of(side.players) for side in result.sides if not side.forfeited]
            met = [self.tallies[e].points for side in stayed if entrant not in side for e in side]
            played = met and any(entrant in side for side in stayed)
            total += mean(met) if played else tally.points
        return total


def _each_player(players: tuple[str, ...]) -> list[_Entrant]:
    return [(player,) for player in players]


def _whole_side(players: tuple[str, ...]) -> list[_Entrant]:
    return [tuple(sorted(players))]


def side_key(players: Iterable[str]) -> str:
    """Return the key of a side: its players' keys, sorted and joined by " + "."""
    return " + ".join(sorted(players))


def shown_name(entrant: _Entrant, names: Mapping[str, str]) -> str:
    return " + ".join(sorted((names.get(player, player) for player in entrant), key=plain))
