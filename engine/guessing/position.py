"""All that a seat knows of the hand in progress, and whole hands that agree with it.

The search's deductions say what the others may hold now, and the onlooker's say in which order
they may have got their tiles. The referee then plays each guess from the deal, so it is checked.
"""

from dataclasses import replace
from random import Random

from engine.bots.search.hidden import Hidden, deduce_assuming
from engine.deal import Deal, first_to_lead
from engine.errors import MoveError
from engine.guessing.earlier import Start
from engine.guessing.reading import Seen, impossible
from engine.hand import Hand
from engine.match import RefereedMatch
from engine.moves import DRAW, Draw, Move, Play
from engine.onlooker.hand import WatchedHand
from engine.tiles import TILES, TileSet, tiles_in
from engine.view import View

_PLAIN_TRIES = 30
_SWAPS_FOR_EACH_PLACE = 3


class Position:
    def __init__(self, seen: Seen, start: Start) -> None:
        self.seen, self.start = seen, start
        self._watched = watched = _watch(seen, start)
        if laid := seen.tiles & ~watched.unlaid:
            raise impossible(f'{tiles_in(laid)[0]} is both in view["hand"] and on the table')
        if (count := watched.counts[seen.seat]) != seen.tiles.bit_count():
            raise impossible(f'after its history, view["hand"] must have {count} tiles')
        self._others = [seat for seat in range(seen.rules.players) if seat != seen.seat]
        self._drawers = [seat for seat, move in seen.history if isinstance(move, Draw)]
        self._own_draws = [
            move.tile for _, move in seen.history if isinstance(move, Draw) and move.tile
        ]
        self._laid = [0] * seen.rules.players
        for seat, move in seen.history:
            if isinstance(move, Play):
                self._laid[seat] |= move.tile.bit
        self._own_deal = self._laid[seen.seat] | seen.tiles
        for drawn in self._own_draws:
            if not self._own_deal & drawn.bit:
                raise impossible(f"seat {seen.seat} drew {drawn}, which it neither holds nor laid")
            self._own_deal ^= drawn.bit
        self._hidden = self._deduce()
        self._needed: list[TileSet] | None = None
        """If it is set, some seat must hold one of the tiles that are given for it."""
        if not seen.history and start.leader is None:
            self._settle_lead()
        elif seen.history or watched.hand.layout.centre:
            self._keep_hand_open()

    def guess(self, random: Random) -> Hand:
        """Deal the hand so that every move so far is legal, and play it up to now."""
        deal = self._first_deal(*self._hidden_tiles(random))
        hand = Hand(self.seen.rules, deal, self.start.leader, self.start.previous)
        for at, (seat, move) in enumerate(self.seen.history):
            if hand.turn != seat:
                raise impossible(f'in view["history"][{at}], it is not the turn of seat {seat}')
            try:
                hand.play(DRAW if type(move) is Draw else move)
            except MoveError as error:
                raise impossible(f'in view["history"][{at}], seat {seat} {error}') from None
        return hand

    def _deduce(self) -> Hidden:
        seen, hand = self.seen, self._watched.hand.copy()
        hand.held[seen.seat], hand.given_leader = seen.tiles, self.start.leader
        match = RefereedMatch(seen.rules)
        match.hands = [*self.start.earlier, hand]
        hidden = deduce_assuming(View(match, seen.seat, 0), not seen.rules.voluntary_draw)
        if hidden is None:
            raise impossible("a seat laid a tile that its earlier moves show it did not hold")
        return hidden

    def _settle_lead(self) -> None:
        """Before a forced lead, a seat knows whether another holds a tile that outranks its own."""
        seen, hidden, outranking = self.seen, self._hidden, 0
        while (lead := first_to_lead(seen.rules, seen.tiles | hidden.unseen ^ outranking)) & (
            hidden.unseen
        ):
            outranking |= lead
        if seen.is_in_turn:
            places = tuple((seat, allowed & ~outranking) for seat, allowed in hidden.places)
            self._hidden = replace(hidden, places=places)
        else:
            self._needed = [outranking] * seen.rules.players

    def _keep_hand_open(self) -> None:
        """A hand ends as soon as it is blocked, so somebody holds a tile that fits."""
        hand, known = self._watched.hand, self._hidden.known
        layout = hand.layout
        if hand.draws_left or (layout.mid_turn and layout.may_stop) or not layout.is_blocked(known):
            return
        self._needed = [0] * len(known)
        for seat in self._others:
            for tile in tiles_in(self._hidden.unseen):
                if not layout.is_blocked([*known[:seat], tile.bit, *known[seat + 1 :]]):
                    self._needed[seat] |= tile.bit

    def _hidden_tiles(self, random: Random) -> tuple[list[TileSet], list[TileSet]]:
        """Return what each seat holds now, and the other unseen tiles."""
        hidden, needed = self._hidden, self._needed
        for _ in range(_PLAIN_TRIES):
            if (tiles := _arranged(hidden, random)) is None:
                raise impossible("no deal explains the other seats' leads, passes and draws")
            placed = zip(hidden.places, tiles, strict=False)
            if needed is None or any(tile & needed[seat] for (seat, _), tile in placed):
                break
        else:
            tiles = self._with_needed_tile(random)
        held = list(hidden.known)
        for (seat, _), tile in zip(hidden.places, tiles, strict=False):
            held[seat] |= tile
        return held, tiles[len(hidden.places) :]

    def _with_needed_tile(self, random: Random) -> list[TileSet]:
        """Keep one place for a needed tile, where chance seldom puts one in any."""
        assert self._needed is not None
        places = self._hidden.places
        for at in random.sample(range(len(places)), len(places)):
            seat, allowed = places[at]
            narrowed = (*places[:at], (seat, allowed & self._needed[seat]), *places[at + 1 :])
            if tiles := _arranged(replace(self._hidden, places=narrowed), random):
                return tiles
        if self.seen.history or self.start.leader is not None:
            raise impossible("nobody can hold a tile that fits, so the hand is over")
        raise impossible(f'seat {self.seen.seat} has to lead, but view["legal"] is empty')

    def _first_deal(self, held: list[TileSet], rest: list[TileSet]) -> Deal:
        """Give back the tiles that were laid, and return to the boneyard those that were drawn."""
        dealt = [tiles | laid for tiles, laid in zip(held, self._laid, strict=True)]
        dealt[self.seen.seat] = self._own_deal
        draws = {self.seen.seat: iter(self._own_draws)}
        for seat in self._others:
            if seat in self._drawers:
                drawn = self._watched.drawn(seat, held[seat])
                dealt[seat] ^= sum(tile.bit for tile in drawn)
                draws[seat] = iter(drawn)
        taken = [next(draws[seat]) for seat in self._drawers]
        return Deal(tuple(dealt), (*[TILES[bit.bit_length() - 1] for bit in rest], *taken[::-1]))


