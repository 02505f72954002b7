"""What a player can do on a turn."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeAlias

from engine.tiles import TILES, Tile, TileSet, tile, tiles_in


@dataclass(frozen=True, slots=True, eq=False)
class Play:
    """Lay `tile` with its `near` half against `end`.

    A line's lead has no end: its near half becomes the left end, and its far half the right.
    Get one from `play_of`, which keeps one of each, so that they compare by identity.
    """

    tile: Tile
    near: int
    far: int
    end: str | None

    def __str__(self) -> str:
        return f"{self.near}-{self.far}" + (f"@{self.end}" if self.end else "")

    def __reduce__(self) -> tuple[object, ...]:
        return play_of, (self.near, self.far, self.end)


@dataclass(frozen=True, slots=True)
class Draw:
    """Take `tile` from the boneyard or, if none is named, whichever comes next."""

    tile: Tile | None = None

    def __str__(self) -> str:
        return f"draw {self.tile}" if self.tile else "draw"


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    """A move that touches no tile."""

    word: str

    def __str__(self) -> str:
        return self.word

    def __reduce__(self) -> str:
        return self.word.upper()  # Its name in this module.


Move: TypeAlias = Play | Draw | Call

DRAW = Draw()
PASS = Call("pass")
STOP = Call("stop")
"""Ends a turn in which more tiles might have been laid."""


@cache
def play_of(near: int, far: int, end: str | None, /) -> Play:
    return Play(tile(near, far), near, far, end)


_LEADS = {each: play_of(each.high, each.low, None) for each in TILES}


@lru_cache(maxsize=256)  # Most leads are forced, and so the same few.
def leads(tiles: TileSet) -> tuple[Play, ...]:
    """Each of `tiles` as the first of a line."""
    return tuple(map(_LEADS.__getitem__, tiles_in(tiles)))


@lru_cache(maxsize=1 << 15)
def plays(tiles: TileSet, number: int, end: str) -> tuple[Play, ...]:
    """Each of `tiles` laid against an end that shows `number`, which they all must show."""
    return tuple(play_of(number, each.pips - number, end) for each in tiles_in(tiles))
