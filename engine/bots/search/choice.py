"""Choosing a move, with the playouts going to those that are still in the running."""

from collections.abc import Sequence
from random import Random

from engine.bots.search.hidden import deduce
from engine.bots.search.stakes import Stakes
from engine.bots.search.trials import Trials, distinct_moves, gain, trials_for
from engine.moves import Move
from engine.view import View

STAGES = 4
BEATEN = 2.5
"""A move is dropped once it is this many standard errors behind."""
FINALISTS = 3
"""Each stage also drops the worse half of the moves, down to this many."""


def best_move(view: View) -> Move:
    """The move that does most for the side's chance of winning the match."""
    moves = distinct_moves(view, view.legal[0])
    if len(moves) == 1 or (hidden := deduce(view)) is None:
        return moves[0]
    stakes = Stakes(view.rules, view.rules.side_of(view.seat), tuple(view.scores))
    trials = trials_for(view, hidden, stakes, Random(view.roll(1 << 30)))
    return race(trials, moves, trials.rounds)


def race(trials: Trials, moves: Sequence[Move], rounds: int) -> Move:
    """The best of `moves`, for about the work of `rounds` trials of three."""
    results: dict[Move, list[float]] = {move: [] for move in trials.shortlist(moves)}
    favourite = best = next(iter(results))
    for _ in range(STAGES):
        running = list(results)
        count = max(FINALISTS * rounds // (STAGES * len(running)), 1)
        for move, worths in zip(running, trials.run(running, count), strict=True):
            results[move] += worths
        best, *behind = sorted(running, key=lambda move: -sum(results[move]))
        for place, move in enumerate(behind, start=2):
            lead, error = gain(results[best], results[move])
            if place > max(len(running) // 2, FINALISTS) or lead >= BEATEN * error:
                del results[move]
        if len(results) == 1:
            break
    if trials.doubt and favourite in results:
        lead, error = gain(results[best], results[favourite])
        if lead <= trials.doubt * error:
            return favourite
    return best
