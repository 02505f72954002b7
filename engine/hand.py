"""One hand, from the deal to the count."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Self

from engine.deal import Deal, forced_lead
from engine.layouts import new_layout
from engine.legality import check
from engine.moves import DRAW, PASS, STOP, Draw, Move, Play
from engine.rules import Rules
from engine.scoring import SCORINGS, Ending


class End(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"
    TARGET = "target"
    FORFEIT = "forfeit"
    UNFINISHED = "unfinished"


class Hand:
    """The referee's whole knowledge of a hand. `legal` has the moves of the seat in `turn`.

    Without a `leader`, the tiles decide who leads and with what. `scores` are the sides' scores
    before this hand, and `points` what they have made in it.
    """

    def __init__(
        self, rules: Rules, deal: Deal, leader: int | None = None, scores: Sequence[int] = ()
    ) -> None:
        self.rules = rules
        self.deal = deal
        self.held = list(deal.held)
        self.boneyard = list(deal.rest) if rules.drawing else []
        self.draws_left = max(rules.boneyard - rules.reserve, 0)
        self.layout = new_layout(rules)
        self.history: list[tuple[int, Move]] = []
        self.points = [0] * len(rules.sides)
        self.scores_before = tuple(scores or self.points)
        self.end = End.UNFINISHED
        self._scoring = SCORINGS[rules.scoring]
        self.given_leader = leader
        leader, leads = forced_lead(rules, deal) if leader is None else (leader, deal.held[leader])
        self.leader = self.turn = self._last_to_lay = leader
        self.legal: tuple[Move, ...] = self.layout.plays(leader, leads)
        self.over = False

    def play(self, move: Move) -> None:
        """Make a move for the seat in turn, or raise `IllegalMoveError` and change nothing."""
        if move not in self.legal:
            check(self, move)
        seat, held, layout = self.turn, self.held, self.layout
        if type(move) is Play:
            self.history.append((seat, move))
            layout.lay(seat, move)
            held[seat] = kept = held[seat] ^ move.tile.bit
            self._last_to_lay = seat
            score = self._scoring.for_play
            if (score and self._award(seat, score(layout, move))) or not kept:
                self._finish(End.TARGET if kept else End.OUT)
                return
            if layout.mid_turn:
                # Even with nothing more to lay a player stops, so that a stop gives nothing away.
                self.legal = (*layout.plays(seat, kept), STOP)
                return
        elif type(move) is Draw:
            self._draw(seat, move)
            return
        else:
            self.history.append((seat, move))
            if move is STOP:
                layout.stop()
        self.turn = seat = (seat + 1) % len(held)
        self.legal = legal = layout.plays(seat, held[seat])
        if self.draws_left or not legal:
            self._offer_draw_or_pass()

    def forfeit(self) -> None:
        """Stop here. The points made so far stand."""
        self.end, self.over, self.legal = End.FORFEIT, True, ()

    def copy(self) -> Self:
        """A hand that can be played on without touching this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.held, twin.boneyard = self.held.copy(), self.boneyard.copy()
        twin.history, twin.points = self.history.copy(), self.points.copy()
        twin.layout = self.layout.copy()
        return twin

    def redealt(self, deal: Deal) -> Self:
        """A copy that goes on from here as if `deal` had just been dealt, and has no past."""
        twin = self.copy()
        twin.deal, twin.held, twin.history = deal, list(deal.held), []
        twin.boneyard = list(deal.rest) if self.rules.drawing else []
        return twin

    def positions(self) -> Iterator["Hand"]:
        """The hand as it stood after the deal, and then after each move of its `history`."""
        hand = Hand(self.rules, self.deal, self.given_leader, self.scores_before)
        for _, move in self.history:
            yield hand.copy()
            hand.play(move)
        if self.end is End.FORFEIT:
            hand.forfeit()
        yield hand

    def _award(self, seat: int, points: int) -> bool:
        """Give points during play, and say if they reach the target."""
        side = self.rules.side_of(seat)
        self.points[side] += points
        return self.scores_before[side] + self.points[side] >= self.rules.target

    def _draw(self, seat: int, draw: Draw) -> None:
        tile = draw.tile or self.boneyard[-1]
        self.history.append((seat, Draw(tile)))
        self.boneyard.remove(tile)
        self.held[seat] |= tile.bit
        self.draws_left -= 1
        if not self.draws_left and self.rules.at_reserve == "stop":
            self._finish(End.BLOCKED)
        else:
            self.legal = self.layout.plays(seat, self.held[seat])
            self._offer_draw_or_pass()

    def _offer_draw_or_pass(self) -> None:
        """Add to the plays in `legal` what else the seat in turn may do, or end a blocked hand."""
        if self.legal:
            if self.draws_left and self.rules.voluntary_draw:
                self.legal += (DRAW,)
        elif self.draws_left:
            self.legal = (DRAW,)
        elif not self.deal.complete:  # A tile that we cannot see may fit, or be owed.
            self.legal = (PASS,) if self.layout.open_to(self.turn) else ()
        elif self.layout.is_blocked(self.held):
            self._finish(End.BLOCKED)
        else:
            self.legal = (PASS,)

    def _finish(self, end: End) -> None:
        self.over, self.legal = True, ()
        if not self.deal.complete:  # It cannot be counted, so it stays unfinished.
            return
        self.end = end
        if end is End.TARGET:
            return
        sides, left = self.rules.seat_sides, [0] * len(self.points)
        for seat, tiles in enumerate(self.held):
            left[sides[seat]] |= tiles
        ending = Ending(left, sides[self._last_to_lay], end is End.OUT)
        if award := self._scoring.for_hand(self.rules, ending):
            side, points = award
            self.points[side] += points
