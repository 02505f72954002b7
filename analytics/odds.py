"""Each entrant's chance of each place, from playing out what is left of a tournament many times.

Every play-out first draws everyone's true strength, so doubt in the ratings widens the chances.
Arrays have a row for each play-out and a column for each entrant.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, expit

from analytics.ratings.matches import Floats, Ints
from analytics.ratings.summary import AVERAGE, POINTS
from analytics.results import Result, Side
from analytics.scoring import Scoring, credit

_MOST_PLAYOUTS, _FEWEST_PLAYOUTS = 10_000, 200
_MATCHES_AFFORDED = 2_000_000
_MATCHES_AT_ONCE = 1_000
_SINGLE_PLACES = 32
_ERRORS_OF_A_CLEAR_LEAD = 4
_NOBODY = -1
_ABSENT = -1e6  # The strength of one who has withdrawn.

Sides = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Contender:
    """An entrant as the table has them now. `error` is the rating's standard error."""

    rating: float
    error: float
    points: float = 0
    won: int = 0
    played: int = 0
    scored: float = 0
    conceded: float = 0
    effectiveness: float = 0
    byes: int = 0
    group: int = 0
    has_withdrawn: bool = False


class Rounds(NamedTuple):
    """Rounds still to be paired: neighbours in the standings share a table, or lots do."""

    left: int = 0
    sides: int = 2
    side_size: int = 1
    by_standing: bool = True


class Source(NamedTuple):
    """Who fills a side in a bracket. `number` is an entrant, an earlier tie or a group."""

    kind: Literal["entrant", "winner", "loser", "group"]
    number: int
    place: int = 0


class Tie(NamedTuple):
    """A match of a bracket. Entrants rank by the `depth` of their last one, its winner first.

    With `second_chance` the first side must be beaten twice.
    """

    sources: tuple[Source | None, Source | None]
    depth: int
    is_over: bool = False
    winner: int | None = None
    second_chance: bool = False


@dataclass(frozen=True)
class State:
    """`matches` count towards the table, and `ties` follow it. Entrants go by their index.

    `scores` are (best, worst) from like matches, from which the table's are drawn.
    """

    contenders: Sequence[Contender]
    scoring: Scoring
    matches: Sequence[Sides] = ()
    rounds: Rounds = Rounds()  # noqa: RUF009
    ties: Sequence[Tie] = ()
    scores: Sequence[tuple[int, int]] = ()
    best_of: int = 1


class Odds(NamedTuple):
    """`chances` has a row for each entrant, and a column for each (first, last) of `places`."""

    playouts: int
    places: list[tuple[int, int]]
    chances: Floats


