"""What Python calls: guessing deals, and playing moves out on them. Moves come as codes.

`networks` is an array of one network. A clue is a play that a seat chose: its index in the history,
its code, and the tiles that the seat has laid from then on.
"""

from math import inf
from typing import Any, TypeAlias

import numpy as np

from engine.bots.search.kernel.jit import entry, face, first, inner, nth, shared, size, spin
from engine.bots.search.kernel.line import KernelHand, decode, make, moves_of, score, show
from engine.bots.search.kernel.network import Network, rating
from engine.bots.search.kernel.styles import CARELESS, CLUB, HEAVY, SOUND, STYLES, chances, pick

Array: TypeAlias = Any
Guess: TypeAlias = Any  # A record of the type GUESS.

GUESS = np.dtype(
    [
        ("held", "i8", 4),
        ("rest", "i8"),
        ("reach", "f8"),  # The weight of this guess and of all before it.
        ("fits", "f8", (4, STYLES)),  # For each seat and style, the chance of the seat's clues.
    ]
)
READING = np.dtype([("key", "i8"), ("fits", "f8", STYLES)])
"""An entry in a cache of one position's readings, which starts as zeros."""


@entry
def replay(tables: Array, history: Array) -> None:
    """From the start of a hand in `tables[0]`, fill in what everyone saw after each move."""
    for index in range(len(history)):
        tables[index + 1] = tables[index]
        show(tables[index + 1], decode(tables[index], history[index]))


@entry
def rate(networks: Array, tables: Array, hand: int, codes: Array, ratings: Array) -> None:
    """Fill in the network's rating of each play from `hand`, at the last of `tables`."""
    table = tables[len(tables) - 1]
    for index in range(len(codes)):
        ratings[index] = rating(networks[0], table, hand, decode(table, codes[index]))


@shared
def _read(network: Network, tables: Array, clues: Array, seat: int, hand: int, fits: Array) -> None:
    """Fill in the chance of a seat's clues in each style, if it now holds `hand`."""
    sound = club = heavy = careless = 1.0
    for clue in range(len(clues)):
        then = tables[clues[clue, 0]]
        if then.turn == seat:
            by_style = chances(network, then, hand | clues[clue, 2], decode(then, clues[clue, 1]))
            sound, club = sound * by_style[SOUND], club * by_style[CLUB]
            heavy, careless = heavy * by_style[HEAVY], careless * by_style[CARELESS]
    fits[SOUND], fits[CLUB], fits[HEAVY], fits[CARELESS] = sound, club, heavy, careless


@entry
def read(networks: Array, tables: Array, clues: Array, held: Array, fits: Array) -> None:
    """Fill in `fits` by seat and style, for seats that are known to hold `held`."""
    for seat in range(len(held)):
        _read(networks[0], tables, clues, seat, held[seat], fits[seat])


@shared
def _read_guess(network: Network, tables: Array, clues: Array, guess: Guess, seen: Array) -> None:
    """Fill in a guess's `fits`. Guesses often give a seat the same tiles, so `seen` keeps them."""
    for seat in range(tables[0].players):
        key = (guess.held[seat] << 2 | seat) + 1
        reading = seen[face(spin(key), len(seen))]
        if reading.key != key:
            reading.key = key
            _read(network, tables, clues, seat, guess.held[seat], reading.fits)
        for style in range(STYLES):
            guess.fits[seat, style] = reading.fits[style]


@inner
def _deal(guess: Guess, places: Array, dice: int) -> tuple[float, int]:
    """Fill the hidden places. Return a weight that makes all deals equally likely, and the dice."""
    weight, rest = 1.0, guess.rest
    for index in range(len(places)):
        allowed, dice = rest & places[index, 1], spin(dice)
        weight *= size(allowed)
        if not allowed:
            break
        tile = 1 << nth(allowed, face(dice, size(allowed)))
        rest ^= tile
        guess.held[places[index, 0] & 3] |= tile
    guess.rest = rest
    return weight, dice


@inner
def _pair_fit(table: KernelHand, guess: Guess, beliefs: Array, side: int, pair: int) -> float:
    """Weigh one pair of styles for a side's two seats. A side of one seat has only the first."""
    one, other = pair // STYLES, pair % STYLES
    fit: float = beliefs[side, one, other] * guess.fits[side, one]
    return fit * float(guess.fits[side + 2, other]) if table.sides < table.players else fit


