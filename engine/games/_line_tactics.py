"""A club player's rules of thumb for games on one line. Weights are in pips."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_

from engine.layouts import TileLayout
from engine.moves import Draw, Play
from engine.tiles import SUITS, TileSet, full_set
from engine.view import View

DOUBLE = 6.0  # A double has half as many chances to be laid later.
VARIETY = 2.0  # For each number still in the hand.
FOLLOW = 2.0  # For each tile in the hand that fits afterwards.
SHUT_OUT = 20.0  # For leaving the next player nothing that fits.


def best_on_line(
    view: View, plays: Sequence[Play], bonus: Callable[[TileLayout, Play, list[TileSet]], float]
) -> Play:
    """Choose a play that sheds doubles, keeps a tile to follow, and shuts the others out.

    `bonus` rates it for the game, from the layout after it and the tiles that each seat may hold.
    """
    rules, held, possible = view.rules, view.held, _possible_tiles(view)

    def worth(play: Play) -> float:
        layout = view.layout
        layout.lay(view.seat, play)
        kept, fitting = view.tiles ^ play.tile.bit, fitting_tiles(layout)
        total = DOUBLE if play.tile.is_double else 0.0
        total += VARIETY * sum(1 for suit in SUITS if suit & kept)
        total += FOLLOW * (kept & fitting).bit_count()
        for seat, tiles in enumerate(possible):
            if seat != view.seat:
                weight = 1 if seat == (view.seat + 1) % rules.players else 0.5
                if rules.side_of(seat) == rules.side_of(view.seat):
                    weight = -0.5
                total += SHUT_OUT * chance_of_none(fitting, tiles, held[seat]) * weight
        return total + bonus(layout, play, possible)

    return max(plays, key=worth)


def chance_of_none(wanted: TileSet, possible: TileSet, held: int) -> float:
    """Return the chance that `held` tiles out of `possible` include none of `wanted`."""
    total, others = possible.bit_count(), (possible & ~wanted).bit_count()
    chance = 1.0
    for taken in range(min(held, total)):
        chance *= max(others - taken, 0) / (total - taken)
    return chance


def fitting_tiles(layout: TileLayout) -> TileSet:
    """Return the tiles that fit an end."""
    return reduce(or_, [SUITS[number] for number in layout.ends.values()], 0)


def _possible_tiles(view: View) -> list[TileSet]:
    """Find what each seat may hold, if a pass or a draw means that nothing fitted."""
    layout = view.rules.variant.layout(view.rules)
    unseen = full_set(view.rules.set) & ~view.tiles
    lacks = [0] * view.rules.players
    for seat, move in view.history:
        if isinstance(move, Play):
            layout.lay(seat, move)
            unseen &= ~move.tile.bit
        elif isinstance(move, Draw):
            lacks[seat] = fitting_tiles(layout)
        else:
            lacks[seat] |= fitting_tiles(layout)
            layout.end_turn(seat, move)
    return [unseen & ~lacking for lacking in lacks]