def simulate(state: State) -> Odds:
    """Places below the 32nd come in bands, and those that nobody can take are left out."""
    count = len(state.contenders)
    work = len(state.matches) + len(state.ties) + count * (1 + state.rounds.left)
    playouts = min(max(_MATCHES_AFFORDED // work, _FEWEST_PLAYOUTS), _MOST_PLAYOUTS)
    play = _Playouts(state, playouts)
    for seats in _in_batches(state.matches):
        play.meet(np.broadcast_to(seats, (playouts, *seats.shape)))
    for _ in range(state.rounds.left):
        play.round(state.rounds)
    places = play.bracket() if state.ties else play.order().argsort(axis=1) + 1

    firsts = list(range(1, min(count, _SINGLE_PLACES + 1) + 1))
    while 2 * firsts[-1] - 1 <= count and firsts[-1] > _SINGLE_PLACES:
        firsts.append(2 * firsts[-1] - 1)
    lasts = [*(first - 1 for first in firsts[1:]), count]
    cells = np.searchsorted(lasts, places) + len(firsts) * np.arange(count)
    tallies = np.bincount(cells.ravel(), minlength=count * len(firsts)).reshape(count, -1)
    taken = np.flatnonzero(tallies.any(axis=0))
    return Odds(playouts, [(firsts[i], lasts[i]) for i in taken], tallies[:, taken] / playouts)


def is_clear_lead(best: float, second: float, playouts: int) -> bool:
    """Say whether two chances of winning differ by more than the luck of the play-outs explains."""
    error = math.sqrt((best + second - (best - second) ** 2) / playouts)
    return best - second > _ERRORS_OF_A_CLEAR_LEAD * error


def _in_batches(matches: Sequence[Sides]) -> Iterator[Ints]:
    """Matches of one shape, as arrays by match, side and seat."""
    by_shape = defaultdict(list)
    for sides in matches:
        by_shape[len(sides), len(sides[0])].append(sides)
    for alike in by_shape.values():
        for start in range(0, len(alike), _MATCHES_AT_ONCE):
            yield np.array(alike[start : start + _MATCHES_AT_ONCE])


def _of_the_others(scores: Floats) -> Floats:
    """For each side, the mean score of the rest of its table."""
    return np.asarray((scores.sum(axis=2, keepdims=True) - scores) / max(scores.shape[2] - 1, 1))


class _Playouts:
    def __init__(self, state: State, count: int) -> None:
        def column(name: str) -> Floats:
            return np.tile([float(getattr(each, name)) for each in state.contenders], (count, 1))

        self.state, self.luck = state, np.random.default_rng(0)
        self.rows = np.arange(count)
        ratings = self.luck.normal(column("rating"), column("error"))
        self.strength = np.where(column("has_withdrawn"), _ABSENT, (ratings - AVERAGE) / POINTS)
        self.points, self.won, self.played = column("points"), column("won"), column("played")
        self.scored, self.conceded = column("scored"), column("conceded")
        self.effectiveness, self.byes = column("effectiveness"), column("byes")

    def winners(self, strengths: Floats) -> Ints:
        """The side that wins, where the last axis has the sides' strengths."""
        if strengths.shape[-1] != 2:
            return np.asarray((strengths + self.luck.gumbel(size=strengths.shape)).argmax(axis=-1))
        chance = expit(strengths[..., 1] - strengths[..., 0])
        if (needed := self.state.best_of // 2 + 1) > 1:
            chance = betainc(needed, needed, chance)
        return np.asarray(self.luck.random(chance.shape) < chance, np.int64)

    def scores(self, is_first: NDArray[np.bool_]) -> Floats:
        """Every side's: the best, the worst, and at a larger table any numbers between.

        The few margins known early on must not rule out the others. So after n real matches, once
        in n + 1 times the worst is instead any number below the best.
        """
        known, scoring, size = self.state.scores, self.state.scoring, (*is_first.shape[:2], 1)
        if is_first.shape[2] == 1:
            alone = Side((), 0)
            return np.full(size, float(credit(alone, Result((alone,)), scoring)[0]))
        drawn = self.luck.choice(known or [(scoring.target or 1, 0)], size)
        is_new = self.luck.integers(len(known) + 1, size=size) == 0
        best = drawn[..., 0]
        worst = np.where(is_new, np.floor(best * self.luck.random(size)), drawn[..., 1])
        lots = np.where(is_first, 1, self.luck.random(is_first.shape))
        least = lots.min(axis=2, keepdims=True)
        share = (lots - least) / (1 - least)
        return np.asarray(np.floor(worst + (best - worst) * share))

    def meet(self, seats: Ints) -> None:
        """Play matches, given by play-out, match, side and seat. One side alone has a bye."""
        cells = seats + self.strength.shape[1] * self.rows[:, None, None, None]
        sides = seats.shape[2]
        is_first = self.winners(self.strength.take(cells).mean(axis=3))[..., None] == range(sides)
        scored = self.scores(is_first)
        capped = np.minimum(scored, self.state.scoring.target or np.inf)
        is_draw = (scored[..., :1] == scored[..., -1:]) & (sides == 2)
        win, draw, loss = self.state.scoring.points
        for total, gain in (
            (self.points, np.where(is_draw, draw, np.where(is_first, win, loss))),
            (self.won, is_first & ~is_draw),
            (self.played, np.ones_like(is_first)),
            (self.byes, np.full(is_first.shape, sides == 1)),
            (self.scored, scored),
            (self.conceded, _of_the_others(scored)),
            (self.effectiveness, capped - _of_the_others(capped)),
        ):
            gains = np.broadcast_to(gain[..., None], cells.shape).ravel()
            total += np.bincount(cells.ravel(), gains, total.size).reshape(total.shape)

    def round(self, shape: Rounds) -> None:
        """Those left over have a bye, or a smaller table where all play alone."""
        lots = self.luck.random(self.strength.shape).argsort(axis=1)
        order = self.order() if shape.by_standing else lots
        is_present = self.strength[0] > _ABSENT
        order = order[is_present[order]].reshape(len(order), -1)
        full = order.shape[1] - order.shape[1] % (shape.sides * shape.side_size)
        if full:  # In pairs, first and third play second and fourth.
            tables = order[:, :full].reshape(len(order), -1, shape.side_size, shape.sides)
            self.meet(tables.swapaxes(2, 3))
        if (left := order[:, full:]).size:
            self.meet(left[:, None, :, None] if shape.side_size == 1 else left[:, :, None, None])

    def order(self) -> Ints:
        """The entrants, best first. Lots settle what these keys do not."""
        difference = self.scored - self.conceded
        figures = {
            "points": self.points.round(6),
            "wins": self.won,
            "win-rate": (self.won - self.byes) / np.maximum(self.played - self.byes, 1),
            "difference": difference,
            "effectiveness": self.effectiveness,
            "for": self.scored,
            "against": -self.conceded,
        }
        keys = [-figures[key] for key in self.state.scoring.order if key in figures]
        lots = self.luck.random(difference.shape)
        return np.asarray(np.lexsort([lots, *reversed(keys or [-self.points])]))

    def bracket(self) -> Ints:
        """Everyone's place. Those who go out together share one."""
        # The last column is nobody's, so that an empty side needs no case of its own.
        merit = np.zeros((len(self.rows), self.strength.shape[1] + 1))
        strength = np.pad(self.strength, ((0, 0), (0, 1)), constant_values=2 * _ABSENT)
        came = self._group_places(merit)
        for number, tie in enumerate(self.state.ties):
            sides = np.column_stack([self._arrivals(source, came) for source in tie.sources])
            strengths = strength[self.rows[:, None], sides]
            winner = (
                np.full(len(sides), tie.winner or 0) if tie.is_over else self.winners(strengths)
            )
            if tie.second_chance and not tie.is_over:
                winner &= self.winners(strengths)
            merit[self.rows[:, None], sides] = 2 * tie.depth
            if not tie.is_over or tie.winner is not None:
                came[Source("winner", number)] = sides[self.rows, winner]
                came[Source("loser", number)] = sides[self.rows, 1 - winner]
                merit[self.rows, sides[self.rows, winner]] += 1
        return np.array([np.sort(row).searchsorted(row) + 1 for row in -merit[:, :-1]])

    def _group_places(self, merit: Floats) -> dict[Source, Ints]:
        """Who came where in each group. Those who do not qualify will rank by that."""
        groups = np.array([each.group for each in self.state.contenders])
        came: dict[Source, Ints] = {}
        if not groups.any():
            return came
        order = self.order()
        for group in np.unique(groups).tolist():
            table = order[groups[order] == group].reshape(len(order), -1)
            merit[self.rows[:, None], table] = -np.arange(table.shape[1])
            staying = table[self.strength[0][table] > _ABSENT].reshape(len(order), -1)
            came |= {Source("group", group, place): each for place, each in enumerate(staying.T)}
        return came

    def _arrivals(self, source: Source | None, came: dict[Source, Ints]) -> Ints:
        if source in came:
            return came[source]
        is_named = source is not None and source.kind == "entrant"
        return np.full(len(self.rows), source.number if source and is_named else _NOBODY)
