"""Who scores what: during play, and when a hand ends."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.layouts import Layout
from engine.moves import Play
from engine.rules import Rules
from engine.tiles import DOUBLES, TileSet, pips


@dataclass(slots=True)
class Ending:
    """The tiles left to each side, the side that laid the last tile, and whether it went out."""

    left: Sequence[TileSet]
    last: int
    out: bool


@dataclass(frozen=True)
class Scoring:
    for_hand: Callable[[Rules, Ending], tuple[int, int] | None]
    """The side that wins a hand, if any does, and its points."""
    for_play: Callable[[Layout, Play], int] | None = None
    """The points for the tile just laid."""


def _count_pips(rules: Rules, ending: Ending) -> tuple[int, int] | None:
    counts = list(map(pips, ending.left))
    winner = ending.last if ending.out else _least(counts)
    if winner is None:
        return None
    own, others = counts[winner], sum(counts) - counts[winner]
    if rules.count == "net":
        return winner, max(others - own, 0)
    return winner, others + own if rules.count == "all" else others


def _count_tiles(rules: Rules, ending: Ending) -> tuple[int, int] | None:
    counts = [(tiles.bit_count(), pips(tiles)) for tiles in ending.left]
    winner = _least(counts)  # Whoever went out has the fewest.
    if winner is None:
        return None
    return winner, 5 * (sum(tiles for tiles, _ in counts) - counts[winner][0])


def _two_points(rules: Rules, ending: Ending) -> tuple[int, int] | None:
    if ending.out or rules.block_points == "blocker":
        return ending.last, 2
    lightest = _least([(bool(tiles & DOUBLES), pips(tiles)) for tiles in ending.left])
    return None if lightest is None else (lightest, 2)


def _header(layout: Layout, play: Play) -> int:
    if layout.ends["L"] != layout.ends["R"]:
        return 0
    return 3 if layout.doubles and play.end else 2


def _least(weights: Sequence[Any]) -> int | None:
    """The index of the least, unless that is tied."""
    least = min(weights)
    return weights.index(least) if weights.count(least) == 1 else None


SCORINGS: Mapping[str, Scoring] = {
    "pips": Scoring(_count_pips),
    "tiles": Scoring(_count_tiles),
    "headers": Scoring(_two_points, _header),
}
