"""What a seat can tell about the tiles that it does not see, and deals that agree with it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.deal import Deal, first_to_lead
from engine.moves import PASS, Draw, Move, Play
from engine.tiles import DOUBLES, SUITS, TILES, TileSet, full_set, tiles_in
from engine.view import View


@dataclass(frozen=True)
class Hidden:
    known: tuple[TileSet, ...]
    """For each seat, the tiles that it is seen to hold."""
    unseen: TileSet
    places: tuple[tuple[int, TileSet], ...]
    """For each tile that another seat holds, the seat and what it may be. The narrowest first."""

    def guess(self, random: Random) -> Deal | None:
        """Deal the unseen tiles at random in a way that fits, or return None if none fits."""
        if (tiles := self.arrange(random)) is None:
            return None
        held = list(self.known)
        for (seat, _), tile in zip(self.places, tiles, strict=False):
            held[seat] |= tile
        rest = tiles[len(self.places) :]
        return Deal(tuple(held), tuple(TILES[tile.bit_length() - 1] for tile in rest))

    def arrange(self, random: Random) -> list[TileSet] | None:
        """List a tile for each place, and then the other unseen tiles."""
        roll = random.random
        # Several times as fast as `shuffle`.
        tiles = sorted([tile.bit for tile in tiles_in(self.unseen)], key=lambda _: roll())
        owners: dict[TileSet, int] = {}

        def fill(place: int, tried: set[TileSet]) -> bool:
            """Take a free tile, or else one whose place can be filled another way."""
            allowed = self.places[place][1]
            if free := tiles if allowed == self.unseen else [t for t in tiles if t & allowed]:
                tile = free[int(roll() * len(free))]
                tiles.remove(tile)
                owners[tile] = place
                return True
            for tile in [tile for tile in owners if tile & allowed]:
                if tile not in tried:
                    tried.add(tile)
                    if fill(owners[tile], tried):
                        owners[tile] = place
                        return True
            return False

        if not all(fill(place, set()) for place in range(len(self.places))):
            return None
        return sorted(owners, key=owners.__getitem__) + tiles


class ChosenPlay(NamedTuple):
    turn: int
    """An index into the history."""
    play: Play
    laid: TileSet
    """The tiles that its seat has laid from then on."""


def chosen_plays(
    history: Sequence[tuple[int, Move]], lead_is_forced: bool, own_seat: int | None = None
) -> list[ChosenPlay]:
    """List the plays that others chose since they last drew. Earlier ones tell too little."""
    plays, laid, silent = [], defaultdict[int, TileSet](int), {own_seat}
    for index, (seat, move) in reversed(list(enumerate(history))):
        if not isinstance(move, Play):
            if move is not PASS:
                silent.add(seat)
        elif seat not in silent and (index or not lead_is_forced):
            laid[seat] |= move.tile.bit
            plays.append(ChosenPlay(index, move, laid[seat]))
    return plays


def deduce(view: View) -> Hidden | None:
    """Work out what the others may hold. Return None if no deal fits, as in a partial record.

    Few players draw by choice, so a draw is taken to be forced unless the play proves otherwise.
    """
    for draws_are_forced in (True, not view.rules.voluntary_draw):
        hidden = deduce_assuming(view, draws_are_forced)
        if hidden and hidden.arrange(Random(0)) is not None:
            return hidden
    return None


def deduce_assuming(view: View, draws_are_forced: bool) -> Hidden | None:
    rules, history, layout = view.rules, view.history, view.opening_layout
    unseen = dealt = full_set(rules.set) ^ layout.centre
    if history and view.lead_is_forced and isinstance(lead := history[0][1], Play):
        while (first := first_to_lead(rules, dealt)) != lead.tile.bit:
            dealt ^= first
    # What each of a seat's tiles may be, in the order that it got them.
    hands = [[dealt] * rules.hand_size for _ in range(rules.players)]
    if rules.variant.double_each:
        for hand in hands:
            hand[0] &= DOUBLES
    for seat, move in history:
        hand = hands[seat]
        if isinstance(move, Play):
            tile = move.tile.bit
            unseen ^= tile
            # Of the places that it could have come from, giving up the narrowest assumes least.
            source = next((allowed for allowed in hand if allowed & tile), None)
            if source is not None:
                hand.remove(source)
            elif seat != view.seat:
                return None
            layout.lay(seat, move)
            if ruled_out := layout.ruled_out_by(move):
                hand[:] = [allowed & ~ruled_out for allowed in hand]
            continue
        if move is PASS or (isinstance(move, Draw) and draws_are_forced):
            for end in layout.open_to(seat):
                hand[:] = [allowed & ~SUITS[layout.ends[end]] for allowed in hand]
        if isinstance(move, Draw):
            hand.append(full_set(rules.set))
        else:
            layout.end_turn(seat, move)
    unseen &= ~view.tiles
    others = [seat for seat in range(rules.players) if seat != view.seat]
    places = [(seat, allowed & unseen) for seat in others for allowed in hands[seat]]
    places.sort(key=lambda place: place[1].bit_count())
    known = tuple(view.tiles if seat == view.seat else 0 for seat in range(rules.players))
    return Hidden(known, unseen, tuple(places))
