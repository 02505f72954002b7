"""Tiles, and sets of them as bitmasks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

HIGHEST = 12

TileSet: TypeAlias = int
"""A set of tiles, one bit each: `|` joins, `&` intersects and `bit_count()` counts."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Tile:
    """A domino. Get one from `tile`: each exists only once, so tiles compare by identity."""

    high: int
    low: int
    pips: int
    is_double: bool
    bit: TileSet

    @property
    def index(self) -> int:
        """Its place in `TILES`."""
        return self.bit.bit_length() - 1

    def __repr__(self) -> str:
        return f"{self.high}-{self.low}"

    def __reduce__(self) -> tuple[Callable[[int, int], "Tile"], tuple[int, int]]:
        return tile, (self.high, self.low)


# In this order a smaller set is the start of a larger one.
_HALVES = [(high, low) for high in range(HIGHEST + 1) for low in range(high + 1)]
TILES = tuple(Tile(a, b, a + b, a == b, 1 << at) for at, (a, b) in enumerate(_HALVES))
_NAMES = {each: str(each) for each in TILES}
DOUBLES: TileSet = sum(each.bit for each in TILES if each.is_double)
SUITS: tuple[TileSet, ...] = tuple(
    sum(each.bit for each in TILES if number in (each.high, each.low))
    for number in range(HIGHEST + 1)
)
"""For each number, the tiles that show it."""

UNSEEN: TileSet = 1 << len(TILES)
"""Stands for a seat's tiles that a record does not name. It fits no end."""


def tile(one: int, other: int) -> Tile:
    """Return the tile with these halves, in either order."""
    return TILES[set_size(max(one, other) - 1) + min(one, other)]


def set_size(highest: int) -> int:
    """Count the tiles of the double-`highest` set."""
    return (highest + 1) * (highest + 2) // 2


def full_set(highest: int) -> TileSet:
    return (1 << set_size(highest)) - 1


SUITS_IN_SET = [[suit & full_set(highest) for suit in SUITS] for highest in range(HIGHEST + 1)]
"""`SUITS` for each set. Python is much faster with integers of up to 30 bits."""


def tiles_in(tiles: TileSet) -> list[Tile]:
    """List the tiles of a set, highest first."""
    tiles &= UNSEEN - 1
    members = []
    while tiles:
        member = TILES[tiles.bit_length() - 1]
        members.append(member)
        tiles ^= member.bit
    return members


def pips(tiles: TileSet) -> int:
    total = 0
    while tiles:
        member = TILES[tiles.bit_length() - 1]
        total += member.pips
        tiles ^= member.bit
    return total


def spell(tiles: TileSet) -> str:
    return " ".join([_NAMES[member] for member in tiles_in(tiles)])
