"""Choosing a move, with the playouts going to those that are still in the running."""

from collections.abc import Sequence
from random import Random

from engine.bots.search.hidden import deduce
from engine.bots.search.stakes import Stakes
from engine.bots.search.trials import Trials, distinct_moves, gain, trials_for
from engine.bots.tidy import tidy
from engine.moves import Move
from engine.view import View

STAGES = 4
BEATEN = 2.5
"""A move is dropped once it is this many standard errors behind."""
DOUBT = 0.5
"""The standard errors by which a move must beat the favourite."""


def search(view: View) -> Move:
    """The move that does most for the side's chance of winning the match."""
    moves = distinct_moves(view, tidy(view))
    if len(moves) == 1 or (hidden := deduce(view)) is None:
        return moves[0]
    stakes = Stakes(view.rules, view.rules.side_of(view.seat), tuple(view.scores))
    trials = trials_for(view, hidden, stakes, Random(view.roll(1 << 30)))
    return race(trials, moves, trials.rounds)


def race(trials: Trials, moves: Sequence[Move], rounds: int) -> Move:
    """The best of `moves`, of which the first is the favourite."""
    results: dict[Move, list[float]] = {move: [] for move in moves}
    favourite = moves[0]
    for stage in range(STAGES):
        running = list(results)
        for _ in range(max(3 * rounds // (STAGES * len(running)), 1)):
            for move, worth in zip(running, trials.run(running) or (), strict=False):
                results[move].append(worth)
        running.sort(key=lambda move: -sum(results[move]))
        for place, move in enumerate(running[1:], start=2):
            lead, error = gain(results[running[0]], results[move])
            crowded = place > max(len(running) // 2, 3) and move is not favourite
            if crowded or (stage and lead > BEATEN * error):
                del results[move]
        if len(results) == 1:
            break
    best = running[0]
    if favourite in results:
        lead, error = gain(results[best], results[favourite])
        if lead <= DOUBT * error:
            return favourite
    return best
