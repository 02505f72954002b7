"""Choosing a move. Moves that fall behind are dropped, so the others get more playouts."""

import time
from collections.abc import Sequence
from math import inf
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


def best_move(view: View, seconds: float = inf) -> Move:
    """Choose the move that does most for the side's chance of winning the match.

    Once it has used `seconds` of processor time, it starts no further stage.
    """
    moves = distinct_moves(view, view.legal[0])
    if len(moves) == 1 or (hidden := deduce(view)) is None:
        return moves[0]
    stakes = Stakes(view.rules, view.rules.side_of(view.seat), tuple(view.scores))
    trials = trials_for(view, hidden, stakes, Random(view.pick(range(1 << 30))))
    return race(trials, moves, trials.rounds, seconds)


def race(trials: Trials, moves: Sequence[Move], rounds: int, seconds: float = inf) -> Move:
    """Find the best of `moves`, with about as much work as `rounds` trials of three moves."""
    stop_at = time.thread_time() + seconds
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
        if len(results) == 1 or time.thread_time() > stop_at:
            break
    if trials.errors_to_switch and favourite in results:
        lead, error = gain(results[best], results[favourite])
        if lead <= trials.errors_to_switch * error:
            return favourite
    return best
