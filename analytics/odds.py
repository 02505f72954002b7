"""Estimates each entrant's chance of each place, by playing out a tournament many times.

Every play-out first draws everyone's true strength, so uncertain ratings even out the chances.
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

from analytics.cards import Card
from analytics.ratings.matches import Floats, Ints
from analytics.ratings.summary import AVERAGE, POINTS
from analytics.results import MatchResult, Side, Wins
from analytics.scoring import Scoring, Worst, credit, score_sums
from analytics.tiebreaks import TIEBREAKS, Totals

_MOST_PLAYOUTS, _FEWEST_PLAYOUTS = 10_000, 200
_MOST_SIMULATED_MATCHES = 2_000_000
_MATCHES_AT_ONCE = 1_000
_SINGLE_PLACES = 32
_ERRORS_OF_A_CLEAR_LEAD = 4
_NOBODY = -1
_ABSENT = -1e6  # The strength of one who has withdrawn.

MatchSides = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Contender:
    """Describes an entrant as they stand now. `error` is the rating's standard error."""

    rating: float
    error: float
    totals: Totals = Totals()  # noqa: RUF009
    group: int = 0
    has_withdrawn: bool = False


class UnpairedRounds(NamedTuple):
    """Describes rounds not yet paired. Tables are filled in order of standing, or at random."""

    left: int = 0
    sides: int = 2
    side_size: int = 1
    by_standing: bool = True


class Source(NamedTuple):
    """Says who fills a side in a bracket. `number` is an entrant, an earlier tie or a group."""

    kind: Literal["entrant", "winner", "loser", "group"]
    number: int
    place: int = 0


class Tie(NamedTuple):
    """Describes a bracket's match. Entrants rank by the `depth` of their last one, winner first.

    With `second_chance` the first side must be beaten twice.
    """

    sources: tuple[Source | None, Source | None]
    depth: int
    is_over: bool = False
    winner: int | None = None
    second_chance: bool = False


@dataclass(frozen=True)
class State:
    """Holds what is left to play: `matches` for the standings, then `ties` for the bracket.

    Entrants are given by index. `scores` are the (highest, lowest) scores of similar matches, from
    which the scores of the matches to come are drawn.

    With a `card` the entrants are teams, whose ratings give the odds of winning one leg, and
    `scores` are those of legs. `level_legs` is the share of legs that neither team wins.

    `home` is what the first side gains in `matches` and `ties`, in rating points. In rounds that
    are not yet paired, nobody is known to be at home.
    """

    contenders: Sequence[Contender]
    scoring: Scoring
    matches: Sequence[MatchSides] = ()
    rounds: UnpairedRounds = UnpairedRounds()  # noqa: RUF009
    ties: Sequence[Tie] = ()
    scores: Sequence[tuple[int, int]] = ()
    best_of: int = 1
    wins: Wins = Wins.HIGHEST
    card: Card | None = None
    level_legs: float = 0
    home: float = 0


class Odds(NamedTuple):
    """Holds `chances`, with a row for each entrant and a column for each range of `places`."""

    playouts: int
    places: list[tuple[int, int]]
    chances: Floats


