"""Dealing the tiles, and finding who must lead."""

import struct
from collections.abc import Sequence
from functools import lru_cache, partial
from hashlib import shake_256
from operator import attrgetter
from typing import NamedTuple

from engine.match_rules import Rules
from engine.tiles import DOUBLES, TILES, UNSEEN, Tile, TileSet, set_size, tiles_in

_TILE_OF_BIT = {tile.bit: tile for tile in TILES}
_BITS = list(_TILE_OF_BIT)


class Deal(NamedTuple):
    """Each seat's tiles, and the rest of the set. The last of `rest` is drawn first.

    A deal is not `complete` if it has only the tiles that a record happens to show.
    """

    held: tuple[TileSet, ...]
    rest: tuple[Tile, ...]
    complete: bool = True


@lru_cache(maxsize=64)  # A duel plays each deal again from every seat.
def shuffled_deal(rules: Rules, seed: int, number: int = 0) -> Deal:
    """Deal the hand `number` of a match, counted from 0. The same `seed` deals alike."""
    players, dealt = rules.players, rules.players * rules.hand_size
    bits = _shuffled(_BITS[: set_size(rules.set)], f"deal {seed} {number}")
    if centre := rules.table(number + 1).centre:
        bits.remove(centre)
    if rules.variant.double_each:
        doubles = [bit for bit in sorted(bits) if bit & DOUBLES]
        first = _shuffled(doubles, f"doubles {seed} {number}")[:players]
        bits = first + [bit for bit in bits if bit not in first]
    held = [sum(bits[seat:dealt:players]) for seat in range(players)]
    return Deal(tuple(held), tuple(map(_TILE_OF_BIT.__getitem__, bits[dealt:])))


def _shuffled(tiles: Sequence[TileSet], secret: str) -> list[TileSet]:
    """Shuffle by a hash, so that no deal reveals the next and every Python version agrees."""
    count = len(tiles)
    keys = struct.unpack(f"<{count}Q", shake_256(secret.encode()).digest(8 * count))
    return sorted(tiles, key=partial(next, iter(keys)))  # Each tile takes the next key.


def forced_lead(rules: Rules, deal: Deal) -> tuple[int, TileSet]:
    """Find the seat that must lead when the tiles decide it, and the tile that it must lead."""
    dealt = sum(deal.held) & UNSEEN - 1
    if not dealt:  # A record that shows no tile yet.
        return 0, 0
    lead = first_to_lead(rules, dealt)
    seat = 0
    while not deal.held[seat] & lead:
        seat += 1
    return seat, lead


def first_to_lead(rules: Rules, tiles: TileSet) -> TileSet:
    """Return the one of `tiles` that would have to be led."""
    lowest = rules.lead == "lowest-double"
    if doubles := tiles & DOUBLES:
        return doubles & -doubles if lowest else 1 << doubles.bit_length() - 1
    return (min if lowest else max)(tiles_in(tiles), key=attrgetter("pips", "high")).bit
