"""The rules of the plain line, on bitmasks.

The two open ends are kept as the index of the tile that shows the same two numbers. Only that tile
can fit both ends, so every other play is named by its tile alone, and a seat's moves are one mask.
The kernel does arithmetic on booleans because mispredicted branches are its main cost.
"""

from typing import Any, TypeAlias

import numpy as np

from engine import tiles
from engine.bots.search.kernel.jit import face, inner, nth, size, spin

KernelHand: TypeAlias = Any  # A record of the type TABLE.

_EVERY = tiles.full_set(9)  # The largest set that fits a machine word.
_TILES = tiles.TILES[: _EVERY.bit_length()]

NO_ENDS = len(_TILES)
"""Before the lead."""
TURNED, DRAW, PASS = range(len(_TILES), len(_TILES) + 3)
"""Any other move is a tile's index. The tile that fits both ends covers the higher number, unless
it is `TURNED`."""
OPPONENTS, ALL, NET = range(3)

TABLE = np.dtype(
    [
        *[(name, "i4") for name in ("players", "sides", "count", "stop_at_reserve", "draws")],
        # An unsigned index needs no check for counting from the end.
        *[(name, "u4") for name in ("turn", "ends", "over")],
        ("by_player", "i8"),  # Whether a block goes to the lightest player's side.
        ("fitting", "i8"),  # The tiles that show the number at either end.
        ("unlaid", "i8"),
        ("rest", "i8"),  # The tiles that nobody holds.
        ("held", "i8", 4),
        ("lacks", "i8", 4),  # The tiles that everyone has seen a seat to be without.
        # These three have four bits for each number, one for each seat.
        ("opened", "i8"),  # The seat has left the number at an end.
        ("covered", "i8"),  # It has laid a tile against the number.
        ("passed", "i8"),  # It has shown that it lacks the number.
        ("counts", "u1", 4),  # How many tiles each seat holds.
        ("style", "u1", 4),
        ("dice", "i8"),
        ("shuffle", "i8"),  # Draws have their own dice, so that rival moves meet the same tiles.
    ]
)


SUITS = np.array([suit & _EVERY for suit in tiles.SUITS])


def _effect(ends: int, move: int) -> tuple[int, ...]:
    """Make an entry of `EFFECTS`. A move that lays nothing gets numbers that no set has."""
    shown = None if ends == NO_ENDS else _TILES[ends]
    if (index := ends if move == TURNED else move) < len(_TILES):
        laid = _TILES[index]
        high, low = (shown.high, shown.low) if shown else (laid.high, laid.high)
        for near, other in [(high, low), (low, high)][move == TURNED :]:
            if near in (laid.high, laid.low):
                far = laid.pips - near
                after = tiles.tile(far, other).index
                return SUITS[far] | SUITS[other], after, index, laid.pips, near, far, other
    return SUITS[shown.high] | SUITS[shown.low] if shown else _EVERY, ends, PASS, 0, 15, 15, 15


_NUMBERS = [(name, "u1") for name in ("ends", "tile", "pips", "near", "far", "other")]
EFFECTS = np.array(
    [[_effect(ends, move) for move in range(64)] for ends in range(NO_ENDS + 1)],
    np.dtype([("fitting", "i8"), *_NUMBERS], align=True),
)
"""By the ends and the move. A play covers `near`, opens `far`, and leaves `other` as it was."""
EACH_NUMBER = sum(1 << 4 * number for number in range(10))
"""The first seat's bits in `opened`, `covered` and `passed`."""
_SHOWN = np.array([1 << 4 * tile.high | 1 << 4 * tile.low for tile in _TILES] + [0])
_MIXED = _EVERY & ~tiles.DOUBLES
_PIP_BITS = tuple(sum(tile.bit for tile in _TILES if tile.pips >> bit & 1) for bit in range(5))


@inner
def moves_of(table: KernelHand, hand: int) -> int:
    """Return a bit for each move that the seat in turn has with `hand`, except a free draw."""
    plays: int = hand & table.fitting | ((hand & _MIXED) >> table.ends & 1) << TURNED
    return plays or 1 << PASS - (table.draws > 0)


@inner
def decode(table: KernelHand, code: int) -> int:
    """Decode a move. Its code is twice a tile's index, plus 1 if its lower half touches."""
    return TURNED if code == 2 * table.ends + 1 else code >> 1


@inner
def show(table: KernelHand, move: int) -> None:
    """Make the part of a move that everyone sees."""
    seat = table.turn
    if move == DRAW:
        table.lacks[seat] = table.fitting
        table.passed = table.passed & ~(EACH_NUMBER << seat) | _SHOWN[table.ends] << seat
        table.counts[seat] += 1
        table.draws -= 1
        return
    # A pass runs the same code as a play, since a branch here would often be mispredicted.
    effect = EFFECTS[table.ends, move & 63]
    table.lacks[seat] |= table.fitting & -(move == PASS)
    table.passed |= _SHOWN[table.ends] << seat & -(move == PASS)
    table.counts[seat] -= move != PASS
    if table.ends == NO_ENDS:
        table.opened = _SHOWN[effect.ends] << seat
    else:
        table.opened |= 1 << 4 * effect.far + seat
        table.covered |= 1 << 4 * effect.near + seat
    table.ends, table.fitting = effect.ends, effect.fitting
    table.unlaid &= ~(1 << effect.tile)
    table.turn = seat + 1 if seat + 1 < table.players else 0


@inner
def make(table: KernelHand, move: int) -> None:
    seat = table.turn
    show(table, move)
    if move == DRAW:
        table.shuffle = spin(table.shuffle)
        drawn = 1 << nth(table.rest, face(table.shuffle, size(table.rest)))
        table.rest ^= drawn
        table.held[seat] |= drawn
        table.over = table.stop_at_reserve and not table.draws
    else:
        table.held[seat] &= table.unlaid
        table.over = not table.held[seat]
    table.over |= not table.unlaid & ~table.rest & table.fitting | table.draws


@inner
def pips_in(held: int) -> int:
    pips = 0
    for bit in range(len(_PIP_BITS)):
        pips += size(held & _PIP_BITS[bit]) << bit
    return pips


@inner
def score(table: KernelHand) -> tuple[int, int]:
    """Return the side that wins a finished hand, and its points."""
    total, best, second = 0, 1 << 30, 1 << 30
    for side in range(table.sides):
        own, partner = table.held[side], table.held[side + table.players - table.sides]
        pips = pips_in(own | partner)
        total += pips
        weight = min(pips_in(own), pips_in(partner)) if table.by_player else pips
        # The lowest wins: by being out, and then by pips.
        rank = (min(own, partner) > 0) << 22 | weight << 12 | pips << 2 | side
        best, second = min(best, rank), min(second, max(best, rank))
    if best >> 12 == second >> 12:
        return 0, 0
    winner, own = best & 3, best >> 2 & 1023
    if table.count == ALL:
        return winner, total
    return winner, total - own if table.count == OPPONENTS else max(total - 2 * own, 0)
