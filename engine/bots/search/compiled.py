"""Trying moves in the kernel. Importing this loads Numba."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

import numpy as np

from engine.bots.search.hidden import Hidden, chosen_plays
from engine.bots.search.kernel import line, search
from engine.bots.search.stakes import Stakes
from engine.match_rules import Rules
from engine.moves import PASS, Move, Play
from engine.tiles import full_set, pips
from engine.view import View

GUESSES = 160
"""The deals that are weighed for one trial."""
DEALS = 64
"""How many of them are played out."""
SOLVED_TILES = 10
"""With no more than this held by two sides, and nothing to draw, a deal is solved."""
LARGE_SET_EFFORT = 4
"""How many times the trials the bot needs with the double-nine set, whose counts vary more."""
_COUNTS = {"opponents": line.OPPONENTS, "all": line.ALL, "net": line.NET}


class CompiledTrials:
    """A trial is a batch of guesses, and gives each move's mean."""

    rounds = 11
    errors_to_switch = 0.0

    def __init__(self, view: View, hidden: Hidden, stakes: Stakes, random: Random) -> None:
        history = view.history
        self._random = random
        if view.rules.set == 9 and not view.rules.draws and stakes.scores is not None:
            self.rounds *= LARGE_SET_EFFORT
        self._side, self._worth = stakes.side, _worth_table(stakes)
        self._places = np.array(hidden.places, dtype=np.int64)
        self._tables = np.zeros(len(history) + 1, line.TABLE)
        self._tables[0] = empty_table(view.rules, history[0][0] if history else view.seat)
        search.replay(self._tables, np.array([code(move) for _, move in history], dtype=np.int64))
        self._tables["held"][-1, view.seat] = view.tiles
        self._tables["rest"][-1] = hidden.unseen
        clues = [(index, code(play), laid) for index, play, laid in chosen_plays(view)]
        self._clues = np.array(clues, dtype=np.int64).reshape(-1, 3)
        self._deals = np.empty(GUESSES if len(self._clues) else DEALS, line.TABLE)
        self._stack = np.empty(SOLVED_TILES, line.TABLE)

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        return list(moves)

    def run(self, moves: Sequence[Move], count: int) -> list[list[float]]:
        deals, dice = self._deals, self._random.getrandbits
        codes = np.array([code(move) for move in moves], dtype=np.int64)
        reach, chosen = np.empty(len(deals)), np.empty(DEALS, np.int64)
        totals, made = np.zeros((count, len(moves))), 0
        for _ in range(count):
            if search.sample(
                self._tables, self._clues, self._places, deals, reach, chosen, dice(63)
            ):
                search.try_moves(
                    deals,
                    chosen,
                    codes,
                    self._side,
                    self._worth,
                    self._stack,
                    totals[made],
                    dice(63),
                )
                made += 1
        return list((totals[:made].T / DEALS).tolist())


def empty_table(rules: Rules, leader: int) -> line.KernelHand:
    table = np.zeros(1, line.TABLE)[0]
    table["players"], table["sides"] = rules.players, len(rules.sides)
    table["count"] = _COUNTS[rules.settings["count"]]
    table["by_player"] = rules.settings.get("block-winner") == "player"
    table["stop_at_reserve"] = rules.stop_at_reserve
    table["turn"], table["ends"] = leader, line.NO_ENDS
    table["draws"], table["unlaid"] = rules.draws, full_set(rules.set)
    table["fitting"] = table["unlaid"]
    return table


@cache
def code(move: Move) -> int:
    """Encode a move for `line.decode`."""
    if isinstance(move, Play):
        return 2 * move.tile.index + (1 if move.near < move.far else 0)
    return 2 * (line.PASS if move is PASS else line.DRAW)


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
