"""Trying moves in the kernel. Importing this loads Numba."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from engine.bots.search import kernel
from engine.bots.search.hidden import Hidden
from engine.bots.search.stakes import Stakes
from engine.moves import PASS, Move, Play
from engine.rules import Rules
from engine.tiles import full_set, pips
from engine.view import View

GUESSES = 160
"""The deals that are weighed for one trial."""
DEALS = 64
"""How many of them are played out."""
SOLVED_TILES = 10
"""With no more than this held by two sides, and nothing to draw, a deal is solved."""
_COUNTS = {"opponents": kernel.OPPONENTS, "all": kernel.ALL, "net": kernel.NET}


class CompiledTrials:
    """A trial is a batch of guesses, and gives each move's mean."""

    rounds = 11
    doubt = 0.0

    def __init__(self, view: View, hidden: Hidden, stakes: Stakes, random: Random) -> None:
        history = view.history
        self._random = random
        self._side, self._worth = stakes.side, _worth_table(stakes)
        self._places = np.array(hidden.places, dtype=np.int64)
        self._tables = np.zeros(len(history) + 1, kernel.TABLE)
        self._tables[0] = empty_table(view.rules, history[0][0] if history else view.seat)
        kernel.replay(self._tables, np.array([code(move) for _, move in history], dtype=np.int64))
        self._tables["held"][-1, view.seat] = view.tiles
        self._tables["rest"][-1] = hidden.unseen
        self._clues = np.array(self._find_clues(view), dtype=np.int64).reshape(-1, 3)
        self._deals = np.empty(GUESSES if len(self._clues) else DEALS, kernel.TABLE)
        self._stack = np.empty(SOLVED_TILES, kernel.TABLE)

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        return list(moves)

    def run(self, moves: Sequence[Move]) -> list[float] | None:
        deals, odds, random = self._deals, np.empty(len(self._deals)), self._random
        kernel.sample(self._tables, self._clues, self._places, deals, odds, random.getrandbits(63))
        reach = odds.cumsum()
        if not reach[-1]:
            return None
        # Evenly spaced marks choose each deal in proportion to its odds, with the least noise.
        marks = (np.arange(DEALS) + 1 - random.random()) * (reach[-1] / (DEALS + 1e-6))
        chosen, totals = deals.take(reach.searchsorted(marks)), np.zeros(len(moves))
        codes = np.array([code(move) for move in moves], dtype=np.int64)
        kernel.try_moves(
            chosen, codes, self._side, self._worth, self._stack, totals, random.getrandbits(63)
        )
        return [total / DEALS for total in totals.tolist()]

    def _find_clues(self, view: View) -> list[tuple[int, int, int]]:
        """The others' free plays since they last drew: before that, a guess says too little."""
        alike = (self._tables["left"] == self._tables["right"]).tolist()
        clues, laid, silent = [], [0] * view.rules.players, {view.seat}
        for index, (seat, move) in reversed(list(enumerate(view.history))):
            if not isinstance(move, Play):
                if move is not PASS:
                    silent.add(seat)
            elif seat not in silent and (index or not view.lead_is_forced):
                laid[seat] |= move.tile.bit
                clues.append((index, code(move) & ~alike[index], laid[seat]))
        return clues


def empty_table(rules: Rules, leader: int) -> kernel.Table:
    table = np.zeros(1, kernel.TABLE)[0]
    table["players"], table["sides"] = rules.players, len(rules.sides)
    table["count"], table["stop_at_reserve"] = _COUNTS[rules.count], rules.at_reserve == "stop"
    table["turn"], table["left"], table["right"] = leader, kernel.NO_END, kernel.NO_END
    table["draws"], table["unlaid"] = max(rules.boneyard - rules.reserve, 0), full_set(rules.set)
    return table


def code(move: Move) -> int:
    if isinstance(move, Play):
        on_right = move.end == "R" if move.end else move.near < move.far
        return 2 * (move.tile.bit.bit_length() - 1) + on_right
    return kernel.PASS if move is PASS else kernel.DRAW


@lru_cache(maxsize=16)
def _worth_table(stakes: Stakes) -> kernel.Array:
    """By the side that wins the hand, and its points."""
    sides, most = range(len(stakes.rules.sides)), pips(full_set(stakes.rules.set))
    return np.array(
        [
            [
                stakes.worth([points * (side == winner) for side in sides])
                for points in range(most + 1)
            ]
            for winner in sides
        ]
    )
