"""Trying moves in the kernel for trains that start from one engine. Importing this loads Numba."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from engine.bots.search.hidden import Hidden
from engine.bots.search.kernel import hub
from engine.bots.search.stakes import Stakes
from engine.moves import STOP, Move, Play
from engine.tiles import SUITS, Tile, TileSet, tiles_in
from engine.view import View

DEALS = 20
"""The guesses that are played out for one trial."""


class HubTrials:
    """A trial is a batch of guesses, and gives each move's mean."""

    rounds = 24
    errors_to_switch = 0.0

    def __init__(self, view: View, hidden: Hidden, stakes: Stakes, random: Random) -> None:
        self._stakes, self._random, self._trains = stakes, random, list(view.layout.ends)
        self._tables = np.tile(table_of(view, hidden.known, tiles_in(hidden.unseen)), (3, 1))
        self._owners = np.array([seat for seat, _tiles in hidden.places], np.int64)
        masks = b"".join(tiles.to_bytes(12, "little") for _seat, tiles in hidden.places)
        octets = np.frombuffer(masks, np.uint8).reshape(-1, 12)
        self._allowed = np.unpackbits(octets, axis=1, bitorder="little")

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        return list(moves)

    def run(self, moves: Sequence[Move], count: int) -> list[list[float]]:
        plays = np.array([code(move, self._trains) for move in moves], np.int64)
        scored = np.zeros((count, len(moves), self._stakes.rules.players), np.int64)
        dice = self._random.getrandbits(63)
        hub.try_plays(self._tables, self._owners, self._allowed, plays, scored, DEALS, dice)
        means = (scored / DEALS).transpose(1, 0, 2).tolist()
        return [list(map(self._stakes.worth, trials)) for trials in means]


def code(move: Move, trains: Sequence[str]) -> int:
    if move is STOP:
        return hub.NONE
    assert isinstance(move, Play), "a draw or a pass is never one of several moves"
    return trains.index(move.end) << 8 | move.near << 4 | move.far


def table_of(view: View, held: Sequence[TileSet], rest: Sequence[Tile]) -> hub.Row:
    """Encode the position of a seat that has a tile to lay. The last of `rest` is drawn first."""
    layout = view.layout
    trains, signs = list(layout.ends), dict[str, Any](layout.signs())
    table = [0] * hub.WIDTH
    table[hub.PLAYERS], table[hub.TURN] = view.rules.players, view.seat
    table[hub.BLANK] = view.rules.settings["double-blank"]
    table[hub.MARKED] = sum(1 << trains.index(train) for train in signs["marked"])
    table[hub.UNCOVERED] = trains.index(signs["uncovered"]) if signs["uncovered"] else hub.NONE
    table[hub.RUNNERS] = sum(1 << trains.index(train) for train in signs.get("runs", ()))
    table[hub.IS_RUNNING] = layout.mid_turn and layout.may_stop
    table[hub.COVERS_LAST] = view.rules.settings.get("out-on-double") == "no"
    table[hub.ENDS : hub.ENDS + len(trains)] = layout.ends.values()
    unlaid = sum(held) + sum(tile.bit for tile in rest)
    table[hub.UNLAID : hub.HELD] = [(unlaid & suit).bit_count() for suit in SUITS]
    for seat, tiles in enumerate(held):
        table[hub.COUNTS + seat] = tiles.bit_count()
        for tile in tiles_in(tiles):
            table[hub.HELD + seat * hub.NUMBERS + tile.high] |= 1 << tile.low
            table[hub.HELD + seat * hub.NUMBERS + tile.low] |= 1 << tile.high
    table[hub.BONES] = len(rest)
    table[hub.BONEYARD : hub.BONEYARD + len(rest)] = [tile.high << 4 | tile.low for tile in rest]
    return np.array(table, np.int64)
