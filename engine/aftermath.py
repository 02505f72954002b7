"""What a player can tell about the table after a move, without seeing the others' tiles."""

from collections import Counter
from functools import lru_cache
from typing import cast

from engine.hand import Hand
from engine.match_rules import SEATS
from engine.moves import PASS, STOP, Draw, Move, Play
from engine.tiles import SUITS, TILES, Tile, TileSet

_RUN_STEPS = 2000
"""The search for a longest run gives up after this many."""


class Knowledge:
    """What the seat in turn knows about the others."""

    def __init__(self, position: Hand) -> None:
        self.position, self.rules, self.seat = position, position.rules, position.turn
        self.following = self.rules.next_seat[self.seat]
        self.partners = set(self.rules.sides[self.rules.side_of(self.seat)]) - {self.seat}
        self.unseen = self.rules.tiles_to_deal(position.number) & ~position.held[self.seat]
        self.passed_on: list[set[int]] = [set() for _ in position.held]
        """For each seat that has tiles, the numbers that it has passed on since it last drew."""
        self.shown = [Counter[int]() for _ in position.held]
        """For each seat, how often it has left each number at an end."""
        self.has_trains = SEATS[self.seat] in position.layout.ends
        layout = self.rules.table(position.number)
        for mover, move in position.history:
            if isinstance(move, Play):
                layout.lay(mover, move)
                self.unseen &= ~move.tile.bit
                self.shown[mover][move.far] += 1
            elif isinstance(move, Draw):
                self.passed_on[mover].clear()
            else:
                if move is PASS and position.held[mover]:
                    self.passed_on[mover].update(layout.ends[end] for end in layout.open_to(mover))
                layout.end_turn(mover, move)

    def possible(self, seat: int) -> TileSet:
        """Return the unseen tiles that the passes of another seat do not rule out."""
        tiles = self.unseen if self.position.held[seat] else 0
        for number in self.passed_on[seat]:
            tiles &= ~SUITS[number]
        return tiles


class Aftermath:
    """The table after a move. If the player may end the turn there, they are taken to do so."""

    def __init__(self, known: Knowledge, move: Move) -> None:
        self._known, self.move = known, move
        self._hand = hand = known.position.copy()
        # The hand's end is then not scored, which would use the others' tiles.
        hand.deal = hand.deal._replace(complete=False)
        if not isinstance(move, Draw):
            hand.play(move)
        if STOP in hand.legal and hand.turn == known.seat:
            hand.play(STOP)
        self._layout = hand.layout
        self.kept = hand.held[known.seat]
        self.may_end_turn = hand.turn != known.seat and not hand.over

    @property
    def scored(self) -> int:
        side = self._known.rules.side_of(self._known.seat)
        return self._hand.scores[side] - self._known.position.scores[side]

    @property
    def is_marked(self) -> bool:
        """Whether the player's own train has a mark, which opens it to the others."""
        return SEATS[self._known.seat] in cast(list[str], self._layout.signs().get("marked", []))

    def numbers_for(self, seat: int) -> set[int]:
        """Return the numbers that `seat` could build on."""
        return {self._layout.ends[end] for end in self._layout.open_to(seat)}

    def numbers_kept(self) -> set[int]:
        return {number for number, suit in enumerate(SUITS) if suit & self.kept}

    def follows(self) -> list[Tile]:
        """List the player's tiles that fit."""
        plays = self._layout.plays(self._known.seat, self.kept)
        return list(dict.fromkeys(play.tile for play in plays))

    def fitting_for(self, seat: int) -> int:
        """Count the tiles that fit, among those that another seat might hold."""
        return len({play.tile for play in self._layout.plays(seat, self._known.possible(seat))})

    def scoring_replies(self) -> list[int]:
        """List the best score of each tile with which the next player might score."""
        rules, seat = self._known.rules, self._known.following
        if not rules.scores_moves:
            return []
        start, side, possible = self._hand, rules.side_of(seat), self._known.possible(seat)
        # Going out may score, so the seat is given other tiles only if it has some.
        others = possible if start.held[seat].bit_count() > 1 else 0
        best: dict[Tile, int] = {}
        for reply in self._layout.plays(seat, possible):
            hand = start.copy()
            hand.held[seat], hand.legal = others | reply.tile.bit, (reply,)
            hand.play(reply)
            made = hand.scores[side] - start.scores[side]
            if rules.variant.margin((made, 0), 0) > 0:
                best[reply.tile] = max(made, best.get(reply.tile, 0))
        return list(best.values())

    def stopping_replies(self) -> int:
        """Count the tiles with which the next player might leave this one no tile that fits."""
        known, stoppers = self._known, set()
        for reply in self._layout.plays(known.following, known.possible(known.following)):
            layout = self._layout.copy()
            layout.lay(known.following, reply)
            if layout.mid_turn and layout.may_stop:
                layout.end_turn(known.following, STOP)
            if not layout.plays(known.seat, self.kept):
                stoppers.add(reply.tile)
        return len(stoppers)

    def own_run(self) -> int | None:
        """Count the most tiles that the player could lay in a row on their own train.

        Returns None if they have no train, or too many runs to try.
        """
        number = self._layout.ends.get(SEATS[self._known.seat])
        return None if number is None else _longest_run(number, self.kept)


@lru_cache(maxsize=64)
def _longest_run(start: int, held: TileSet) -> int | None:
    steps = 0

    def extend(number: int, tiles: TileSet) -> int:
        nonlocal steps
        steps += 1
        longest, fitting = 0, tiles & SUITS[number]
        while fitting and steps <= _RUN_STEPS:
            first = TILES[fitting.bit_length() - 1]
            fitting ^= first.bit
            longest = max(longest, 1 + extend(first.pips - number, tiles ^ first.bit))
        return longest

    longest = extend(start, held)
    return longest if steps <= _RUN_STEPS else None
