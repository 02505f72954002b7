"""Dealing, and who must lead what."""

import struct
from hashlib import shake_256
from typing import NamedTuple

from engine.rules import Rules
from engine.tiles import DOUBLES, TILES, Tile, TileSet, set_size, tiles_in


class Deal(NamedTuple):
    """Each seat's tiles, and the rest of the set, which is drawn from its far end.

    A deal is not `complete` if it has only the tiles that a record happens to show.
    """

    held: tuple[TileSet, ...]
    rest: tuple[Tile, ...]
    complete: bool = True


def shuffled_deal(rules: Rules, seed: int, number: int = 0) -> Deal:
    """The deal that `seed` gives for a match's hand `number`."""
    # A hash, not `random`: no deal tells of the next, and every Python version deals alike.
    count = set_size(rules.set)
    noise = shake_256(f"deal {seed} {number}".encode()).digest(16 * count)
    keys = struct.unpack(f"<{2 * count}Q", noise)
    tiles = [TILES[i] for i in sorted(range(count), key=keys.__getitem__)]
    held = [0] * rules.players
    if rules.double_each:
        held = [tile.bit for tile in tiles if tile.is_double][: rules.players]
        # Shuffled afresh, since the doubles passed over all lie late in the first order.
        order = sorted(range(count), key=keys[count:].__getitem__)
        tiles = [TILES[i] for i in order if TILES[i].bit not in held]
    each = rules.hand_size - held[0].bit_count()
    for seat in range(rules.players):
        held[seat] += sum([tile.bit for tile in tiles[seat * each : (seat + 1) * each]])
    return Deal(tuple(held), tuple(tiles[rules.players * each :]))


def forced_lead(rules: Rules, deal: Deal) -> tuple[int, TileSet]:
    """The seat that must lead when the tiles decide it, and the one tile that it may lead."""
    dealt = 0
    for held in deal.held:
        dealt |= held
    candidates = tiles_in(dealt & DOUBLES or dealt)
    if not candidates:  # A record that shows no tile yet.
        return 0, 0
    best = min if rules.lead == "lowest-double" else max
    lead = best(candidates, key=lambda tile: (tile.pips, tile.high)).bit
    return next(seat for seat, held in enumerate(deal.held) if held & lead), lead