@inner
def _side_fit(table: KernelHand, guess: Guess, beliefs: Array, side: int) -> float:
    total = 0.0
    for pair in range(STYLES * STYLES):
        total += _pair_fit(table, guess, beliefs, side, pair)
    return total


@shared
def _give_styles(deal: KernelHand, guess: Guess, beliefs: Array, dice: int) -> int:
    for side in range(deal.sides):
        dice = spin(dice)
        left = _side_fit(deal, guess, beliefs, side) * (face(dice, 4096) + 0.5) / 4096
        for pair in range(STYLES * STYLES):
            left -= _pair_fit(deal, guess, beliefs, side, pair)
            if left < 0:
                break
        deal.style[side + deal.players - deal.sides] = pair % STYLES
        deal.style[side] = pair // STYLES
    return dice


@entry
def sample(
    networks: Array,
    tables: Array,
    clues: Array,
    places: Array,
    beliefs: Array,
    seen: Array,
    guesses: Array,
    deals: Array,
    dice: int,
) -> bool:
    """Make `guesses` at the last of `tables`, and copy some to `deals`, with a style for each seat.

    Each is chosen in proportion to how well it fits the `clues`, given the `beliefs` about each
    side's styles. Returns whether any guess fitted at all.
    """
    now, total = tables[len(tables) - 1], 0.0
    for index in range(len(guesses)):
        guess = guesses[index]
        guess.rest = now.rest
        for seat in range(4):
            guess.held[seat] = now.held[seat]
        weight, dice = _deal(guess, places, dice)
        if weight:
            _read_guess(networks[0], tables, clues, guess, seen)
            for side in range(now.sides):
                weight *= _side_fit(now, guess, beliefs, side)
        guess.reach = total = total + weight
    if not total:
        return False
    # Evenly spaced marks choose with the least noise, and keep the copies of a guess together.
    dice = spin(dice)
    start, index = (face(dice, 1024) + 0.5) / 1024, 0
    for mark in range(len(deals)):
        while guesses[index].reach < total * (start + mark) / len(deals):
            index += 1
        deals[mark] = now
        deal, guess = deals[mark], guesses[index]
        deal.rest = guess.rest
        for seat in range(4):
            deal.held[seat] = guess.held[seat]
        dice = _give_styles(deal, guess, beliefs, dice)
    return True


@entry
def solve(
    networks: Array, stack: Array, side: int, worth: Array, least: float, most: float
) -> float:
    """Find the worth of `stack[0]` to `side` by alpha-beta, if sound players saw all tiles."""
    table = stack[0]
    while not table.over:
        moves = moves_of(table, table.held[table.turn])
        if table.style[table.turn] == SOUND and size(moves) > 1:
            break
        make(table, pick(networks[0], table))
    if table.over:
        return float(worth[score(table)])
    is_ours = table.turn % table.sides == side
    while moves and least < most:
        stack[1] = stack[0]
        make(stack[1], first(moves))
        moves &= moves - 1
        found = solve(networks, stack[1:], side, worth, least, most)
        if is_ours:
            least = max(least, found)
        else:
            most = min(most, found)
    return least if is_ours else most


@entry
def try_moves(
    networks: Array,
    deals: Array,
    codes: Array,
    side: int,
    worth: Array,
    stack: Array,
    worths: Array,
    dice: int,
) -> None:
    """Play each move out on each deal, and put its end's `worth` to `side` in `worths`.

    An ending between two sides is solved, if the `stack` has a table for each tile still held.
    """
    network, table = networks[0], stack[0]
    for index in range(len(deals)):
        dice = spin(dice)
        deal = deals[index]
        is_solved = (
            deal.sides == 2 and not deal.draws and size(deal.unlaid & ~deal.rest) <= len(stack)
        )
        for choice in range(len(codes)):
            stack[0] = deal
            table.dice, table.shuffle = dice ^ dice >> 29, ~dice ^ dice >> 31
            make(table, decode(table, codes[choice]))
            if is_solved:
                worths[choice, index] = solve(networks, stack, side, worth, -inf, inf)
                continue
            while not table.over:
                make(table, pick(network, table))
            worths[choice, index] = worth[score(table)]
