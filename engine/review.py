"""What each decision of a match cost, against the best move that the search finds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.bots.search.choice import race
from engine.bots.search.hidden import deduce
from engine.bots.search.stakes import Stakes
from engine.bots.search.trials import Trials, distinct_moves, gain, trials_for
from engine.hand import Hand
from engine.match import RefereedMatch
from engine.moves import DRAW, Draw, Move
from engine.tiles import UNSEEN
from engine.view import View

MAX_DECISIONS = 1000
"""A review stops after this many."""
FULL_EFFORT_DECISIONS = 200
"""A match with more decisions gets no more work in total."""
LEAST_TRIALS = 6
MISTAKE_ERRORS = 3.0
"""A mistake's cost is at least this many standard errors above zero."""


@dataclass(frozen=True)
class Decision:
    hand: int
    """An index into the match's hands."""
    move: int
    """An index into that hand's history."""
    seat: int
    played: Move
    best: Move
    cost: float
    """The points that `played` is expected to lose against `best`."""
    is_mistake: bool
    expected: float
    """Side 0's margin in this hand (see `Game.margin`), as `seat` could expect it."""


@dataclass(frozen=True)
class MatchReview:
    decisions: list[Decision]
    loss_per_decision: list[float | None]
    """For each seat, or None if it had no decision."""
    is_complete: bool
    """False if the match has decisions beyond `MAX_DECISIONS`."""


def review(match: RefereedMatch, checkpoint: Callable[[], None] | None = None) -> MatchReview:
    """Judge every real choice by what its player could know. The result is always the same.

    `checkpoint` is called before each choice, and may raise to give the review up.
    """
    reviewer, decisions = Reviewer(match), []
    losses: list[list[float]] = [[] for _ in range(match.rules.players)]
    for index in range(reviewer.count):
        if checkpoint:
            checkpoint()
        if judged := reviewer.judge(index):
            decisions.append(judged.decision)
            losses[judged.decision.seat].append(judged.loss)
    return MatchReview(decisions, list(map(average_loss, losses)), reviewer.is_complete)


def average_loss(losses: Sequence[float]) -> float | None:
    return max(fmean(losses), 0.0) if losses else None


class Judged(NamedTuple):
    decision: Decision
    loss: float
    """An unbiased estimate of the decision's cost, which may be negative."""
    played: Move
    """As in `decision`, but a draw does not name its tile."""
    rival: Move
    """The move that the search chose, even if it then measured no better than `played`."""


class Reviewer:
    """Judges a match's choices one by one. No verdict depends on which were judged before it."""

    def __init__(self, match: RefereedMatch) -> None:
        self._choices = list(islice(_choices(match), MAX_DECISIONS + 1))
        self._effort = 2 * min(FULL_EFFORT_DECISIONS / max(len(self._choices), 1), 1)
        self.count = min(len(self._choices), MAX_DECISIONS)
        self.is_complete = len(self._choices) <= MAX_DECISIONS

    def judge(self, index: int) -> Judged | None:
        """Return None if no deal fits what the player saw, as in a partial record."""
        return _judge(self._choices[index], self._effort)

    def position(self, index: int) -> Hand:
        return self._choices[index].position

    def move_of(self, index: int, choose: Callable[[View], Move]) -> Move:
        """Ask a bot for its move, as one of the choice's moves that differ in effect."""
        choice = self._choices[index]
        seed = _random_for(choice, "bot").getrandbits(30)
        return choice.standing_for(choose(_view_of(choice.position, seed)))

    def loss_of_every_move(self, index: int, judged: Judged) -> dict[Move, float]:
        """Measure each legal move against the one that the search chose."""
        choice = self._choices[index]
        losses = self.losses(index, judged, choice.moves)
        return {move: losses[choice.standing_for(move)] for move in choice.view.legal}

    def losses(self, index: int, judged: Judged, moves: Iterable[Move]) -> dict[Move, float]:
        """Measure other moves as the one played was measured, and give its loss too."""
        choice, losses = self._choices[index], {judged.played: judged.loss, judged.rival: 0.0}
        others = [move for move in dict.fromkeys(moves) if move not in losses]
        if others:
            view, hidden = choice.view, deduce(choice.view)
            assert hidden, "the choice was judged"
            trials = trials_for(view, hidden, _stakes(view), _random_for(choice, "others"))
            best, *results = trials.run([judged.rival, *others], _rounds(trials, self._effort))
            losses |= {move: gain(best, its)[0] for move, its in zip(others, results, strict=True)}
        return losses


