"""A hand as an onlooker follows it, knowing only how many tiles each player holds."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.deal import Deal, first_to_lead
from engine.hand import Hand
from engine.match_rules import SEATS, Rules
from engine.moves import DRAW, PASS, STOP, Draw, Move, Play
from engine.records.text import RecordLine
from engine.tiles import SUITS, UNSEEN, Tile, TileSet, spell, tiles_in


class WatchedHand:
    """`hand` has the table, the turn and the points so far. Its seats hold only `UNSEEN`."""

    def __init__(self, rules: Rules, previous: Hand | None, leader: int) -> None:
        seats = range(rules.players)
        self.rules = rules
        self.unlaid = rules.tiles_to_deal(previous.number + 1 if previous else 1)
        deal = Deal((UNSEEN,) * rules.players, tuple(tiles_in(self.unlaid)), complete=False)
        self.hand = Hand(rules, deal, leader, previous)
        self.counts = [rules.hand_size for _ in seats]
        self.is_blocked = False
        self.listed: list[TileSet] = [0 for _ in seats]
        """The tiles left that have been named, by seat."""
        self.taps: list[int] = []
        """For each move of the hand's `history`, the tap that made it."""
        tiles_decide = rules.variant.leader(rules, previous, leader) is None
        self._forced_leads = _forced_leads(rules, self.unlaid) if tiles_decide else []
        self._given = self.counts.copy()
        self._due: list[dict[Tile, int]] = [{} for _ in seats]
        self._lacks: list[list[Lack]] = [[] for _ in seats]
        self._idle_passes = 0

    @property
    def is_played_out(self) -> bool:
        return self.hand.over or self.is_blocked

    def plays(self, tile: Tile) -> tuple[Play, ...]:
        """List the ways in which the seat in turn could lay `tile`, if it held it."""
        possible = self.unlaid
        if self._forced_leads and not self.hand.history:
            possible = sum(self._forced_leads)
        return self.hand.layout.plays(self.hand.turn, tile.bit & possible)

    def other_move(self) -> Move | None:
        """Return what the seat in turn does if it lays no tile, or None if it must lay one."""
        hand, layout = self.hand, self.hand.layout
        if layout.mid_turn and layout.may_stop:
            return STOP
        if not layout.open_to(hand.turn):
            return None
        return DRAW if hand.draws_left and layout.may_draw else PASS

    @property
    def may_be_blocked(self) -> bool:
        return not self.hand.draws_left and self.other_move() is PASS

    def play(self, move: Move, tap: int) -> None:
        """Make one of `plays`, or `other_move`. A seat with no tile left passes by itself."""
        self.make(move, tap)
        while not (self.is_played_out or self.counts[self.hand.turn]) and self.other_move() is PASS:
            self.make(PASS, tap)

    def owed(self, seat: int) -> int:
        """Count the seat's tiles left that are still to be named."""
        return self.counts[seat] - self.left()[seat].bit_count()

    def left(self) -> list[TileSet]:
        """Return `listed`, with the last seat's tiles too if they are all that remain."""
        left, rest = self.listed.copy(), self.unlaid - sum(self.listed)
        for seat, count in enumerate(self.counts):
            if count == (left[seat] | rest).bit_count():
                left[seat] |= rest
        return left

    def drawn(self, seat: int, left: TileSet) -> list[Tile]:
        """List in order the tiles that the seat may have drawn, if it now holds `left`."""
        due = self._due[seat] | dict.fromkeys(tiles_in(left), self._given[seat])
        return order_given(due, self._lacks[seat])[self.rules.hand_size :]

    def lines(self, last_tap: int) -> list[RecordLine]:
        """Write the hand, once no tile is owed. Each line is numbered by its first tap."""
        left = self.left()
        drawn = [iter(self.drawn(seat, tiles)) for seat, tiles in enumerate(left)]
        lines: list[RecordLine] = []
        last = None
        for tap, (seat, move) in zip(self.taps, self.hand.history, strict=True):
            written = Draw(next(drawn[seat])) if isinstance(move, Draw) else move
            if seat != last:
                lines.append(RecordLine(tap, f"{SEATS[seat]}: {written}"))
            elif move is not STOP:
                lines[-1] = RecordLine(lines[-1].number, f"{lines[-1].text}, {written}")
            last = seat
        return lines + [
            RecordLine(last_tap, f"{SEATS[seat]} left: {spell(tiles)}")
            for seat, tiles in enumerate(left)
            if tiles
        ]

    def make(self, move: Move, tap: int) -> None:
        """Make this one move, which is known to be possible."""
        hand, layout, seat = self.hand, self.hand.layout, self.hand.turn
        signs = layout.signs()
        if isinstance(move, Play):
            if (leads := self._forced_leads) and not hand.history:
                outranking = sum(leads[: leads.index(move.tile.bit)])
                for lacks in self._lacks:
                    lacks.append(Lack(self.rules.hand_size, outranking))
            self.unlaid ^= move.tile.bit
            self.counts[seat] -= 1
            self._due[seat][move.tile] = self._given[seat]
            hand.held[seat] = move.tile.bit | (UNSEEN if self.counts[seat] else 0)
        elif move is not STOP:
            fitting = 0
            for end in layout.open_to(seat):
                fitting |= SUITS[layout.ends[end]] & self.unlaid
            is_certain = move is PASS or not self.rules.voluntary_draw
            self._lacks[seat].append(Lack(self._given[seat], fitting, is_certain))
        hand.legal = (move,)
        hand.play(move)
        self.taps.append(tap)
        if move is DRAW:
            hand.held[seat] = UNSEEN
            self.counts[seat] += 1
            self._given[seat] += 1
        # A pass that marks a train opens it to the others, so it does not count towards a block.
        is_idle = move is PASS and not hand.draws_left and layout.signs() == signs
        self._idle_passes = self._idle_passes + 1 if is_idle else 0
        if not hand.over and self.may_be_blocked:
            is_open = any(SUITS[number] & self.unlaid for number in layout.ends.values())
            self.is_blocked = not is_open or self._idle_passes == self.rules.players


