"""What the kernel is built with: Numba's decorators, bit tricks and dice."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numpy as np
from numba import njit
from numba.extending import intrinsic

_Function = TypeVar("_Function", bound=Callable[..., Any])

_SOURCE = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))))
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_NTH_IN_BYTE = np.array(
    [sorted(range(8), key=lambda bit: not byte >> bit & 1) for byte in range(256)], np.int8
)


def inner(function: _Function) -> _Function:
    """Compile a function that only compiled functions call, which is quicker to compile."""
    options: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(_Function, njit(function, error_model="numpy", forceinline=True, **options))


def shared(function: _Function) -> _Function:
    """Compile an inner function that is too long to copy into each of its callers."""
    options: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(_Function, njit(function, error_model="numpy", **options))


def entry(function: _Function) -> _Function:
    """Compile a function for Python to call, and cache it beside its file or for the user."""
    # Numba would notice a change only in the function's own file. It names the cache after this.
    function.__qualname__ += f"_{_SOURCE:08x}"
    try:
        return cast(_Function, njit(function, error_model="numpy", cache=True))
    except RuntimeError:  # Neither can be written.
        return cast(_Function, njit(function, error_model="numpy"))


def _count_bits(_: Any, bits: Any) -> Any:
    return bits(bits), lambda _, builder, __, args: builder.ctpop(args[0])


size = cast(Callable[[int], int], intrinsic(_count_bits))  # Numba has no `int.bit_count`.


@inner
def first(bits: int) -> int:
    """Return the index of the lowest bit."""
    return size(~bits & (bits - 1))


@inner
def nth(bits: int, place: int) -> int:
    """Return the index of the bit in `place`, without branches, which would be mispredicted."""
    index = 0
    for width in (32, 16, 8):
        lower = size(bits >> index & (1 << width) - 1)
        skip = -(place >= lower)
        index, place = index + (width & skip), place - (lower & skip)
    return index + int(_NTH_IN_BYTE[bits >> index & 255, place & 7])


@inner
def exp(power: float) -> float:
    """Come close to `math.exp` by multiplying, which gives the same bits on every processor."""
    small = min(max(power, -40.0), 40.0) / 256
    result = 1 + small * (1 + small / 2)
    for _ in range(8):
        result *= result
    return result


@inner
def spin(dice: int) -> int:
    """Step Knuth's generator, unsigned: Numba assumes that signed sums never overflow."""
    return int(np.int64(np.uint64(dice) * _MULTIPLIER + _INCREMENT))


@inner
def face(dice: int, faces: int) -> int:
    """Read the dice as a number below `faces`."""
    return (dice >> 32 & 0xFFFFFFFF) * faces >> 32
