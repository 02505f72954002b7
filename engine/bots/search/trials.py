"""Trials of moves, whichever way the game is searched, and what they show."""

from collections.abc import Hashable, Sequence
from functools import cache
from importlib.util import find_spec
from math import inf, sqrt
from operator import sub
from pkgutil import resolve_name
from random import Random
from typing import Protocol, cast

from engine.bots.search.hidden import Hidden
from engine.bots.search.refereed import RefereedTrials
from engine.bots.search.stakes import Stakes
from engine.layouts import TileLayout
from engine.moves import Move, Play
from engine.view import View


class Trials(Protocol):
    rounds: int
    """How many trials one decision is worth."""
    errors_to_switch: float
    """The standard errors by which another move must beat the first of the shortlist."""

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        """Return the moves that are worth trying."""

    def run(self, moves: Sequence[Move], count: int) -> list[list[float]]:
        """Rate each move in the same `count` new trials. A trial with no deal is left out."""


def trials_for(view: View, hidden: Hidden, stakes: Stakes, random: Random) -> Trials:
    if (own := view.rules.variant.hints.own_kernel) and _has_numba():
        return cast(Trials, resolve_name(own)(view, hidden, stakes, random))
    allowed = view.rules.variant.kernel_options
    fits = all(value in allowed.get(name, ()) for name, value in view.rules.settings.items())
    if not (fits and _has_numba()):
        return RefereedTrials(view, hidden, stakes, random)
    from engine.bots.search.compiled import CompiledTrials  # Numba takes half a second to load.

    return CompiledTrials(view, hidden, stakes, random)


@cache
def _has_numba() -> bool:
    """Tell whether Numba is installed. It has no wheel for an Intel Mac from Python 3.14 on."""
    return find_spec("numba") is not None


def _effect(layout: TileLayout, move: Move) -> Hashable:
    """Return equal values for two moves that have the same result."""
    if not isinstance(move, Play):
        return move
    return (move.tile, move.near, layout.end_kind(move.end)) if move.end else move.tile


def distinct_moves(view: View, first: Move) -> list[Move]:
    """List `first`, and then the legal moves that differ from it and from each other in effect."""
    layout, moves = view.layout, dict[Hashable, Move]()
    for move in (first, *view.legal):
        moves.setdefault(_effect(layout, move), move)
    return list(moves.values())


def gain(results: Sequence[float], others: Sequence[float]) -> tuple[float, float]:
    """Return how much one move beat another by in the same trials, and the standard error.

    The error is widened for few trials, much as Student's t would be, and is infinite for three.
    """
    gains = list(map(sub, results, others))
    count = len(gains)
    mean = sum(gains) / max(count, 1)
    if count <= 3:
        return mean, inf
    return mean, sqrt(sum([(each - mean) ** 2 for each in gains]) / (count * (count - 3)))