def _arranged(hidden: Hidden, random: Random) -> list[TileSet] | None:
    """Arrange the tiles, and then swap some. Filling the places in order favours some deals."""
    if (tiles := hidden.arrange(random)) is None:
        return None
    allowed = [each for _seat, each in hidden.places]
    if len(set(allowed)) > 1:
        places, count, roll = range(len(allowed)), len(tiles), random.random
        allowed += [hidden.unseen] * (count - len(allowed))
        for one in [*places] * _SWAPS_FOR_EACH_PLACE:
            other = int(roll() * count)
            if tiles[one] & allowed[other] and tiles[other] & allowed[one]:
                tiles[one], tiles[other] = tiles[other], tiles[one]
    return tiles


def _watch(seen: Seen, start: Start) -> WatchedHand:
    """Follow the history as an onlooker would, and refuse a move that no tiles could allow."""
    leader = seen.history[0][0] if seen.history else start.leader or 0
    watched = WatchedHand(seen.rules, start.previous, leader)
    for at, (seat, move) in enumerate(seen.history):
        if watched.hand.over:
            raise impossible(f'the hand was over before view["history"][{at}]')
        if seat != watched.hand.turn:
            raise impossible(f'in view["history"][{at}], it is not the turn of seat {seat}')
        if not _could_make(watched, public := DRAW if isinstance(move, Draw) else move):
            words = f"play {move}" if isinstance(move, Play) else public
            raise impossible(f'in view["history"][{at}], seat {seat} cannot {words}')
        watched.make(public, at)
    if watched.hand.over:
        raise impossible("the hand is over, so there is no position to play from")
    return watched


def _could_make(watched: WatchedHand, move: Move) -> bool:
    hand = watched.hand
    if not isinstance(move, Play):
        return move is watched.other_move()
    if not watched.counts[hand.turn] or not (plays := watched.plays(move.tile)):
        return False
    # The plays on offer leave out a lead the other way round, and all but one of like ends.
    if open_ends := hand.layout.open_to(hand.turn):
        return move.end in open_ends and hand.layout.ends[move.end] == move.near
    return move.end == plays[0].end
