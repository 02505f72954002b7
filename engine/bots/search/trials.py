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
from engine.kernel_rules import LARGEST_SET
from engine.layouts import TileLayout
from engine.match_rules import Rules
from engine.moves import Move, Play
from engine.view import View

LARGE_HAND = 20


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
    kernel = kernel_for(view.rules)
    # A kernel is imported only when it is needed, since Numba takes half a second to load.
    kind = resolve_name(kernel) if kernel else RefereedTrials
    return cast(Trials, kind(view, hidden, stakes, random))


def kernel_for(rules: Rules) -> str:
    """Name the compiled `Trials` class for these rules as `module:name`, or return ""."""
    if not _has_numba():
        return ""
    if own := rules.variant.hints.own_kernel:
        return own
    allowed = rules.variant.kernel_options
    if all(value in allowed.get(name, ()) for name, value in rules.settings.items()):
        return "engine.bots.search.compiled:CompiledTrials"
    if rules.variant.kernel_rules and rules.set <= LARGEST_SET:
        return "engine.bots.search.general:GeneralTrials"
    return ""


def is_costly(rules: Rules) -> bool:
    """Say whether a decision may take many times as long to search as in the usual games."""
    return not kernel_for(rules) or rules.hand_size > LARGE_HAND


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
