"""Trying moves in the general kernel. Importing this loads Numba."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from random import Random

import numpy as np

from engine.bots.search.hidden import Hidden, chosen_plays
from engine.bots.search.kernel.general import layout, scoring, search
from engine.bots.search.stakes import POINTS_SHARE, Stakes
from engine.kernel_rules import LARGEST_SET, KernelRules
from engine.match_rules import SEATS, Rules
from engine.moves import PASS, STOP, Move, Play
from engine.view import View

EFFORT = 400
"""The deals in a trial, times the length of each in tiles."""
SOLVED_TILES = 7
"""With no more than this held by two sides, and nothing to draw, a deal is solved."""
LINE_NOISE, TRAIN_NOISE, REVIEW_TRAIN_NOISE = 60, 500, 2000
"""How loosely playouts follow the rules of thumb. With trains few tiles are hidden, so strict ones
all repeat one line of play. A review would charge each move with the luck of that line."""
_SPINNERS = {"none": 0, "first": 1, "all": LARGEST_SET + 1}


class GeneralTrials:
    """A trial is a batch of guesses, and gives each move's mean."""

    rounds = 16
    errors_to_switch = 0.0

    def __init__(self, view: View, hidden: Hidden, stakes: Stakes, random: Random) -> None:
        rules, history, game = view.rules, view.history, view.kernel_rules
        assert game, "trials_for asks only for a game that has them"
        self._random, self._trains = random, game.trains
        self._prizes, self._aims = prizes_of(rules, game), aims_of(stakes, view.scores)
        self._tables = np.zeros(len(history) + 1, layout.TABLE)
        self._tables[0] = empty_table(rules, game, history[0][0] if history else view.seat)
        self._tables["scores"][0] = self._aims["start"][0]
        train_noise = REVIEW_TRAIN_NOISE if stakes.scores is None else TRAIN_NOISE
        self._tables["noise"][0] = train_noise if game.trains else LINE_NOISE
        search.replay(self._tables, self._codes([move for _, move in history]))
        self._tables["held"][-1, view.seat] = view.tiles

        tiles = hidden.arrange(random)
        assert tiles is not None, "deduce gives only what some deal fits"
        spare = [(search.NOBODY, hidden.unseen)] * (len(tiles) - len(hidden.places))
        places = [(*at, tile) for at, tile in zip([*hidden.places, *spare], tiles, strict=True)]
        self._places = np.array(places, np.int64).reshape(-1, 3)
        # The rules of thumb for trains look at other hands, so they cannot explain a play.
        plays = [] if game.trains else chosen_plays(history, view.lead_is_forced, view.seat)
        clues = [(index, code(play, False), laid) for index, play, laid in plays if index]
        self._clues = np.array(clues, np.int64).reshape(-1, 3)

        held = view.tiles.bit_count() + len(hidden.places)
        draws = int(self._tables["draws"][-1])
        self._batch = max(EFFORT // (held + draws // 2 + 5), 1)
        is_solved = len(rules.sides) == 2 and not draws and held <= SOLVED_TILES
        # Each tile can be followed by a stop, and by a pass from every seat.
        self._stack = np.empty((held + 1) * (rules.players + 2) if is_solved else 1, layout.TABLE)

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        return list(moves)

    def run(self, moves: Sequence[Move], count: int) -> list[list[float]]:
        size, dice = count * self._batch, self._random.getrandbits
        deals, worths = np.empty(size + 1, layout.TABLE), np.empty((len(moves), size))
        search.sample(self._tables, self._clues, self._places, deals, dice(63))
        search.try_moves(
            deals[:size],
            self._codes(moves),
            self._prizes,
            self._aims,
            self._stack,
            worths,
            dice(63),
        )
        # A running sum adds in one order on every processor.
        totals = worths.reshape(len(moves), count, self._batch).cumsum(axis=2)[:, :, -1]
        return list((totals / self._batch).tolist())

    def _codes(self, moves: Sequence[Move]) -> search.Array:
        return np.array([code(move, self._trains) for move in moves], np.int64)


def empty_table(rules: Rules, game: KernelRules, leader: int) -> layout.KernelHand:
    table = _unled_table(rules, replace(game, prizes=())).copy()
    table["turn"] = table["leader"] = leader
    return table


@lru_cache(maxsize=16)
def _unled_table(rules: Rules, game: KernelRules) -> layout.KernelHand:
    table = np.zeros(1, layout.TABLE)[0]
    for name, value in vars(game).items():
        if name in scoring.CHOICES:
            table[name] = scoring.CHOICES[name].index(value)
        elif isinstance(value, int):
            table[name] = value
    table["spinners_left"] = _SPINNERS[game.spinners]
    table["players"], table["sides"] = rules.players, len(rules.sides)
    table["side_of"][: rules.players] = rules.seat_sides
    table["target"], table["draws"] = rules.target, rules.draws
    table["stop_at_reserve"] = rules.stop_at_reserve
    return table


def prizes_of(rules: Rules, game: KernelRules) -> search.Array:
    return np.array(game.prizes or [[0] * len(rules.sides)] * len(rules.sides), np.int64)


def aims_of(stakes: Stakes, scores: Sequence[int]) -> search.Array:
    start = [*scores, *[0] * (layout.SEATS - len(scores))]
    aim = start, stakes.side, POINTS_SHARE, stakes.match_worth, stakes.usual_score
    return np.array([aim], search.AIM)


def end_index(end: str, trains: bool) -> int:
    if trains:
        return SEATS.index(end)
    return "LR".index(end) if len(end) == 1 else 2 + 2 * int(end[:-1]) + "ab".index(end[-1])


@cache
def code(move: Move, trains: bool) -> int:
    if isinstance(move, Play):
        return move.tile.index | move.near << 6 | end_index(move.end or "L", trains) << 10
    return layout.PASS if move is PASS else layout.STOP if move is STOP else layout.DRAW
