"""Trying moves in the kernel. Importing this loads Numba."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from engine.bots.search.hidden import Hidden, chosen_plays
from engine.bots.search.kernel import line, search
from engine.bots.search.networks import network_for
from engine.bots.search.reading import beliefs, clues_of, code, tables_after
from engine.bots.search.stakes import Stakes
from engine.moves import Move, Play
from engine.tiles import full_set, pips
from engine.view import View

SOLVED_TILES = 10
"""With no more than this held by two sides, and nothing to draw, a deal is solved."""


class Effort(NamedTuple):
    rounds: int
    guesses: int
    """The deals that are weighed for one trial."""
    deals: int
    """How many of them are played out."""


PLAYING = Effort(rounds=32, guesses=200, deals=64)
DRAWING = Effort(rounds=16, guesses=200, deals=64)
"""A hand with drawing has more moves to choose, and longer playouts."""
REVIEWING = Effort(rounds=11, guesses=60, deals=24)
"""A review judges every seat, while somebody waits."""


class CompiledTrials:
    """A trial is a batch of guesses, and gives each move's mean."""

    errors_to_switch = 1.0

    def __init__(self, view: View, hidden: Hidden, stakes: Stakes, random: Random) -> None:
        rules, history = view.rules, view.history
        self._random, self._tiles = random, view.tiles
        self._effort = REVIEWING if stakes.scores is None else DRAWING if rules.draws else PLAYING
        self.rounds = self._effort.rounds
        self._side, self._worth = stakes.side, _worth_table(stakes)
        self._networks, self._beliefs = network_for(rules), beliefs(view)
        self._places = np.array(hidden.places, dtype=np.int64)
        self._tables = tables_after(rules, history[0][0] if history else view.seat, history)
        self._tables["held"][-1, view.seat] = view.tiles
        self._tables["rest"][-1] = hidden.unseen
        self._clues = clues_of(chosen_plays(history, view.lead_is_forced, view.seat))
        self._seen = np.zeros(self.rounds * self._effort.guesses, search.READING)

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        """Put the plays in the network's order, and a draw last."""
        plays = [move for move in moves if isinstance(move, Play)]
        codes, ratings = np.array([code(play) for play in plays], np.int64), np.empty(len(plays))
        search.rate(self._networks, self._tables, self._tiles, codes, ratings)
        rating_of = dict[Move, float](zip(plays, ratings.tolist(), strict=True))
        return sorted(moves, key=lambda move: -rating_of.get(move, -np.inf))

    def run(self, moves: Sequence[Move], count: int) -> list[list[float]]:
        dice, batch = self._random.getrandbits, self._effort.deals
        weighed = self._effort.guesses if len(self._clues) else batch
        guesses = np.empty(count * weighed, search.GUESS)
        deals, stack = np.empty(count * batch, line.TABLE), np.empty(SOLVED_TILES, line.TABLE)
        # The trials are weighed together, since a few guesses often have most of the weight.
        known = self._networks, self._tables, self._clues, self._places, self._beliefs
        if not search.sample(*known, self._seen, guesses, deals, dice(63)):
            return [[] for _ in moves]
        codes = np.array([code(move) for move in moves], dtype=np.int64)
        worths = np.empty((len(moves), len(deals)))
        search.try_moves(
            self._networks, deals, codes, self._side, self._worth, stack, worths, dice(63)
        )
        # A running sum adds in one order on every processor.
        totals = worths.reshape(len(moves), count, batch).cumsum(axis=2)[:, :, -1]
        return list((totals / batch).tolist())


@lru_cache(maxsize=16)
def _worth_table(stakes: Stakes) -> search.Array:
    """Make a table of worths, by the side that wins the hand and by its points."""
    sides, most = range(len(stakes.rules.sides)), pips(full_set(stakes.rules.set))
    return np.array(
        [
            [
                stakes.worth([points if side == winner else 0 for side in sides])
                for points in range(most + 1)
            ]
            for winner in sides
        ]
    )
