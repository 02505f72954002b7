"""Working out which of a player's tiles were drawn, since an onlooker does not see them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.tiles import Tile, TileSet


class Lack(NamedTuple):
    """What a move shows: the player held none of `tiles`, having been given `given` in all."""

    given: int
    tiles: TileSet
    is_certain: bool = True
    """False for a draw that the rules allow with a tile that fits."""


def order_given(due: Mapping[Tile, int], lacks: Sequence[Lack]) -> list[Tile]:
    """Order a player's tiles as they may have come: first the deal, and then each draw.

    `due` says how many tiles the player had been given when each was laid or left. If no order
    explains every lack, this one explains as many as it can from the start, so that the referee
    refuses the first move that cannot be true.
    """
    order = _order(due, lacks)
    certain = [lack for lack in lacks if lack.is_certain]
    count = len(certain)
    while order is None:  # With no lack there is always an order.
        order = _order(due, certain[:count])
        count -= 1
    return order


def _order(due: Mapping[Tile, int], lacks: Sequence[Lack]) -> list[Tile] | None:
    """Fill each place with the tile that is due soonest, of those that may have come by then."""
    barred, later = [0] * len(due), 0
    for lack in lacks:
        barred[lack.given - 1] |= lack.tiles
    for place in reversed(range(len(due))):
        barred[place] = later = later | barred[place]
    waiting, order = sorted(due, key=due.__getitem__), []
    for place, tiles in enumerate(barred):
        chosen = next((tile for tile in waiting if not tile.bit & tiles), None)
        if chosen is None or due[chosen] <= place:
            return None
        waiting.remove(chosen)
        order.append(chosen)
    return order
