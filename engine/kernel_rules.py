"""How a game tells the search's compiled kernel what to play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

LARGEST_SET = 9
"""The largest whose tiles fit a machine word."""


@dataclass(frozen=True, kw_only=True)
class KernelRules:
    """One hand's rules, as a choice among the parts that the kernel has.

    The players, sides, set, target and drawing come from `Rules`. The defaults are plain Block.
    """

    trains: bool = False
    """A train for each seat, started with its highest double, in place of a line."""
    spinners: Literal["none", "first", "all"] = "none"
    tile_points: Literal["none", "headers", "multiples", "divisions"] = "none"
    """What the ends score: two alike, a multiple of five, or each three and five in their sum."""
    exact_target: bool = False
    """Whether a tile scores nothing if its points would pass the target."""
    finish_hand: bool = False
    """Whether the hand goes on after a tile has reached the target."""
    out_points: int = 0
    """Part of the points of the tile with which a side goes out."""
    both_out: bool = False
    """Whether a team is out only when both partners are."""
    block_winner: Literal["nobody", "last", "side", "player", "blocker", "tiles", "doubles"] = (
        "side"
    )
    """`last` laid the last tile. The next three go by pips, as the option `block-winner` does.
    `tiles` puts the fewest tiles before pips, and `doubles` puts holding no double before them."""
    leader_wins_ties: bool = False
    count: Literal["nothing", "opponents", "all", "net", "tiles"] = "opponents"
    """What the winner scores: pips, as the option `count` says, or five for each tile left."""
    rounding: Literal["none", "nearest", "up"] = "none"
    """How that is rounded to five."""
    prizes: Sequence[Sequence[int]] = ()
    """By the side that wins the hand, what each side scores besides."""
    capicua: int = 0
    chuchazo: int = 0
    round_pass: int = 0
    opening_pass: int = 0


def prize_for_winner(points: int, sides: int) -> list[list[int]]:
    return [[points * (side == winner) for side in range(sides)] for winner in range(sides)]
