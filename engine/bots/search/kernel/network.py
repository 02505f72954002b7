"""The small neural network that rates a play on the plain line. `fit` finds its weights.

Each feature of a play selects one row of weights, and the rows add up to the hidden layer. All the
arithmetic is on integers, so every processor gives the same rating.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, TypeAlias, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from engine import tiles
from engine.bots.search.kernel.jit import inner, size
from engine.bots.search.kernel.line import EACH_NUMBER, EFFECTS, SUITS, KernelHand, pips_in

Network: TypeAlias = Any  # A record of the type NETWORK.

WIDTH = 32
UNIT = 32
"""The stored weight that stands for 1."""

_DOUBLES = tiles.DOUBLES & tiles.full_set(9)
# Where each feature's rows start. The last three features are repeated for each of three numbers.
_SUPPLY, _SIGNS, _VALUE, _FOR_A_NUMBER = accumulate([5 * 6 * 3, 8 * 16, 10 * 16], initial=0)
_TILE, _NEXT, _OTHERS, _REPLIES, _LOAD, _UNSEEN, _TABLE, _NUMBERS = accumulate(
    [19 * 8, 10 * 10, 10 * 10, 8 * 5 * 4, 16 * 8, 16 * 4, 4 * 8 * 3], initial=0
)
FEATURES = 16
OUTPUT = _NUMBERS + 3 * _FOR_A_NUMBER
"""The last row, which weighs the hidden layer."""

NETWORK = np.dtype(
    [
        ("rows", "i1", (OUTPUT + 1, WIDTH)),
        # How closely the search's own choices follow the ratings, both in hundredths.
        ("sharpness", "<i4"),  # What multiplies a rating to give the log odds of a choice.
        ("lapse", "<i4"),  # The share of choices that look random.
    ]
)


@inner
def _from_the_turn(table: KernelHand, signs: int) -> int:
    """Rotate each number's bits, so that they start with the seat in turn."""
    later = table.players - table.turn
    low, every = EACH_NUMBER * ((1 << later) - 1), EACH_NUMBER * ((1 << table.players) - 1)
    return int(signs >> table.turn & low | signs << later & every & ~low)


@inner
def _of_number(
    table: KernelHand, kept: int, unseen: int, number: int, role: int
) -> tuple[int, int, int]:
    """Describe who holds a number, and who has opened it, covered it or passed on it."""
    suit, start = SUITS[number], _NUMBERS + role * _FOR_A_NUMBER
    double = (kept & suit & _DOUBLES != 0) + 2 * (unseen & suit & _DOUBLES != 0)
    supply = (min(size(kept & suit), 4) * 6 + min(size(unseen & suit), 5)) * 3 + double
    passed = _from_the_turn(table, table.passed) >> 4 * number & 14
    opened = _from_the_turn(table, table.opened) >> 4 * number & 15
    covered = _from_the_turn(table, table.covered) >> 4 * number & 15
    return (
        start + _SUPPLY + supply,
        start + _SIGNS + 8 * passed + opened,
        start + _VALUE + 16 * number + covered,
    )


@inner
def features(table: KernelHand, hand: int, move: int) -> tuple[int, ...]:
    """Choose the rows for a play by the seat in turn, from its `hand` and what everyone knows."""
    seat, play = table.turn, EFFECTS[table.ends, move & 63]
    after = (seat + 1 if seat + 1 < table.players else 0) & 3
    before = (seat - 1 if seat else table.players - 1) & 3
    opposite = (seat ^ 2 if table.players == 4 else before) & 3
    kept, unseen = hand ^ 1 << play.tile, table.unlaid & ~hand
    wanted = unseen & play.fitting
    shape = (play.near == play.far) + 2 * (play.far == play.other) + 4 * (not table.opened)
    replies = min(size(wanted & ~table.lacks[after]), 7) * 5 + min(size(kept & play.fitting), 4)
    mean_unseen = min(pips_in(unseen) // max(size(unseen), 1), 15)
    seating = table.players - 2 + (table.sides < table.players)
    return (
        (  # noqa: RUF005 (Numba cannot unpack into a tuple)
            _TILE + 8 * play.pips + shape,
            _NEXT + 10 * min(size(kept), 9) + min(table.counts[after], 9),
            _OTHERS + 10 * min(table.counts[opposite], 9) + min(table.counts[before], 9),
            _REPLIES + 4 * replies + min(size(wanted & ~table.lacks[opposite]), 3),
            _LOAD + 8 * min(pips_in(hand) - play.pips >> 2, 15) + min(size(wanted), 7),
            _UNSEEN + 4 * mean_unseen + min(size(kept & _DOUBLES), 3),
            _TABLE + 3 * (8 * seating + min(table.draws + 1 >> 1, 7)) + table.count,
        )
        + _of_number(table, kept, unseen, play.near, 0)
        + _of_number(table, kept, unseen, play.far, 1)
        + _of_number(table, kept, unseen, play.other, 2)
    )


def _evaluate(_: Any, network: Any, rows: Any) -> Any:
    """Add up rows, zero what is negative, and weigh it, in vectors that Numba would not find."""

    def build(_: Any, builder: Any, __: Any, args: Any) -> Any:
        stored, short, wide = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (8, 16, 32))
        weights = builder.bitcast(args[0], stored.as_pointer())

        def row(index: Any) -> Any:
            return builder.sext(builder.load(builder.gep(weights, [index]), align=1), short)

        hidden = zero = short(None)
        for feature in range(FEATURES):
            hidden = builder.add(hidden, row(builder.extract_value(args[1], feature)))
        hidden = builder.select(builder.icmp_signed(">", hidden, zero), hidden, zero)
        output = row(ir.IntType(64)(OUTPUT))
        terms = builder.mul(builder.sext(hidden, wide), builder.sext(output, wide))
        add_up = builder.module.declare_intrinsic(
            f"llvm.vector.reduce.add.v{WIDTH}i32", fnty=ir.FunctionType(wide.element, [wide])
        )
        return builder.call(add_up, [terms])

    return types.int32(network, types.UniTuple(types.int64, FEATURES)), build


evaluate = cast(Callable[[Network, tuple[int, ...]], int], intrinsic(_evaluate))


@inner
def rating(network: Network, table: KernelHand, hand: int, move: int) -> int:
    """Rate a play in hundredths of the log odds of choosing it."""
    return 100 * evaluate(network, features(table, hand, move)) // (UNIT * UNIT)
