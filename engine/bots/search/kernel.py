"""The compiled inner loop, for a plain line that is scored by pips."""

from math import exp, inf
from typing import Any, TypeAlias

import numpy as np

from engine import tiles
from engine.bots.search.jit import entry, face, first, inner, nth, size, spin

Table: TypeAlias = Any  # A record of the type TABLE.
Array: TypeAlias = Any

HIGHEST = 9
"""The largest set that fits a machine word."""
DRAW, PASS = -1, -2
"""Any other move is twice the index of a tile, plus 1 if it goes on the right end or is
led with its higher half to the right."""
NO_END = HIGHEST + 1
"""What both ends show before the lead. Every tile fits it."""
OPPONENTS, ALL, NET = range(3)
SOUND, HEAVY, CARELESS = range(3)
"""The styles in which a seat may play."""

TABLE = np.dtype(
    [
        *[(name, "i8") for name in ("players", "sides", "count", "stop_at_reserve")],
        # An unsigned index needs no check for counting from the end.
        *[(name, "u4") for name in ("turn", "left", "right", "over")],
        ("draws", "i8"),
        ("unlaid", "i8"),
        ("rest", "i8"),  # The tiles that nobody holds.
        ("held", "i8", 4),
        ("lacks", "i8", 4),  # The tiles that everyone has seen a seat to be without.
        ("opened", "i8", 4),  # The numbers that a seat has left at an end, a bit for each.
        ("style", "i8", 4),
        ("dice", "i8"),
        ("shuffle", "i8"),  # Draws have their own dice, so that rival moves meet the same tiles.
    ]
)

_TILES = tiles.TILES[: tiles.set_size(HIGHEST)]
_EVERY = tiles.full_set(HIGHEST)
_PIPS = np.array([tile.pips for tile in _TILES])
_HIGH = np.array([tile.high for tile in _TILES])
_SUITS = np.array([*(suit & _EVERY for suit in tiles.SUITS[:NO_END]), _EVERY])
_PIP_BITS = tuple(sum(tile.bit for tile in _TILES if tile.pips >> bit & 1) for bit in range(5))

_WHIM = 0.5  # The most that chance adds to the appeal of a move in a playout.
_LAPSE = 0.04  # How often anyone is taken to play against their style.


@inner
def _roll(table: Table, faces: int) -> int:
    table.dice = spin(table.dice)
    return face(table.dice, faces)


# The rules


@inner
def playable(table: Table, hand: int) -> tuple[int, int]:
    """The tiles of `hand` that fit the left end, and those that fit the right if it differs."""
    on_right = hand & _SUITS[table.right] if table.left != table.right else 0
    return hand & _SUITS[table.left], on_right


@inner
def _take(on_left: int, on_right: int) -> tuple[int, int, int]:
    """One move of those that `playable` gave, and the others."""
    if on_left:
        return 2 * first(on_left), on_left & (on_left - 1), on_right
    return 2 * first(on_right) + 1, on_left, on_right & (on_right - 1)


@inner
def _numbers(table: Table, move: int) -> tuple[int, int, int]:
    """The number that a play covers, the one that it opens, and the one at the other end."""
    near, other = (table.right, table.left) if move & 1 else (table.left, table.right)
    if near == NO_END:
        near = other = _HIGH[move >> 1]
    # The masks change nothing, but show the compiler that no index is negative.
    return near, _PIPS[move >> 1 & 63] - near & 15, other


@inner
def _show(table: Table, move: int) -> None:
    """Make the part of a move that everyone sees."""
    seat = table.turn
    if move == DRAW:
        table.lacks[seat] = _SUITS[table.left] | _SUITS[table.right]
        table.draws -= 1
        return
    if move == PASS:
        table.lacks[seat] |= _SUITS[table.left] | _SUITS[table.right]
    else:
        _, far, other = _numbers(table, move)
        on_right = move & 1 != (table.left == NO_END)
        table.left, table.right = (other, far) if on_right else (far, other)
        table.unlaid ^= 1 << (move >> 1)
        table.opened[seat] |= 1 << far
    table.turn = seat + 1 if seat + 1 < table.players else 0