class Lack(NamedTuple):
    """What a move shows: the player held none of `tiles`, having been given `given` in all."""

    given: int
    tiles: TileSet
    is_certain: bool = True
    """False for a draw that the rules allow with a tile that fits."""


def order_given(due: Mapping[Tile, int], lacks: Sequence[Lack]) -> list[Tile]:
    """Order a player's tiles as they may have come: first the deal, and then each draw.

    `due` says how many tiles the player had been given when each was laid or left. If no order
    explains every lack, this one explains as many as it can from the start, so that the referee
    refuses the first move that cannot be true.
    """
    order = _order(due, lacks)
    certain = [lack for lack in lacks if lack.is_certain]
    count = len(certain)
    while order is None:  # With no lack there is always an order.
        order = _order(due, certain[:count])
        count -= 1
    return order


@lru_cache(maxsize=16)
def _forced_leads(rules: Rules, tiles: TileSet) -> list[TileSet]:
    """List the tiles that some deal obliges a player to lead, each outranking the next."""
    leads = []
    while tiles.bit_count() >= rules.players * rules.hand_size:
        leads.append(first_to_lead(rules, tiles))
        tiles ^= leads[-1]
    return leads


def _order(due: Mapping[Tile, int], lacks: Sequence[Lack]) -> list[Tile] | None:
    """Fill each place with the tile that is due soonest, of those that may have come by then."""
    barred, later = [0] * len(due), 0
    for lack in lacks:
        barred[lack.given - 1] |= lack.tiles
    for place in reversed(range(len(due))):
        barred[place] = later = later | barred[place]
    waiting, order = sorted(due, key=due.__getitem__), []
    for place, tiles in enumerate(barred):
        chosen = next((tile for tile in waiting if not tile.bit & tiles), None)
        if chosen is None or due[chosen] <= place:
            return None
        waiting.remove(chosen)
        order.append(chosen)
    return order
