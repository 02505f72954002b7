"""Trying moves through the referee, for the games that the kernel does not know."""

from collections.abc import Sequence
from math import inf
from operator import sub
from random import Random

from engine.bots.search.hidden import Hidden
from engine.bots.search.stakes import Stakes
from engine.hand import Hand
from engine.moves import STOP, Move, Play
from engine.view import View

EFFORT = 1000
"""The trials for a decision, times the length of each in tiles."""
SHORTLIST_GUESSES = 12
"""The guesses on which the rules of thumb rank the moves."""
SHORTLIST = 3
SOLVED_TILES = 5
"""With no more than this held, and nothing to draw, every line of play is tried."""


class RefereedTrials:
    """A trial is one guess, on which each move is played out once."""

    errors_to_switch = 1.0

    def __init__(self, view: View, hidden: Hidden, stakes: Stakes, random: Random) -> None:
        self._view, self._hidden, self._stakes, self._random = view, hidden, stakes, random
        self._rate_play = view.rules.variant.hints.rate_play
        self._tiles = view.tiles.bit_count() + len(hidden.places)
        self.rounds = EFFORT // (self._tiles + view.boneyard // 2 + 5)

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        hands = [self._guess() for _ in range(SHORTLIST_GUESSES)]
        ranked = sorted(moves, key=lambda move: -sum([self._appeal(hand, move) for hand in hands]))
        return ranked[:SHORTLIST]

    def run(self, moves: Sequence[Move], count: int) -> list[list[float]]:
        rows = [self._trial(moves) for _ in range(count)]
        return [[row[index] for row in rows] for index in range(len(moves))]

    def _trial(self, moves: Sequence[Move]) -> list[float]:
        start, results = self._guess(), []
        is_solved = self._tiles <= SOLVED_TILES and not start.draws_left
        for move in moves:
            hand = start.copy()
            hand.play(move)
            points = solve(hand) if is_solved else self._play_out(hand)
            results.append(self._stakes.worth(list(map(sub, points, start.points))))
        return results

    def _guess(self) -> Hand:
        deal = self._hidden.guess(self._random)
        assert deal, "deduce gives only what some deal fits"
        return self._view.imagine(deal)

    def _appeal(self, hand: Hand, move: Move) -> float:
        if type(move) is Play:
            return self._rate_play(hand, move)
        return 0 if move is STOP else -inf

    def _play_out(self, hand: Hand) -> list[int]:
        def appeal(move: Move) -> float:
            return self._appeal(hand, move)

        while legal := hand.legal:
            hand.play(max(legal, key=appeal) if len(legal) > 1 else legal[0])
        return hand.points


def solve(hand: Hand) -> list[int]:
    """Find the hand's points if every side sees all tiles and plays best. This changes `hand`."""
    while len(hand.legal) == 1:
        hand.play(hand.legal[0])
    if hand.over:
        return hand.points
    endings = []
    for move in hand.legal:
        after = hand.copy()
        after.play(move)
        endings.append(solve(after))
    return max(endings, key=Stakes(hand.rules, hand.rules.side_of(hand.turn)).worth)
