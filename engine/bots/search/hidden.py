"""What a seat can tell about the tiles that it does not see, and deals that agree with it."""

from dataclasses import dataclass
from random import Random

from engine.deal import Deal, first_to_lead
from engine.moves import PASS, Draw, Play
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
        held = list(self.known)
        for tile, place in owners.items():
            held[self.places[place][0]] |= tile
        return Deal(tuple(held), tuple(TILES[tile.bit_length() - 1] for tile in tiles))


def deduce(view: View) -> Hidden | None:
    """Work out what the others may hold. Return None if no deal fits, as in a partial record.

    Few players draw by choice, so a draw is taken to be forced unless the play proves otherwise.
    """
    for draws_are_forced in (True, not view.rules.voluntary_draw):
        hidden = _deduce(view, draws_are_forced)
        if hidden and hidden.guess(Random(0)):
            return hidden
    return None


def _deduce(view: View, draws_are_forced: bool) -> Hidden | None:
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
