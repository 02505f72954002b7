"""What Python calls: guessing deals, and playing moves out on them. Moves come as codes."""

from math import inf
from typing import Any, TypeAlias

from engine.bots.search.kernel.jit import entry, face, first, inner, nth, size, spin
from engine.bots.search.kernel.line import KernelHand, decode, make, moves_of, score, show
from engine.bots.search.kernel.styles import CARELESS, HEAVY, SOUND, likelihood, pick

Array: TypeAlias = Any


@entry
def replay(tables: Array, history: Array) -> None:
    """From the start of a hand in `tables[0]`, fill in what everyone saw after each move."""
    for index in range(len(history)):
        tables[index + 1] = tables[index]
        show(tables[index + 1], decode(tables[index], history[index]))


@inner
def _guess(deal: KernelHand, places: Array) -> float:
    """Give rivals styles, and fill the hidden places. The weight makes all deals equally likely."""
    weight, rest, dice = 1.0, deal.rest, deal.dice
    for side in range(deal.sides):
        dice = spin(dice)
        die = face(dice, 8)
        if side != deal.turn % deal.sides:
            deal.style[side] = SOUND if die < 4 else HEAVY if die < 7 else CARELESS
    for seat in range(deal.sides, deal.players):
        deal.style[seat] = deal.style[seat - deal.sides]
    for index in range(len(places)):
        allowed, dice = rest & places[index, 1], spin(dice)
        weight *= size(allowed)
        if not allowed:
            break
        tile = 1 << nth(allowed, face(dice, size(allowed)))
        rest ^= tile
        deal.held[places[index, 0] & 3] |= tile
    deal.rest, deal.dice = rest, dice
    return weight


@entry
def sample(
    tables: Array, clues: Array, places: Array, deals: Array, reach: Array, chosen: Array, dice: int
) -> bool:
    """Fill `deals` with guesses at the last of `tables`, and `chosen` with the indexes of some.

    Each is chosen in proportion to how well it fits the `clues`. A clue is a play by another seat:
    its index, its code, and the seat's tiles laid since. Returns whether any guess fitted at all.
    """
    total = 0.0
    for index in range(len(deals)):
        deals[index] = tables[len(tables) - 1]
        deal = deals[index]
        deal.dice = dice
        weight = _guess(deal, places)
        for clue in range(len(clues) if weight else 0):
            then = tables[clues[clue, 0]]
            then.style[then.turn] = deal.style[then.turn]
            hand = deal.held[then.turn] | clues[clue, 2]
            weight *= likelihood(then, hand, decode(then, clues[clue, 1]))
        total += weight
        reach[index], dice = total, deal.dice
    # Evenly spaced marks choose with the least noise.
    start, index = (face(spin(dice), 1024) + 0.5) / 1024, 0
    for mark in range(len(chosen)):
        while reach[index] < total * (start + mark) / len(chosen):
            index += 1
        chosen[mark] = index
    return total > 0


@entry
def solve(stack: Array, side: int, worth: Array, least: float, most: float) -> float:
    """Find the worth of `stack[0]` to `side` by alpha-beta, if sound players saw all tiles."""
    table = stack[0]
    while not table.over:
        moves = moves_of(table, table.held[table.turn])
        if table.style[table.turn] == SOUND and size(moves) > 1:
            break
        make(table, pick(table))
    if table.over:
        return float(worth[score(table)])
    is_ours = table.turn % table.sides == side
    while moves and least < most:
        stack[1] = stack[0]
        make(stack[1], first(moves))
        moves &= moves - 1
        found = solve(stack[1:], side, worth, least, most)
        if is_ours:
            least = max(least, found)
        else:
            most = min(most, found)
    return least if is_ours else most


@entry
def try_moves(
    deals: Array,
    chosen: Array,
    codes: Array,
    side: int,
    worth: Array,
    stack: Array,
    totals: Array,
    dice: int,
) -> None:
    """Play each move out on each chosen deal, and add its end's `worth` to `side` to its total.

    An ending between two sides is solved, if the `stack` has a table for each tile still held.
    """
    table = stack[0]
    for index in chosen:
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
                totals[choice] += solve(stack, side, worth, -inf, inf)
                continue
            while not table.over:
                make(table, pick(table))
            totals[choice] += worth[score(table)]