def simulate(state: State) -> Odds:
    """Estimate the chances. Places after 32 come in ranges, and impossible places are left out."""
    count = len(state.contenders)
    work = len(state.matches) + len(state.ties) + count * (1 + state.rounds.left)
    if state.card and state.card.score == "points":
        work *= len(state.card.legs)
    playouts = min(max(_MOST_SIMULATED_MATCHES // work, _FEWEST_PLAYOUTS), _MOST_PLAYOUTS)
    play = _Playouts(state, playouts)
    for seats in _in_batches(state.matches):
        play.meet(np.broadcast_to(seats, (playouts, *seats.shape)), state.home)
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


def _in_batches(matches: Sequence[MatchSides]) -> Iterator[Ints]:
    """Yield matches of the same shape together, as arrays by match, side and seat."""
    by_shape = defaultdict(list)
    for sides in matches:
        by_shape[len(sides), len(sides[0])].append(sides)
    for alike in by_shape.values():
        for start in range(0, len(alike), _MATCHES_AT_ONCE):
            yield np.array(alike[start : start + _MATCHES_AT_ONCE])


def _of_the_others(scores: Floats) -> Floats:
    """Return, for each side, the mean score of the other sides in its match."""
    return np.asarray((scores.sum(axis=2, keepdims=True) - scores) / max(scores.shape[2] - 1, 1))


class _Playouts:
    def __init__(self, state: State, count: int) -> None:
        def column(name: str) -> Floats:
            return np.tile([float(getattr(each, name)) for each in state.contenders], (count, 1))

        self.state, self.rng = state, np.random.default_rng(0)
        self.rows = np.arange(count)
        ratings = self.rng.normal(column("rating"), column("error"))
        self.strength = np.where(column("has_withdrawn"), _ABSENT, (ratings - AVERAGE) / POINTS)
        now = np.array([each.totals for each in state.contenders], float)
        self.totals = Totals._make(np.tile(sums, (count, 1)) for sums in now.T)
        # Until a match has been played, the worst score is taken from those that may come.
        totals = self.totals
        worst = totals.worst_scored if state.wins is Wins.LOWEST else totals.worst_conceded
        highest = max((high for high, _low in state.scores), default=state.scoring.target or 1)
        worst[:] = worst.max() or highest

    def winners(self, strengths: Floats) -> Ints:
        """Draw the side that wins each match. The last axis has the sides' strengths."""
        if strengths.shape[-1] != 2:
            return np.asarray((strengths + self.rng.gumbel(size=strengths.shape)).argmax(axis=-1))
        chance = expit(strengths[..., 1] - strengths[..., 0])
        games = len(self.state.card.legs) if self.state.card else self.state.best_of
        if (needed := games // 2 + 1) > 1:
            chance = betainc(needed, needed, chance)
        return np.asarray(self.rng.random(chance.shape) < chance, np.int64)

    def scores(self, is_first: NDArray[np.bool_]) -> Floats:
        """Draw every side's score. With over two sides, the others lie between best and worst.

        The few margins known early on must not rule out the others. So after n real matches, once
        in n + 1 times the lowest score is instead any number below the highest.
        """
        known, scoring, size = self.state.scores, self.state.scoring, (*is_first.shape[:2], 1)
        drawn = self.rng.choice(known or [(scoring.target or 1, 0)], size)
        is_new = self.rng.integers(len(known) + 1, size=size) == 0
        high = drawn[..., 0]
        low = np.where(is_new, np.floor(high * self.rng.random(size)), drawn[..., 1])
        draws = np.where(is_first, 1, self.rng.random(is_first.shape))
        least = draws.min(axis=2, keepdims=True)
        share = (draws - least) / (1 - least)
        best, worst = (high, low) if self.state.wins is Wins.HIGHEST else (low, high)
        return np.asarray(np.floor(worst + (best - worst) * share))

    def meet(self, seats: Ints, home: float = 0) -> None:
        """Play matches, given by play-out, match, side and seat. One side alone has a bye."""
        cells = seats + self.strength.shape[1] * self.rows[:, None, None, None]
        sides = seats.shape[2]
        strengths, card = self.strength.take(cells).mean(axis=3), self.state.card
        strengths[..., 0] += home / POINTS
        if card:
            is_first, scored, conceded, bonus = self.fixtures(strengths, card)
        else:
            is_first, bonus = self.winners(strengths)[..., None] == range(sides), np.zeros(1)
            if sides == 1:
                bye = MatchResult((Side((), 0),), wins=self.state.wins)
                ours, theirs, _lead = credit(bye.sides[0], bye, self.state.scoring, Worst())
                scored, conceded = (np.full(is_first.shape, float(each)) for each in (ours, theirs))
            else:
                scored = self.scores(is_first)
                conceded = _of_the_others(scored)
        target = self.state.scoring.target or np.inf
        capped = np.minimum(scored, target)
        is_draw = (scored[..., :1] == scored[..., -1:]) & (sides == 2)
        win, draw, loss = self.state.scoring.points
        is_bye = np.array(sides == 1)
        is_unopposed = is_bye & (bool(card) or not conceded.any())
        counts = is_first & ~is_draw, is_draw, ~is_first & ~is_draw, is_bye, is_unopposed
        has_one_rival = card or sides == 1
        capped_lead = capped - (
            np.minimum(conceded, target) if has_one_rival else _of_the_others(capped)
        )
        sums = score_sums(self.state.wins, scored, conceded, capped_lead)
        points = np.where(is_draw, draw, np.where(is_first, win, loss)) + bonus
        for total, gain in zip(self.totals, (*counts, *sums, points), strict=False):
            if not gain.any():
                continue
            gains = np.broadcast_to(gain[..., None], cells.shape).ravel()
            total += np.bincount(cells.ravel(), gains, total.size).reshape(total.shape)

    def fixtures(
        self, strengths: Floats, card: Card
    ) -> tuple[NDArray[np.bool_], Floats, Floats, Floats]:
        """Play teams' legs. Return who won, the scores for and against, and the card's points."""
        wins, ones = self.state.wins, np.ones(strengths.shape)
        if strengths.shape[2] == 1:
            (bye,) = card.in_the_table(MatchResult((Side((), 0),), wins=wins), []).sides
            ours, theirs = bye.awarded or (0, 0)
            return ones > 0, ones * ours, ones * theirs, ones * float(bye.bonus)
        chance = expit(strengths[..., 0] - strengths[..., 1])
        if card.score == "legs":
            decided = self.rng.binomial(len(card.legs), 1 - self.state.level_legs, chance.shape)
            home = self.rng.binomial(decided, chance)
            scored = legs = np.stack([home, decided - home], axis=2).astype(float)
        else:
            scored, legs = np.zeros(ones.shape), np.zeros(ones.shape)
            for _leg in card.legs:
                is_home = self.rng.random(chance.shape) < chance
                leg = self.scores(np.stack([is_home, ~is_home], axis=2))
                scored += leg
                legs += wins.merit(leg - leg[..., ::-1]) > 0
        conceded = scored[..., ::-1]
        lead, bonus = wins.merit(scored - conceded), card.leg_points * legs
        if close := card.losing_bonus:
            bonus = bonus + np.where((lead < 0) & (-lead <= close.within), close.points, 0)
        return lead > 0, scored, conceded, bonus

    def round(self, shape: UnpairedRounds) -> None:
        """Play a round. Those left over get a bye or, if all play alone, a smaller table."""
        draws = self.rng.random(self.strength.shape).argsort(axis=1)
        order = self.order() if shape.by_standing else draws
        is_present = self.strength[0] > _ABSENT
        order = order[is_present[order]].reshape(len(order), -1)
        full = order.shape[1] - order.shape[1] % (shape.sides * shape.side_size)
        if full:  # In pairs, first and third play second and fourth.
            tables = order[:, :full].reshape(len(order), -1, shape.side_size, shape.sides)
            self.meet(tables.swapaxes(2, 3))
        if (left := order[:, full:]).size:
            self.meet(left[:, None, :, None] if shape.side_size == 1 else left[:, :, None, None])

    def order(self) -> Ints:
        """Rank the entrants by the keys that add up, best first, and break other ties at random."""
        totals = self.totals._replace(points=self.totals.points.round(6))
        tiebreaks = [TIEBREAKS[key] for key in self.state.scoring.order]
        keys = [-each.merit(totals) for each in tiebreaks if each.adds_up] or [-totals.points]
        return np.asarray(np.lexsort([self.rng.random(self.strength.shape), *reversed(keys)]))

    def bracket(self) -> Ints:
        """Play the bracket and return everyone's place. Those who go out together share one."""
        # The last column is nobody's, so that an empty side needs no case of its own.
        merit = np.zeros((len(self.rows), self.strength.shape[1] + 1))
        strength = np.pad(self.strength, ((0, 0), (0, 1)), constant_values=2 * _ABSENT)
        filled_by = self._group_places(merit)
        for number, tie in enumerate(self.state.ties):
            sides = np.column_stack([self._arrivals(source, filled_by) for source in tie.sources])
            strengths = strength[self.rows[:, None], sides]
            strengths[:, 0] += self.state.home / POINTS
            winner = (
                np.full(len(sides), tie.winner or 0) if tie.is_over else self.winners(strengths)
            )
            if tie.second_chance and not tie.is_over:
                winner &= self.winners(strengths)
            merit[self.rows[:, None], sides] = 2 * tie.depth
            if not tie.is_over or tie.winner is not None:
                filled_by[Source("winner", number)] = sides[self.rows, winner]
                filled_by[Source("loser", number)] = sides[self.rows, 1 - winner]
                merit[self.rows, sides[self.rows, winner]] += 1
        return np.array([np.sort(row).searchsorted(row) + 1 for row in -merit[:, :-1]])

    def _group_places(self, merit: Floats) -> dict[Source, Ints]:
        """Find who took each place in each group. Those who do not qualify rank by that place."""
        groups = np.array([each.group for each in self.state.contenders])
        filled_by: dict[Source, Ints] = {}
        if not groups.any():
            return filled_by
        order = self.order()
        for group in np.unique(groups).tolist():
            table = order[groups[order] == group].reshape(len(order), -1)
            merit[self.rows[:, None], table] = -np.arange(table.shape[1])
            staying = table[self.strength[0][table] > _ABSENT].reshape(len(order), -1)
            filled_by |= {
                Source("group", group, place): each for place, each in enumerate(staying.T)
            }
        return filled_by

    def _arrivals(self, source: Source | None, filled_by: dict[Source, Ints]) -> Ints:
        if source in filled_by:
            return filled_by[source]
        is_named = source is not None and source.kind == "entrant"
        return np.full(len(self.rows), source.number if source and is_named else _NOBODY)