@inner
def make(table: Table, move: int) -> None:
    seat = table.turn
    _show(table, move)
    if move == DRAW:
        table.shuffle = spin(table.shuffle)
        drawn = 1 << nth(table.rest, face(table.shuffle, size(table.rest)))
        table.rest ^= drawn
        table.held[seat] |= drawn
        table.over = table.stop_at_reserve and not table.draws
    elif move != PASS:
        table.held[seat] ^= 1 << (move >> 1)
        table.over = not table.held[seat]
    fitting = table.unlaid & ~table.rest & (_SUITS[table.left] | _SUITS[table.right])
    table.over |= not fitting | table.draws


@inner
def score(table: Table) -> tuple[int, int]:
    """The side that wins a finished hand, and its points."""
    winner = total = own = 0
    least, tied = 1 << 30, False
    for side in range(table.sides):
        left, out = table.held[side], not table.held[side]
        if table.sides < table.players:
            left, out = left | table.held[side + 2], out or not table.held[side + 2]
        pips = 0
        for bit in range(len(_PIP_BITS)):
            pips += size(left & _PIP_BITS[bit]) << bit
        total += pips
        rank = -1 if out else pips
        if rank <= least:
            winner, own, tied, least = side, pips, rank == least, rank
    if tied:
        return 0, 0
    if table.count == ALL:
        return winner, total
    return winner, total - own if table.count == OPPONENTS else max(total - 2 * own, 0)


# How people play


@inner
def _appeal(table: Table, hand: int, move: int) -> float:
    """How good a play looks to the seat in turn, from its own `hand` and what everyone knows."""
    seat, tile = table.turn, move >> 1
    if table.style[seat] == HEAVY:
        return 5 * float(_PIPS[tile])
    near, far, other = _numbers(table, move)
    kept, fitting = hand ^ 1 << tile, _SUITS[far] | _SUITS[other]
    wanted = table.unlaid & ~hand & fitting
    after = seat + 1 if seat + 1 < table.players else 0
    before = seat - 1 if seat else table.players - 1
    replies = size(wanted & ~table.lacks[after])
    theirs = table.opened[after] | table.opened[before]
    # The weights were tuned by self-play, and scaled to be log odds of the search's own choices.
    appeal: float = (
        0.18 * _PIPS[tile]
        + 0.6 * (near == far)
        + 0.4 * (far == other)
        + 0.35 * size(kept & fitting)
        - 0.2 * (not kept & _SUITS[near])
        - 0.35 * (not kept & _SUITS[far])
        - 0.3 * replies
        + 0.55 * (not replies)
        - 0.07 * size(wanted & ~table.lacks[before])
        - 0.4 * (theirs >> far & 1)
        - 0.4 * (theirs >> other & 1)
        + 0.25 * (table.opened[seat] >> other & 1)
    )
    if table.sides < table.players:
        ours = table.opened[seat ^ 2]
        appeal += 0.27 * (ours >> far & 1) + 0.14 * (ours >> other & 1)
        appeal += 0.05 * size(wanted & ~table.lacks[seat ^ 2])
    return appeal


@inner
def _pick(table: Table) -> int:
    """The move of the seat in turn, in its style. Nobody draws by choice."""
    hand = table.held[table.turn]
    on_left, on_right = playable(table, hand)
    lefts = size(on_left)
    choices = lefts + size(on_right)
    if not choices:
        return DRAW if table.draws else PASS
    if table.style[table.turn] == CARELESS:
        place = _roll(table, choices)
        right = place >= lefts
        fitting, place = (on_right, place - lefts) if right else (on_left, place)
        fitting &= fitting - (place > 0)  # Most choices are among a few tiles.
        fitting &= fitting - (place > 1)
        return 2 * (first(fitting) if place < 3 else nth(fitting, place - 2)) + right
    if choices == 1:
        return 2 * first(on_left | on_right) + 1 - lefts
    best, most = 0, -1e9
    for _ in range(choices):
        move, on_left, on_right = _take(on_left, on_right)
        appeal = _appeal(table, hand, move) + _roll(table, 1024) / 1024 * _WHIM
        if appeal > most:
            best, most = move, appeal
    return best


