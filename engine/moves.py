"""What a player can do on a turn."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from engine.tiles import Tile, TileSet, tiles_in


class Play(NamedTuple):
    """Lay `tile` with its `near` half against `end`.

    A line's lead has no end: its near half becomes the left end, and its far half the right.
    """

    tile: Tile
    near: int
    far: int
    end: str | None

    def __str__(self) -> str:
        return f"{self.near}-{self.far}" + (f"@{self.end}" if self.end else "")


class Draw(NamedTuple):
    """Take `tile` from the boneyard or, if none is named, whichever comes next."""

    tile: Tile | None = None

    def __str__(self) -> str:
        return f"draw {self.tile}" if self.tile else "draw"


class Call(NamedTuple):
    """A move that touches no tile."""

    word: str

    def __str__(self) -> str:
        return self.word


Move: TypeAlias = Play | Draw | Call

DRAW = Draw()
PASS = Call("pass")
STOP = Call("stop")
"""Ends a turn in which more tiles might have been laid."""


@lru_cache(maxsize=1 << 15)
def plays(tiles: TileSet, number: int, end: str) -> tuple[Play, ...]:
    """Each of `tiles` laid against an end that shows `number`, which they all must show.

    A double-six line has under 2,000 such cases, so finding legal moves is a look-up.
    """
    return tuple(Play(tile, number, tile.pips - number, end) for tile in tiles_in(tiles))
