"""What a player can do on a turn."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeAlias

from engine.tiles import TILES, Tile, TileSet, tile, tiles_in


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Play:
    """Lay `tile` with its `near` half against `end`.

    A line's lead has no end: its near half becomes the left end, and its far half the right.
    Get one from `play_of`. It makes each play only once, so plays compare by identity.
    """

    tile: Tile
    near: int
    far: int
    end: str | None

    @property
    def halves(self) -> str:
        return f"{self.near}-{self.far}"

    def __repr__(self) -> str:
        return f"{self.halves}@{self.end}" if self.end else self.halves

    def __reduce__(self) -> tuple[object, ...]:
        return play_of, (self.near, self.far, self.end)


@dataclass(frozen=True, slots=True, repr=False)
class Draw:
    """Take `tile` from the boneyard or, if none is named, whichever comes next."""

    tile: Tile | None = None

    def __repr__(self) -> str:
        return f"draw {self.tile}" if self.tile else "draw"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Call:
    """A move that is only a word, such as a pass."""

    word: str

    def __repr__(self) -> str:
        return self.word

    def __reduce__(self) -> str:
        return self.word.upper()  # Pickle finds the constant of that name.


Move: TypeAlias = Play | Draw | Call

DRAW = Draw()
PASS = Call("pass")
STOP = Call("stop")
"""Ends a turn in which more tiles might have been laid."""
MOVES_BY_WORD: dict[str, Move] = {str(move): move for move in (DRAW, PASS, STOP)}


@cache
def play_of(near: int, far: int, end: str | None, /) -> Play:
    return Play(tile(near, far), near, far, end)


def move_written(text: str) -> Move:
    """Return the move that `str` wrote as `text`. A draw must not name its tile."""
    if text in MOVES_BY_WORD:
        return MOVES_BY_WORD[text]
    halves, _, end = text.partition("@")
    near, far = map(int, halves.split("-"))
    return play_of(near, far, end or None)


_LEADS = {each: play_of(each.high, each.low, None) for each in TILES}


@lru_cache(maxsize=256)  # Most leads are forced, so the same few recur.
def leads(tiles: TileSet) -> tuple[Play, ...]:
    """List the plays that start a line with one of `tiles`."""
    return tuple(map(_LEADS.__getitem__, tiles_in(tiles)))


@lru_cache(maxsize=1 << 15)
def plays_on(tiles: TileSet, number: int, end: str) -> tuple[Play, ...]:
    """List the plays of `tiles` on `end`. The end and all the tiles must show `number`."""
    return tuple(play_of(number, each.pips - number, end) for each in tiles_in(tiles))