@dataclass(frozen=True)
class _Choice:
    hand: int
    position: Hand
    played: Move
    view: View
    moves: list[Move]
    """The one played comes first, but a draw does not name its tile."""

    def standing_for(self, move: Move) -> Move:
        """Find the one of `moves` that has this move's effect."""
        return next(each for each in self.moves if have_one_effect(self.position, each, move))


def have_one_effect(position: Hand, one: Move, other: Move) -> bool:
    """Say whether two moves have the same effect. If so, the same other moves differ from each."""
    view = _view_of(position, 0)
    return distinct_moves(view, one)[1:] == distinct_moves(view, other)[1:]


def _choices(match: RefereedMatch) -> Iterator[_Choice]:
    for number, hand in enumerate(match.hands):
        for position, (seat, played) in zip(hand.positions(), hand.history, strict=False):
            if len(position.legal) < 2 or position.held[seat] & UNSEEN:
                continue
            view = _view_of(position, 0)
            moves = distinct_moves(view, DRAW if isinstance(played, Draw) else played)
            if len(moves) > 1:
                yield _Choice(number, position, played, view, moves)


def _view_of(position: Hand, random_seed: int) -> View:
    so_far = RefereedMatch(position.rules)
    so_far.hands.append(position)
    return View(so_far, position.turn, random_seed)


def _random_for(choice: _Choice, purpose: str) -> Random:
    """Seed by the tiles held too, or the same move of every match would have the same dice."""
    return Random(f"{purpose} {choice.hand} {len(choice.position.history)} {choice.view.tiles}")


def _rounds(trials: Trials, effort: float) -> int:
    return max(round(effort * trials.rounds), LEAST_TRIALS)


def _stakes(view: View) -> Stakes:
    """Judge by points, unless a move may end the match: a win is then worth more than a score."""
    rules, scores = view.rules, tuple(view.scores)
    in_reach = rules.target - max(scores) <= rules.variant.hints.usual_score(rules)
    return Stakes(
        rules, rules.side_of(view.seat), scores if rules.scores_moves and in_reach else None
    )


def _judge(choice: _Choice, effort: float) -> Judged | None:
    view, played, index = choice.view, choice.moves[0], len(choice.position.history)
    if (hidden := deduce(view)) is None:
        return None
    rules, random = view.rules, Random(f"{choice.hand} {index}")
    own, first = _stakes(view), Stakes(rules, 0)
    trials = trials_for(view, hidden, own, random)
    rounds = _rounds(trials, effort)
    best = race(trials, choice.moves, rounds)
    # The winner of a race owes part of its lead to luck, so the cost is measured with new trials.
    loss = error = 0.0
    if best is not played:
        loss, error = gain(*trials.run([best, played], rounds))
    [outlook] = trials_for(view, hidden, first, random).run([played], rounds // 2)
    decision = Decision(
        hand=choice.hand,
        move=index,
        seat=view.seat,
        played=choice.played,
        best=best if loss > 0 else choice.played,
        cost=max(loss, 0.0),
        is_mistake=loss > MISTAKE_ERRORS * error and loss >= rules.variant.hints.least_mistake,
        expected=first.worth(choice.position.points) + fmean(outlook or [0.0]),
    )
    return Judged(decision, loss, played, best)
