"""Quick rules of thumb for searching through the referee, with weights tuned by self-play.

They look at every seat's tiles, so they are only ever given a guess at the deal.
"""

from collections.abc import Callable
from typing import TypeAlias

from engine.hand import Hand
from engine.moves import Play
from engine.rules import SEATS, Rules
from engine.tiles import SUITS, TILES, TileSet, tile

Habit: TypeAlias = Callable[[Hand, Play], float]
"""How good a play looks to the seat in turn. Stopping counts as 0."""


def habit_for(rules: Rules) -> Habit:
    if rules.layout == "trains":
        return _on_trains
    return _for_headers if rules.scoring == "headers" else _for_pips


def _for_pips(hand: Hand, play: Play) -> float:
    """Shed weight and doubles, keep a way to follow, and shut the next player out."""
    held, fitting = hand.held, SUITS[play.far]
    for end, number in hand.layout.ends.items():
        if end != play.end:
            fitting |= SUITS[number]
    kept = held[hand.turn] ^ play.tile.bit
    replies = (held[(hand.turn + 1) % len(held)] & fitting).bit_count()
    return (
        play.tile.pips
        + 4 * (play.near == play.far)
        + 2 * (kept & fitting).bit_count()
        - 2 * (not kept & SUITS[play.far])
        + (-2 * replies if replies else 6)
    )


def _for_headers(hand: Hand, play: Play) -> float:
    """Take a header, leave none for the others, and keep the tile that makes the next."""
    held, layout, far = hand.held, hand.layout, play.far
    other_end = "R" if play.end == "L" else "L"
    other = layout.ends.get(other_end, play.near)
    header = 3 if play.near == far or other_end in layout.doubles else 2
    key, fitting = tile(far, other).bit, SUITS[far] | SUITS[other]
    kept, following = held[hand.turn] ^ play.tile.bit, held[(hand.turn + 1) % len(held)]
    worth = header * (far == other) + 0.3 * (play.near == far) + 0.17 * (kept & fitting).bit_count()
    if following & key:
        worth -= 3 if far == other else header
    elif not following & fitting:
        worth += 0.4 + 2.5 * (following.bit_count() == 1) + 2 * bool(kept & key)
    if kept & key:
        worth += 0.6
    return worth


def _on_trains(hand: Hand, play: Play) -> float:
    """Keep the player's own train going, halt the others', and restart none that has halted."""
    held, seat = hand.held, hand.turn
    near, far = SUITS[play.near], SUITS[play.far]
    kept, owner = held[seat] ^ play.tile.bit, SEATS.index(play.end or "")
    follow = (kept & far).bit_count()
    rivalry = 1 / max(len(held) - 1, 2)  # At a large table, shedding matters more than halting.
    worth = (1.5 + 9 * rivalry) * (near == far)
    worth += (7 - 15 * rivalry) / (1 + (kept & near).bit_count())
    if owner == seat:
        return worth - 2.6 / (1 + follow) - 4 * (not follow) + 4 * _run(play.far, kept)
    theirs, own_end = held[owner], hand.layout.ends[SEATS[seat]]
    return (
        worth
        + 8.5
        - 1 / (1 + follow)
        - (0.7 + 7 * rivalry) * (theirs & far).bit_count()
        + 9 * rivalry * (not theirs & far)
        - 25 * rivalry * (not theirs & near)
        - 4 * (_run(own_end, held[seat]) - _run(own_end, kept))
    )


def _run(number: int, tiles: TileSet) -> int:
    """How many of `tiles`, up to two, can be laid in a row from `number`."""
    fitting = rest = tiles & SUITS[number]
    while rest:
        first = TILES[rest.bit_length() - 1]
        if (tiles ^ first.bit) & SUITS[first.pips - number]:
            return 2
        rest ^= first.bit
    return 1 if fitting else 0
