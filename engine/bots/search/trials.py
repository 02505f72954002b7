"""Trials of moves, whichever way the game is searched, and what they show."""

from collections.abc import Hashable, Sequence
from math import inf, sqrt
from operator import sub
from random import Random
from typing import Protocol

from engine.bots.search.hidden import Hidden
from engine.bots.search.refereed import RefereedTrials
from engine.bots.search.stakes import Stakes
from engine.layouts import Layout
from engine.moves import Move, Play
from engine.view import View


class Trials(Protocol):
    rounds: int
    """How many trials of two moves one decision is worth."""

    def run(self, moves: Sequence[Move]) -> list[float] | None:
        """What each move is worth on the same new guesses, or None if none could be made."""


def trials_for(view: View, hidden: Hidden, stakes: Stakes, random: Random) -> Trials:
    rules = view.rules
    if (rules.layout, rules.spinner, rules.scoring) != ("line", "none", "pips") or rules.set > 9:
        return RefereedTrials(view, hidden, stakes, random)
    from engine.bots.search.compiled import CompiledTrials  # Numba takes half a second to load.

    return CompiledTrials(view, hidden, stakes, random)


def effect(layout: Layout, move: Move) -> Hashable:
    """Equal for two moves that come to the same."""
    if not isinstance(move, Play):
        return str(move).split()[0]
    return (move.tile, move.near, layout.consequence(move.end)) if move.end else move.tile


def distinct_moves(view: View, first: Move) -> list[Move]:
    """`first`, and then the legal moves that differ from it and from each other in effect."""
    layout, moves = view.layout, dict[Hashable, Move]()
    for move in (first, *view.legal):
        moves.setdefault(effect(layout, move), move)
    return list(moves.values())


def gain(results: Sequence[float], others: Sequence[float]) -> tuple[float, float]:
    """By how much one move beat another in the same trials, and the standard error of that."""
    gains = list(map(sub, results, others))
    count = len(gains)
    if count < 2:
        return sum(gains), inf
    mean = sum(gains) / count
    return mean, sqrt(sum([(each - mean) ** 2 for each in gains]) / (count * (count - 1)))
