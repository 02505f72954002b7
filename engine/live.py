"""A match in progress, which deals its own hands and is given its moves from outside."""

from collections.abc import Iterable
from copy import copy
from hashlib import shake_256
from struct import unpack
from typing import Self

from analytics.translation import _
from engine.deal import shuffled_deal
from engine.errors import IllegalMoveError
from engine.match import RefereedMatch
from engine.match_rules import Rules
from engine.moves import DRAW, Draw, Move
from engine.view import View


class MatchInPlay(RefereedMatch):
    """The same `rules`, `seed` and `moves` always give the same match.

    `hand` is the current hand: `hand.legal` has the moves of the seat in `hand.turn`.
    """

    def __init__(
        self, rules: Rules, seed: int, moves: Iterable[Move] = (), single_hand: bool = False
    ) -> None:
        super().__init__(rules)
        self.seed = seed
        self.single_hand = single_hand
        self.hand = self.start_hand(shuffled_deal(rules, seed))
        for move in moves:
            self.play(move)

    @property
    def moves(self) -> list[Move]:
        """Every move so far, as it was given to `play`."""
        made = [move for hand in self.hands for _seat, move in hand.history]
        return [DRAW if isinstance(move, Draw) else move for move in made]

    def copy(self) -> Self:
        """Return a match that can be played on without changing this one."""
        twin = copy(self)
        twin.hand = self.hand.copy()
        twin.hands = [*self.hands[:-1], twin.hand]
        return twin

    def views(self, seating: int = 0) -> list[View]:
        """Make a view for each seat, which follows the match from now on.

        Each `seating` gives other random seeds, so that a bot cannot recognise a repeated deal.
        """
        # A one-way hash reveals nothing about the deals, and every language can use 32 bits.
        count = self.rules.players
        noise = shake_256(f"seats {self.seed} {seating}".encode()).digest(4 * count)
        return [View(self, seat, seed) for seat, seed in enumerate(unpack(f"<{count}I", noise))]

    def play(self, move: Move, and_forced: bool = False) -> tuple[Move, ...]:
        """Make a move as `Hand.play` does. If that ends the hand, deal the next one."""
        if type(move) is Draw and move.tile:  # Only a record may say which tile is drawn.
            raise IllegalMoveError(_("cannot {move} now", move=move))
        return self.hand.play(move, and_forced) or self._deal_next_hand(and_forced)

    def play_forced(self) -> tuple[Move, ...]:
        """Play on until a seat has a choice, and return its moves. There are none at the end."""
        while len(legal := self.hand.legal) == 1:
            if not self.hand.play(legal[0], and_forced=True):
                self._deal_next_hand(and_forced=False)
        return legal

    def _deal_next_hand(self, and_forced: bool) -> tuple[Move, ...]:
        if self.single_hand or self.over:
            return ()
        self.hand = self.start_hand(shuffled_deal(self.rules, self.seed, len(self.hands)))
        return self.play_forced() if and_forced else self.hand.legal
