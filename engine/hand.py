"""One hand, from the deal to the score."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from operator import sub
from typing import Self

from engine.deal import Deal, forced_lead
from engine.legality import check_move
from engine.match_rules import SEATS, Rules
from engine.moves import DRAW, PASS, STOP, Draw, Move, Play
from engine.tiles import TileSet, spell


class End(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"
    TARGET = "target"
    FORFEIT = "forfeit"
    UNFINISHED = "unfinished"


class Hand:
    """All that the referee knows about a hand. `legal` has the moves of the seat in `turn`.

    Without a `leader`, the tiles decide who leads and with what. `previous` is the hand before.
    `scores` are the sides' scores in the match, and `points` the part made in this hand.
    `last_seat` laid the last tile. Once somebody has gone out, `turn` is their seat.
    """

    def __init__(
        self, rules: Rules, deal: Deal, leader: int | None = None, previous: "Hand | None" = None
    ) -> None:
        self.rules = rules
        self.deal = deal
        self.previous = previous
        self.number: int = previous.number + 1 if previous else 1
        self.scores: list[int] = previous.scores.copy() if previous else [0] * len(rules.sides)
        self.held = list(deal.held)
        self.boneyard = list(deal.rest) if rules.variant.drawing else []
        self.draws_left = rules.draws
        self.layout = rules.table(self.number)
        self.history: list[tuple[int, Move]] = []
        self.end = End.UNFINISHED
        self.over = False
        self.winner: int | None = None
        self._score_move = rules.variant.score_move if rules.scores_moves else None
        self._next_seat = rules.next_seat
        self.given_leader = leader
        leader, leads = forced_lead(rules, deal) if leader is None else (leader, deal.held[leader])
        self.leader = self.turn = self.last_seat = leader
        self.legal: tuple[Move, ...] = self.layout.plays(leader, leads)
        if self.layout.centre:  # The leader may have nothing that fits it.
            self.legal = self._with_other_moves(self.legal)

    @property
    def points(self) -> list[int]:
        before = self.previous.scores if self.previous else [0] * len(self.scores)
        return list(map(sub, self.scores, before))

    @property
    def last_side(self) -> int:
        """The side that laid the last tile."""
        return self.rules.seat_sides[self.last_seat]

    def is_out(self, seat: int) -> bool:
        """Say whether the side of `seat`, which has just laid a tile, has gone out with it."""
        if self.rules.variant.both_go_out:
            return not self.tiles_by_side()[self.rules.seat_sides[seat]]
        return not self.held[seat] and not self.layout.bars_going_out

    def tiles_by_side(self) -> list[TileSet]:
        held = self.held
        return [held[0] | held[2], held[1] | held[3]] if self.rules.teams else held

    def play(self, move: Move, and_forced: bool = False) -> tuple[Move, ...]:
        """Make a move for the seat in turn, or raise `IllegalMoveError` and change nothing.

        With `and_forced`, play on until a seat has a choice. Returns the new `legal`.
        """
        if move not in self.legal:
            check_move(self, move)
        seat, held, layout = self.turn, self.held, self.layout
        while True:
            if type(move) is Play:
                self.history.append((seat, move))
                was_barred = layout.bars_going_out
                layout.lay(seat, move)
                held[seat] = kept = held[seat] ^ move.tile.bit
                self.last_seat = seat
                if self._score_move and self._score_ends_match(move):
                    return self._finish(End.OUT if self.is_out(seat) else End.TARGET)
                if not kept and self.is_out(seat):
                    return self._finish(End.OUT)
                if was_barred and 0 in held:  # This covers the last tile of another seat.
                    self.turn = held.index(0)
                    return self._finish(End.OUT)
                if not layout.mid_turn:
                    self.turn = seat = self._next_seat[seat]
            elif isinstance(move, Draw):
                self._draw(seat, move)
                if not self.draws_left and self.rules.stop_at_reserve:
                    return self._finish(End.BLOCKED)
            else:
                self.history.append((seat, move))
                layout.end_turn(seat, move)
                if self._score_move and self._score_ends_match(move):
                    return self._finish(End.TARGET)
                self.turn = seat = self._next_seat[seat]
            legal: tuple[Move, ...] = layout.plays(seat, held[seat])
            if not legal or self.draws_left or layout.mid_turn:
                legal = self._with_other_moves(legal)
            if len(legal) != 1 or not and_forced:
                self.legal = legal
                return legal
            move = legal[0]

    def forfeit(self) -> None:
        """End the hand now. The points made so far stand."""
        self.end, self.over, self.legal = End.FORFEIT, True, ()

    def copy(self) -> Self:
        """Return a hand that can be played on without changing this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.held, twin.boneyard = self.held.copy(), self.boneyard.copy()
        twin.history, twin.scores = self.history.copy(), self.scores.copy()
        twin.layout = self.layout.copy()
        return twin

    def redealt(self, deal: Deal) -> Self:
        """Return a copy with no history, in which the tiles not yet laid are those of `deal`."""
        twin = self.copy()
        twin.deal, twin.held, twin.history = deal, list(deal.held), []
        twin.boneyard = list(deal.rest) if self.rules.variant.drawing else []
        return twin

    def positions(self) -> Iterator["Hand"]:
        """Yield the hand as it was after the deal, and then after each move of its `history`."""
        hand = Hand(self.rules, self.deal, self.given_leader, self.previous)
        for _, move in self.history:
            yield hand.copy()
            hand.play(move)
        if self.end is End.FORFEIT:
            hand.forfeit()
        yield hand

    def __repr__(self) -> str:
        held = "; ".join(
            f"{SEATS[at]}: {spell(tiles) or '-'}" for at, tiles in enumerate(self.held)
        )
        state = self.end if self.over else f"{SEATS[self.turn]} to move"
        return f"Hand {self.number}, {state} ({self.layout}). {held}"

    def _award(self, points: Mapping[int, int]) -> None:
        for side, amount in points.items():
            self.scores[side] += amount

    def _score_ends_match(self, move: Move) -> bool:
        """Score the move just made, and say whether that ends the match."""
        points = self._score_move(self, move) if self._score_move else {}
        self._award(points)
        return bool(points) and self.rules.variant.ends_match(self)

    def _draw(self, seat: int, draw: Draw) -> None:
        tile = draw.tile or self.boneyard[-1]
        self.history.append((seat, Draw(tile)))
        self.boneyard.remove(tile)
        self.held[seat] |= tile.bit
        self.draws_left -= 1
        self.layout.note_draw()

    def _with_other_moves(self, plays: tuple[Move, ...]) -> tuple[Move, ...]:
        """Add to `plays` what else the seat in turn may do. A blocked hand ends here."""
        if self.layout.mid_turn and self.layout.may_stop:
            return (*plays, STOP)  # Even with no play left, so that stopping reveals nothing.
        if self.draws_left:
            if not self.layout.may_draw:
                return plays or (PASS,)
            return (*plays, DRAW) if self.rules.voluntary_draw or not plays else plays
        if plays:
            return plays
        if not self.deal.complete:  # A tile that the record does not show may fit.
            return (PASS,) if self.layout.open_to(self.turn) else ()
        return self._finish(End.BLOCKED) if self.layout.is_blocked(self.held) else (PASS,)

    def _finish(self, end: End) -> tuple[Move, ...]:
        self.over, self.legal = True, ()
        if self.deal.complete:  # Otherwise it cannot be scored, so it stays unfinished.
            self.end = end
            if end is not End.TARGET:
                self.winner, points = self.rules.variant.score_hand(self)
                self._award(points)
        return self.legal