@inner
def _likelihood(table: Table, hand: int, played: int) -> float:
    """The chance that the seat in turn would make the move `played` from `hand`."""
    on_left, on_right = playable(table, hand)
    choices = size(on_left) + size(on_right)
    if choices == 1 or table.style[table.turn] == CARELESS:
        return 1 / choices
    total = chosen = 0.0
    for _ in range(choices):
        move, on_left, on_right = _take(on_left, on_right)
        odds = exp(_appeal(table, hand, move))
        total += odds
        if move == played:
            chosen = odds
    return (1 - _LAPSE) * chosen / total + _LAPSE / choices


# The search


@inner
def play_out(table: Table) -> None:
    while not table.over:
        make(table, _pick(table))


@inner
def _guess(table: Table, places: Array) -> float:
    """Fill the hidden places from `rest`. The weight returned makes all deals equally likely."""
    weight = 1.0
    for index in range(len(places)):
        allowed = table.rest & places[index, 1]
        if not allowed:
            return 0.0
        weight *= size(allowed)
        tile = 1 << nth(allowed, _roll(table, size(allowed)))
        table.rest ^= tile
        table.held[places[index, 0]] |= tile
    return weight


@entry
def replay(tables: Array, history: Array) -> None:
    """From the start of a hand in `tables[0]`, fill in what everyone saw after each move."""
    for index in range(len(history)):
        tables[index + 1] = tables[index]
        _show(tables[index + 1], history[index])


@entry
def sample(
    tables: Array, clues: Array, places: Array, deals: Array, odds: Array, dice: int
) -> None:
    """Fill `deals` with guesses at the last of `tables`, and `odds` with how well each fits.

    A clue is a play by another seat: its index, the move, and the seat's tiles laid since.
    """
    now = len(tables) - 1
    for index in range(len(deals)):
        deals[index] = tables[now]
        deal = deals[index]
        deal.dice = dice
        for seat in range(deal.players):
            if seat >= deal.sides:
                deal.style[seat] = deal.style[seat - deal.sides]
            elif seat != deal.turn % deal.sides:
                die = _roll(deal, 8)
                deal.style[seat] = SOUND if die < 4 else HEAVY if die < 7 else CARELESS
        weight = _guess(deal, places)
        for clue in range(len(clues) if weight else 0):
            then = tables[clues[clue, 0]]
            then.style[then.turn] = deal.style[then.turn]
            hand = deal.held[then.turn] | clues[clue, 2]
            weight *= _likelihood(then, hand, clues[clue, 1])
        odds[index], dice = weight, deal.dice


@entry
def solve(stack: Array, side: int, worth: Array, least: float, most: float) -> float:
    """The worth of `stack[0]` to `side`, by alpha-beta, if sound players saw every tile."""
    table = stack[0]
    while not table.over:
        on_left, on_right = playable(table, table.held[table.turn])
        if table.style[table.turn] == SOUND and size(on_left) + size(on_right) > 1:
            break
        make(table, _pick(table))
    if table.over:
        return float(worth[score(table)])
    is_ours = table.turn % table.sides == side
    while (on_left or on_right) and least < most:
        move, on_left, on_right = _take(on_left, on_right)
        stack[1] = stack[0]
        make(stack[1], move)
        found = solve(stack[1:], side, worth, least, most)
        if is_ours:
            least = max(least, found)
        else:
            most = min(most, found)
    return least if is_ours else most


@entry
def try_moves(
    deals: Array, moves: Array, side: int, worth: Array, stack: Array, totals: Array, dice: int
) -> None:
    """Play each move out on each deal, and add what its end is `worth` to `side` to its total.

    An ending between two sides is solved, if the `stack` has a table for each tile still held.
    """
    table = stack[0]
    for index in range(len(deals)):
        dice = spin(dice)
        deal = deals[index]
        is_solved = (
            deal.sides == 2 and not deal.draws and size(deal.unlaid & ~deal.rest) <= len(stack)
        )
        for choice in range(len(moves)):
            stack[0] = deal
            table.dice, table.shuffle = dice ^ dice >> 29, ~dice ^ dice >> 31
            make(table, moves[choice])
            if is_solved:
                totals[choice] += solve(stack, side, worth, -inf, inf)
            else:
                play_out(table)
                totals[choice] += worth[score(table)]
