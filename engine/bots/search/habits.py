"""Quick rules of thumb for playouts through the referee, where `tidy` would be too slow."""

from collections.abc import Callable

from engine.hand import Hand
from engine.moves import Move, Play
from engine.rules import SEATS, Rules
from engine.tiles import SUITS


def habit_for(rules: Rules) -> Callable[[Hand], Move]:
    if rules.layout == "trains":
        return _on_trains
    return _for_headers if rules.scoring == "headers" else _for_pips


def _for_pips(hand: Hand) -> Move:
    """Shed weight and doubles, and open a number that can be followed."""
    held, best, most = hand.held[hand.turn], hand.legal[0], -1
    for move in hand.legal:
        if type(move) is Play:
            worth = move.tile.pips + 6 * (move.near == move.far)
            worth += 3 * (held & SUITS[move.far]).bit_count()
            if worth > most:
                best, most = move, worth
    return best


def _for_headers(hand: Hand) -> Move:
    """Make the ends match, or else hold the tile that will."""
    held, ends, best, most = hand.held[hand.turn], hand.layout.ends, hand.legal[0], -1
    for move in hand.legal:
        if type(move) is Play and move.end:
            other = ends["R" if move.end == "L" else "L"]
            kept = held ^ move.tile.bit
            worth = 20 if move.far == other else 4 * bool(kept & SUITS[move.far] & SUITS[other])
            worth += (kept & (SUITS[move.far] | SUITS[other])).bit_count()
            if worth > most:
                best, most = move, worth
    return best


def _on_trains(hand: Hand) -> Move:
    """Keep the player's own train going, and leave the others numbers that they are short of."""
    seat = hand.turn
    held, own, best, most = hand.held[seat], SEATS[seat], hand.legal[-1], -99
    for move in hand.legal:
        if type(move) is Play:
            follow = (held & SUITS[move.far]).bit_count()
            if move.end == own:
                worth = 2 * follow + 3 * (move.near == move.far and follow > 1)
            else:
                worth = follow + (held & SUITS[move.near]).bit_count()
            if worth > most:
                best, most = move, worth
    return best
