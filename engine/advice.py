"""A review's findings in a player's words."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TypeVar

from analytics.translation import _
from engine.hand import Hand
from engine.layouts import TileLayout
from engine.moves import PASS, Draw, Move, Play
from engine.reasons import reasons

COSTLIEST = 3
LEAST_COST = 0.05
"""A smaller cost would be written as 0.0."""

T = TypeVar("T")


def costliest(decisions: Iterable[T], cost: Callable[[T], float]) -> list[T]:
    """List the few decisions that cost most, the worst first."""
    costly = (each for each in decisions if cost(each) >= LEAST_COST)
    return sorted(costly, key=cost, reverse=True)[:COSTLIEST]


def position_before(hand: Hand, move: int) -> Hand:
    return next(islice(hand.positions(), move, None))


def in_words(position: Hand, move: Move) -> str:
    """Name a move in a phrase, such as "2-2 on the right end"."""
    return phrase(position.layout, move)


def phrase(layout: TileLayout, move: Move) -> str:
    """Name a move where the position is not at hand. Any layout of its game will do."""
    if isinstance(move, Draw):
        return _("drawing a tile")
    if not isinstance(move, Play):
        return _("passing") if move is PASS else _("ending the turn")
    if move.end is None:
        return _("leading {tile}", tile=move.halves)
    return _("{tile} on {place}", tile=move.halves, place=layout.place_name(move.end))


def reason(
    position: Hand, played: Move, best: Move, names: Sequence[str], *, is_own: bool = False
) -> str:
    """Say what favoured `best` over `played`, or nothing if no plain fact did."""
    return " ".join(each.text for each in reasons(position, played, best, names, is_own=is_own))
