"""What Python calls: guessing deals, and playing moves out on them."""

from math import inf, sqrt
from typing import Any, TypeAlias

import numpy as np

from engine.bots.search.kernel.general.layout import (
    SEATS,
    KernelHand,
    ends_for,
    fitting,
    play_on,
    show,
)
from engine.bots.search.kernel.general.scoring import make
from engine.bots.search.kernel.general.tactics import likelihood, no_play, pick
from engine.bots.search.kernel.jit import entry, exp, face, first, inner, shared, spin

Array: TypeAlias = Any

AIM = np.dtype(
    [
        ("start", "i8", SEATS),  # The scores now.
        ("side", "i8"),
        ("points_share", "f8"),
        ("match_worth", "f8"),
        ("usual_score", "f8"),
    ]
)
"""The figures of a `Stakes`."""
NOBODY = -1
"""The seat of a place for a tile that is not held."""
_GUESSES = 3  # Those weighed against the clues for each deal that is kept.


@entry
def replay(tables: Array, history: Array) -> None:
    """From the start of a hand in `tables[0]`, fill in what everyone saw after each move."""
    for index in range(len(history)):
        tables[index + 1] = tables[index]
        show(tables[index + 1], history[index])


@inner
def _stir(places: Array, dice: int) -> int:
    """Swap tiles between places that allow it, which favours no deal that fits over another."""
    for one in range(len(places)):
        if places[one, 0] == NOBODY:
            break
        dice = spin(dice)
        other = face(dice, len(places))
        if places[one, 1] & places[other, 2] and places[other, 1] & places[one, 2]:
            places[one, 2], places[other, 2] = places[other, 2], places[one, 2]
    return dice


@entry
def sample(tables: Array, clues: Array, places: Array, deals: Array, dice: int) -> None:
    """Fill `deals` with guesses at the last of `tables`, the likelier by the `clues` more often.

    A place is a seat, the tiles that it may hold there, and one that it does. A clue is a play by
    another seat: its index, the play, and the seat's tiles laid since.
    """
    kept = 0.0
    for index in range(len(deals) - 1):
        deals[index] = deals[max(index - 1, 0)]
        for _ in range(_GUESSES if len(clues) else 1):
            dice = spin(_stir(places, dice))
            deals[-1] = tables[-1]
            guess, weight = deals[-1], 1.0
            for place in range(len(places)):
                if places[place, 0] == NOBODY:
                    guess.rest |= places[place, 2]
                else:
                    guess.held[places[place, 0]] |= places[place, 2]
            for clue in range(len(clues)):
                then = tables[clues[clue, 0]]
                weight *= likelihood(then, guess.held[then.turn] | clues[clue, 2], clues[clue, 1])
            if weight * 1024 >= kept * face(dice, 1024):  # The Metropolis rule.
                deals[index], kept = guess, weight


@shared
def worth(table: KernelHand, aim: Any) -> float:
    """Rate the scores as `Stakes.worth` does."""
    own, made, top = table.scores[aim.side], 0, 0
    for side in range(table.sides):
        made += table.scores[side] - aim.start[side]
        top = max(top, table.scores[side])
    ours = own - aim.start[aim.side]
    margin: float = ours - (made - ours) / (table.sides - 1)
    if not aim.match_worth:
        return margin
    if top >= table.target:
        leaders = 0
        for side in range(table.sides):
            leaders += table.scores[side] == top
        chance = (own == top) / leaders
    else:
        spread, total = sqrt(aim.usual_score * (table.target - top + aim.usual_score)), 0.0
        for side in range(table.sides):
            total += exp((table.scores[side] - top) / spread)
        chance = exp((own - top) / spread) / total
    return float(aim.points_share * margin + (1 - aim.points_share) * aim.match_worth * chance)


@entry
def solve(stack: Array, prizes: Array, aims: Array, least: float, most: float) -> float:
    """Find the worth of `stack[0]` by alpha-beta, if two sides saw all tiles and drew none."""
    table = stack[0]
    if table.over:
        return worth(table, aims[0])
    is_ours = table.side_of[table.turn] == aims[0].side
    ends, tiles, end, may_decline = ends_for(table, table.turn), 0, 0, True
    while least < most:
        while ends and not tiles:
            end, ends = first(ends), ends & ends - 1
            tiles = fitting(table, table.held[table.turn], end)
        if tiles:
            move, tiles = play_on(table, first(tiles), end), tiles & tiles - 1
            may_decline = table.used != 0
        elif may_decline:
            move, may_decline = no_play(table), False
        else:
            break
        stack[1] = stack[0]
        make(stack[1], move, prizes)
        found = solve(stack[1:], prizes, aims, least, most)
        if is_ours:
            least = max(least, found)
        else:
            most = min(most, found)
    return least if is_ours else most


@entry
def try_moves(
    deals: Array, moves: Array, prizes: Array, aims: Array, stack: Array, worths: Array, dice: int
) -> None:
    """Play each move out on each deal, into `worths`. With a `stack` of many tables, solve it."""
    table = stack[0]
    for index in range(len(deals)):
        dice = spin(dice)
        for choice in range(len(moves)):
            stack[0] = deals[index]
            table.dice, table.shuffle = dice ^ dice >> 29, ~dice ^ dice >> 31
            make(table, moves[choice], prizes)
            while len(stack) == 1 and not table.over:
                make(table, pick(table), prizes)
            worths[choice, index] = solve(stack, prizes, aims, -inf, inf)
