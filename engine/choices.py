"""The points of a recorded match at which a seat had a choice, numbered as a replay shows them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.hand import End, Hand
from engine.match import RefereedMatch
from engine.moves import STOP, Move


def frame_of(moves: Iterable[tuple[int, Move]]) -> int:
    """Return the number that a replay gives the last of a hand's moves so far."""
    return sum(move is not STOP for _seat, move in moves)


class Place(NamedTuple):
    """Hands and moves count from 1. A stop has no number, and goes by the move before it."""

    hand: int
    move: int
    is_stop: bool = False

    @classmethod
    def of(cls, hand: int, history: list[tuple[int, Move]], answer: Move | None) -> "Place":
        """Give the place of the `answer` that follows a hand's `history`."""
        shown = frame_of(history)
        return cls(hand, shown, is_stop=True) if answer is STOP else cls(hand, shown + 1)


class Choice(NamedTuple):
    place: Place
    seat: int
    played: Move | None
    """None if the record ends here, as it does at a forfeit."""


class Rerun(RefereedMatch):
    """Goes through a recorded match again. A `View` of it sees what the seat saw at the time."""

    def __init__(self, recorded: RefereedMatch) -> None:
        super().__init__(recorded.rules)
        self._recorded = recorded

    def choices(self, index: int) -> Iterator[Choice]:
        """Yield the choices in the hand of this index. The match stands at each in turn."""
        recorded, forfeiter = self._recorded.hands[index], self._recorded.forfeiter
        hand = Hand(self.rules, recorded.deal, recorded.given_leader, recorded.previous)
        self.hands = [*self._recorded.hands[:index], hand]
        for _seat, move in recorded.history:
            yield from _choice(hand, move)
            hand.play(move)
        if recorded.end is End.FORFEIT and hand.turn != forfeiter and STOP in hand.legal:
            yield from _choice(hand, STOP)  # A record does not write its stops.
            hand.play(STOP)
        if forfeiter in (None, hand.turn):
            yield from _choice(hand, None)


def _choice(hand: Hand, played: Move | None) -> Iterator[Choice]:
    if len(hand.legal) > 1:
        yield Choice(Place.of(hand.number, hand.history, played), hand.turn, played)
