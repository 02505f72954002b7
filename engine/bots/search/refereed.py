"""Trying moves through the referee, for the games that the kernel does not know."""

from collections.abc import Sequence
from operator import sub
from random import Random

from engine.bots.search.habits import habit_for
from engine.bots.search.hidden import Hidden
from engine.bots.search.stakes import Stakes
from engine.hand import Hand
from engine.moves import Move
from engine.view import View

TILES_A_DECISION = 2000
"""The effort: playouts for a decision, times the tiles that are still held."""
SOLVED_TILES = 5
"""With no more than this held, and nothing to draw, every line of play is tried."""


class RefereedTrials:
    def __init__(self, view: View, hidden: Hidden, stakes: Stakes, random: Random) -> None:
        self._view, self._hidden, self._stakes, self._random = view, hidden, stakes, random
        self._habit = habit_for(view.rules)
        self._tiles = view.tiles.bit_count() + len(hidden.places)
        self.rounds = max(TILES_A_DECISION // (2 * self._tiles + 12), 4)

    def run(self, moves: Sequence[Move]) -> list[float] | None:
        deal = self._hidden.guess(self._random)
        if deal is None:
            return None
        start, results = self._view.imagine(deal), []
        solvable = self._tiles <= SOLVED_TILES and not start.draws_left
        for move in moves:
            hand = start.copy()
            hand.play(move)
            points = _solve(hand) if solvable else self._play_out(hand)
            results.append(self._stakes.worth(list(map(sub, points, start.points))))
        return results

    def _play_out(self, hand: Hand) -> list[int]:
        habit = self._habit
        while legal := hand.legal:
            hand.play(habit(hand) if len(legal) > 1 else legal[0])
        return hand.points


def _solve(hand: Hand) -> list[int]:
    """The points if every side sees all the tiles, and plays for its own margin."""
    while len(hand.legal) == 1:
        hand.play(hand.legal[0])
    if hand.over:
        return hand.points
    endings = []
    for move in hand.legal:
        after = hand.copy()
        after.play(move)
        endings.append(_solve(after))
    return max(endings, key=Stakes(hand.rules, hand.rules.side_of(hand.turn)).worth)
