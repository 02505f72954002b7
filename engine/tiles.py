"""Tiles, and sets of them as bitmasks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

HIGHEST = 12

TileSet: TypeAlias = int
"""A set of tiles, one bit each: `|` joins, `&` intersects and `bit_count()` counts."""


@dataclass(frozen=True, slots=True, eq=False)
class Tile:
    """There is only one of each, so they compare by identity. Get it from `tile`."""

    high: int
    low: int
    pips: int
    bit: TileSet

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def index(self) -> int:
        """Its place in `TILES`."""
        return self.bit.bit_length() - 1

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    def __reduce__(self) -> tuple[Callable[[int, int], "Tile"], tuple[int, int]]:
        return tile, (self.high, self.low)


# In this order a smaller set is the start of a larger one.
_HALVES = [(high, low) for high in range(HIGHEST + 1) for low in range(high + 1)]
TILES = tuple(Tile(high, low, high + low, 1 << i) for i, (high, low) in enumerate(_HALVES))
_NAMES = {each: str(each) for each in TILES}
DOUBLES: TileSet = sum(each.bit for each in TILES if each.is_double)
SUITS: tuple[TileSet, ...] = tuple(
    sum(each.bit for each in TILES if number in (each.high, each.low))
    for number in range(HIGHEST + 1)
)
"""For each number, the tiles that show it."""

UNSEEN: TileSet = 1 << len(TILES)
"""Stands in a holding for tiles that a record does not name. It fits nothing."""


def tile(one: int, other: int) -> Tile:
    """The tile with these halves, in either order."""
    return TILES[set_size(max(one, other) - 1) + min(one, other)]


def set_size(highest: int) -> int:
    """How many tiles the double-`highest` set has."""
    return (highest + 1) * (highest + 2) // 2


def full_set(highest: int) -> TileSet:
    return (1 << set_size(highest)) - 1


def tiles_in(tiles: TileSet) -> list[Tile]:
    """The members of a set, highest first."""
    tiles &= UNSEEN - 1
    members = []
    while tiles:
        member = TILES[tiles.bit_length() - 1]
        members.append(member)
        tiles ^= member.bit
    return members


def pips(tiles: TileSet) -> int:
    total = 0
    tiles &= UNSEEN - 1
    while tiles:
        member = TILES[tiles.bit_length() - 1]
        total += member.pips
        tiles ^= member.bit
    return total


def spell(tiles: TileSet) -> str:
    return " ".join([_NAMES[member] for member in tiles_in(tiles)])
