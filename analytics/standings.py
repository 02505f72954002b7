"""League tables: results counted, ordered by a list of keys, and ranked."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import Literal

from analytics.names import plain
from analytics.results import Outcome, Result, Side
from analytics.translation import _

__all__ = ["KEYS", "Row", "Scoring", "standings"]

KEYS = (
    "points",
    "difference",
    "for",
    "against",
    "wins",
    "win-rate",
    "buchholz",
    "head-to-head",
    "effectiveness",
)
_ALWAYS_SHOWN = ("for", "against", "difference", "points")

# Means and half points are kept exact, so that rounding neither makes nor breaks a tie.
_Exact = int | Fraction
_Entrant = tuple[str, ...]


@dataclass(frozen=True)
class Scoring:
    """How results become a table.

    `bye_score` and `forfeit_score` are what the winner of either is credited: by default half the
    target, rounded up. A result's own target goes before `target`.
    """

    points: tuple[float, float, float] = (2, 1, 0)
    order: tuple[str, ...] = ("points", "difference", "for")
    target: int | None = None
    bye_score: int | None = None
    forfeit_score: int | None = None

    def __post_init__(self) -> None:
        if len(self.points) != 3 or not all(abs(value) <= 1_000_000 for value in self.points):
            raise ValueError(
                _("Points are three numbers up to 1,000,000: for a win, a draw and a loss.")
            )
        win, draw, loss = self.points
        if win < max(draw, loss):
            raise ValueError(_("A win cannot be worth fewer points than a draw or a loss."))
        if not self.order:
            raise ValueError(_("The order needs at least one of: {keys}.", keys=", ".join(KEYS)))
        for key in self.order:
            if key not in KEYS:
                raise ValueError(
                    _(
                        "{key!r} is not a key to order by. Use: {keys}.",
                        key=key,
                        keys=", ".join(KEYS),
                    )
                )
            if self.order.count(key) > 1:
                raise ValueError(_("{key!r} is in the order twice.", key=key))
        if self.target is not None and self.target < 1:
            raise ValueError(_("The target must be at least 1."))
        if min(self.bye_score or 0, self.forfeit_score or 0) < 0:
            raise ValueError(_("The score for a bye or a forfeit cannot be negative."))

    @property
    def columns(self) -> tuple[str, ...]:
        """The keys of `Row.as_dict`, which an empty table needs too."""
        counts = ("rank", "name", "played", "won", "drawn", "lost")
        return tuple(dict.fromkeys((*counts, *_ALWAYS_SHOWN, *self.order)))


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
    has a key of its own: its players' keys, sorted and joined by " + ".
    """
    table = _Table(results, scoring, _each_player if by == "player" else _whole_side)
    for players in entrants:
        for entrant in table.entrants_of(players):
            table.tallies.setdefault(entrant, _Tally())
    for entrant, tally in table.tallies.items():
        tally.points += exact((adjustments or {}).get(" + ".join(entrant), 0))

    shown = {entrant: shown_name(entrant, names or {}) for entrant in table.tallies}
    alphabetical = sorted(shown, key=lambda entrant: (plain(shown[entrant]), entrant))
    keys = dict.fromkeys((*_ALWAYS_SHOWN, *scoring.order))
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
    points: _Exact = 0
    scored: _Exact = 0
    conceded: _Exact = 0
    effectiveness: _Exact = 0
    head_to_head: _Exact | None = None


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

    def figure(self, entrant: _Entrant, key: str) -> _Exact:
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

    def _merit(self, tied: list[_Entrant], key: str) -> dict[_Entrant, tuple[_Exact, ...]]:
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

    def _buchholz(self, entrant: _Entrant) -> _Exact:
        tally = self.tallies[entrant]
        total = tally.points * len(self.rounds - {result.round for result in tally.results})
        for result in tally.results:
            stayed = [self.entrants_of(side.players) for side in result.sides if not side.forfeited]
            met = [self.tallies[e].points for side in stayed if entrant not in side for e in side]
            played = met and any(entrant in side for side in stayed)
            total += _mean(met) if played else tally.points
        return total


def credit(side: Side, result: Result, scoring: Scoring) -> tuple[_Exact, _Exact, _Exact]:
    """What a side scored and conceded, and the difference with both capped at the target."""
    target = result.target or scoring.target
    scored = side.score
    others = [other.score for other in result.sides if other is not side and not other.forfeited]
    if side.forfeited:
        scored, others = 0, [target or scoring.forfeit_score or 0]
    elif not others:
        walkover = scoring.bye_score if len(result.sides) == 1 else scoring.forfeit_score
        scored, others = math.ceil((target or 0) / 2) if walkover is None else walkover, [0]
    conceded = _mean(others)
    if target is None:
        return scored, conceded, scored - conceded
    return scored, conceded, min(scored, target) - _mean([min(each, target) for each in others])


def _each_player(players: tuple[str, ...]) -> list[_Entrant]:
    return [(player,) for player in players]


def _whole_side(players: tuple[str, ...]) -> list[_Entrant]:
    return [tuple(sorted(players))]


def shown_name(entrant: _Entrant, names: Mapping[str, str]) -> str:
    return " + ".join(sorted((names.get(player, player) for player in entrant), key=plain))


def _mean(values: Sequence[_Exact]) -> _Exact:
    return values[0] if len(values) == 1 else Fraction(sum(values), len(values))


def exact(number: float | Decimal) -> _Exact:
    value = Fraction(str(number))
    return value.numerator if value.denominator == 1 else value


def rounded(value: _Exact) -> float:
    return value.numerator if value.denominator == 1 else round(float(value), 3)
