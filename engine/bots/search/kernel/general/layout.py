"""Where tiles may go, and what everyone sees of a move.

An end is a number: a train's seat, or 0 and 1 for a line's two ends and then two for each spinner.
A set of ends is a bitmask. A play is a tile's index, the half that touches and the end, packed.
"""

from typing import Any, TypeAlias

import numpy as np

from engine import tiles
from engine.bots.search.kernel.jit import first, inner, shared
from engine.kernel_rules import LARGEST_SET

KernelHand: TypeAlias = Any  # A record of the type TABLE.

_EVERY = tiles.full_set(LARGEST_SET)
SUITS = np.array([suit & _EVERY for suit in tiles.SUITS])
PIPS = np.array([tile.pips for tile in tiles.TILES[:64]])
DOUBLES = tiles.DOUBLES & _EVERY
PASS, DRAW, STOP = -1, -2, -3
SEATS, ENDS = 10, 2 + 2 * (LARGEST_SET + 1)

_FLAGS = "trains exact_target finish_hand both_out leader_wins_ties stop_at_reserve over"
_SMALL = "tile_points block_winner count rounding spinners_left players sides draws laid passes"
_POINTS = "target out_points capicua chuchazo round_pass opening_pass"
TABLE = np.dtype(
    [
        ("held", "i8", SEATS),
        ("rest", "i8"),  # The tiles that nobody holds.
        ("dice", "i8"),
        ("shuffle", "i8"),  # Draws have their own dice, so that rival moves meet the same tiles.
        ("scores", "i4", SEATS),
        *[(name, "i4") for name in _POINTS.split()],
        ("noise", "i4"),  # The most that chance adds to the appeal of a play in a playout.
        ("open", "i4"),
        ("doubles", "i4"),  # The ends at which a double lies.
        ("used", "i4"),  # The trains added to in this turn.
        ("spinners", "i4"),  # A bit for each number.
        ("total", "i4"),  # The sum of the ends.
        ("numbers", "u1", ENDS),
        ("shares", "u1", ENDS),  # What each end adds to the total.
        ("side_of", "u1", SEATS),
        *[(name, "u1") for name in ("turn", "leader", "last", *_SMALL.split())],
        *[(name, "?") for name in _FLAGS.split()],
    ],
    align=True,
)


@inner
def unpack(play: int) -> tuple[int, int, int, int]:
    """Return a play's tile as a bit, its near and far halves, and its end."""
    near = play >> 6 & 15
    return 1 << (play & 63), near, PIPS[play & 63] - near, play >> 10


@inner
def after(table: KernelHand, seat: int) -> int:
    return seat + 1 if seat + 1 < table.players else 0


@inner
def ends_for(table: KernelHand, seat: int) -> int:
    """Return the ends that `seat` may build on, once a line is led."""
    if table.trains and not table.used:
        return 1 << seat
    return int(table.open & ~table.used)


@inner
def fitting(table: KernelHand, hand: int, end: int) -> int:
    """Return the tiles of `hand` that fit an end. A train that has not begun takes its engine."""
    if table.open >> end & 1:
        return int(hand & SUITS[table.numbers[end]])
    engines = hand & DOUBLES
    while engines & engines - 1:
        engines &= engines - 1
    return engines


@inner
def play_on(table: KernelHand, tile: int, end: int) -> int:
    near: int = table.numbers[end] if table.open >> end & 1 else PIPS[tile] >> 1
    return tile | near << 6 | end << 10


@inner
def can_play(table: KernelHand, seat: int) -> bool:
    ends = ends_for(table, seat)
    while ends and not fitting(table, table.held[seat], first(ends)):
        ends &= ends - 1
    return ends != 0


@inner
def total_after(table: KernelHand, play: int) -> int:
    """Add up a line's ends as they will be after `play`."""
    _, near, far, end = unpack(play)
    if not table.laid:
        return near + far
    share = far << (near == far)
    if table.laid == 1 and table.doubles:  # The double that was led now lies at one end.
        return 2 * near + share
    return int(table.total - table.shares[end] + share)


@shared
def show(table: KernelHand, move: int) -> None:
    """Make the part of a move that everyone sees."""
    seat = table.turn
    if move == DRAW:
        table.draws -= 1
        return
    if move < 0:
        table.passes += 1
        table.used, table.turn = 0, after(table, seat)
        return
    _, near, far, end = unpack(move)
    if table.trains:
        table.used |= table.open & 1 << end  # Laying an engine is a whole turn.
        table.open |= 1 << end
        table.numbers[end] = far
    else:
        table.total = total_after(table, move)
        if table.laid:
            covers_spinner = table.doubles >> end & table.spinners >> near & 1
            if table.laid == 1 and table.doubles:
                table.shares[1 - end] = 2 * near
            table.doubles = table.doubles & ~(1 << end) | (near == far) << end
            table.numbers[end], table.shares[end] = far, far << (near == far)
            if covers_spinner and table.laid > 1:  # One that was led has two sides to cover.
                arm = 2 + 2 * near
                table.open |= 3 << arm
                table.numbers[arm] = table.numbers[arm + 1] = near
        else:
            table.open, table.doubles = 3, 3 * (near == far)
            table.numbers[0] = table.shares[0] = near
            table.numbers[1] = table.shares[1] = far
        if near == far and table.spinners_left:
            table.spinners |= 1 << near
            table.spinners_left -= 1
    table.laid += 1
    table.last, table.passes = seat, 0
    if not table.used:
        table.turn = after(table, seat)
