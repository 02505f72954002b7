"""Dealing, and who must lead what."""

import struct
from collections.abc import Sequence
from functools import partial
from hashlib import shake_256
from operator import attrgetter
from typing import NamedTuple

from engine.rules import Rules
from engine.tiles import DOUBLES, TILES, UNSEEN, Tile, TileSet, set_size, tiles_in


class Deal(NamedTuple):
    """Each seat's tiles, and the rest of the set, which is drawn from its far end.

    A deal is not `complete` if it has only the tiles that a record happens to show.
    """

    held: tuple[TileSet, ...]
    rest: tuple[Tile, ...]
    complete: bool = True


def shuffled_deal(rules: Rules, seed: int, number: int = 0) -> Deal:
    """The deal that `seed` gives for a match's hand `number`."""
    tiles = _shuffled(TILES[: set_size(rules.set)], f"deal {seed} {number}")
    held = [0] * rules.players
    if rules.double_each:
        doubles = [tile for tile in TILES[: len(tiles)] if tile.is_double]
        held = [tile.bit for tile in _shuffled(doubles, f"doubles {seed} {number}")[: len(held)]]
        tiles = [tile for tile in tiles if tile.bit not in held]
    players = len(held)
    dealt = players * (rules.hand_size - rules.double_each)
    for seat, hand in enumerate(held):
        for tile in tiles[seat:dealt:players]:
            hand += tile.bit
        held[seat] = hand
    return Deal(tuple(held), tuple(tiles[dealt:]))


def _shuffled(tiles: Sequence[Tile], secret: str) -> list[Tile]:
    """By a hash, not `random`: no deal tells of the next, and every Python version deals alike."""
    count = len(tiles)
    keys = struct.unpack(f"<{count}Q", shake_256(secret.encode()).digest(8 * count))
    return sorted(tiles, key=partial(next, iter(keys)))  # Each tile takes the next key.


def forced_lead(rules: Rules, deal: Deal) -> tuple[int, TileSet]:
    """The seat that must lead when the tiles decide it, and the one tile that it may lead."""
    dealt = sum(deal.held) & UNSEEN - 1
    if not dealt:  # A record that shows no tile yet.
        return 0, 0
    lead = first_to_lead(rules, dealt)
    seat = 0
    while not deal.held[seat] & lead:
        seat += 1
    return seat, lead


def first_to_lead(rules: Rules, tiles: TileSet) -> TileSet:
    """The one of `tiles` that has the first claim to a forced lead."""
    lowest = rules.lead == "lowest-double"
    if doubles := tiles & DOUBLES:
        return doubles & -doubles if lowest else 1 << doubles.bit_length() - 1
    return (min if lowest else max)(tiles_in(tiles), key=attrgetter("pips", "high")).bit
