"""Trying moves in the kernel. Importing this loads Numba."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from engine.bots.search.hidden import Hidden, chosen_plays
from engine.bots.search.kernel import line, search
from engine.bots.search.networks import network_for
from engine.bots.search.reading import beliefs, clues_of, code, tables_after
from engine.bots.search.stakes import Stakes
from engine.moves import Move, Play
from engine.tiles import full_set, pips
from engine.view import View

GUESSES = 200
"""The deals that are weighed for one trial."""
DEALS = 64
"""How many of them are played out."""
READINGS = 8192
"""The size of the cache in which one position's guesses share their readings."""
SOLVED_TILES = 10
"""With no more than this held by two sides, and nothing to draw, a deal is solved."""
PLAYING_ROUNDS, DRAWING_ROUNDS = 32, 16
"""The trials for a move of the bot's own. A hand with drawing has more moves, and longer playouts.
A review judges every seat while somebody waits, so it makes fewer."""


class CompiledTrials:
    """A trial is a batch of guesses, and gives each move's mean."""

    rounds = 8
    errors_to_switch = 1.0

    def __init__(self, view: View, hidden: Hidden, stakes: Stakes, random: Random) -> None:
        rules, history = view.rules, view.history
        self._random, self._tiles = random, view.tiles
        if stakes.scores is not None:
            self.rounds = DRAWING_ROUNDS if rules.draws else PLAYING_ROUNDS
        self._side, self._worth = stakes.side, _worth_table(stakes)
        self._networks, self._beliefs = network_for(rules), beliefs(view)
        self._places = np.array(hidden.places, dtype=np.int64)
        self._tables = tables_after(rules, history[0][0] if history else view.seat, history)
        self._tables["held"][-1, view.seat] = view.tiles
        self._tables["rest"][-1] = hidden.unseen
        self._clues = clues_of(chosen_plays(history, view.lead_is_forced, view.seat))
        self._seen = np.zeros(READINGS, search.READING)

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        """Put the plays in the network's order, and a draw last."""
        plays = [move for move in moves if isinstance(move, Play)]
        codes, ratings = np.array([code(play) for play in plays], np.int64), np.empty(len(plays))
        search.rate(self._networks, self._tables, self._tiles, codes, ratings)
        rating_of = dict[Move, float](zip(plays, ratings.tolist(), strict=True))
        return sorted(moves, key=lambda move: -rating_of.get(move, -np.inf))

    def run(self, moves: Sequence[Move], count: int) -> list[list[float]]:
        dice = self._random.getrandbits
        guesses = np.empty(count * (GUESSES if len(self._clues) else DEALS), search.GUESS)
        deals, stack = np.empty(count * DEALS, line.TABLE), np.empty(SOLVED_TILES, line.TABLE)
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
        totals = worths.reshape(len(moves), count, DEALS).cumsum(axis=2)[:, :, -1]
        return list((totals / DEALS).tolist())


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
