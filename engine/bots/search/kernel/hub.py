"""Playouts of trains that start from one engine, with marks and doubles to cover.

A table is one row of integers, whose parts start at the offsets below. A set of tiles is 13 masks:
bit `b` of mask `a` stands for the tile a-b. A train has its seat's index; the shared one is last.
"""

import numpy as np
from numpy.typing import NDArray

from engine.bots.search.kernel.jit import entry, face, first, inner, size, spin

Row = NDArray[np.int64]

NUMBERS, MOST_SEATS, MOST_TILES = 13, 8, 91
PLAYERS, BLANK, TURN, MARKED, UNCOVERED, HAS_DRAWN, PLANNED, BONES, LAID = range(9)
RUNNERS = 9  # The seats that may lay a run, since they have not finished their first turn.
IS_RUNNING = 10  # Whether the seat in turn has begun one.
COVERS_LAST = 11  # Whether a last double must be covered.
ENDS = 12
COUNTS = ENDS + MOST_SEATS + 1
UNLAID = COUNTS + MOST_SEATS  # For each number, how many of its tiles are off the table.
HELD = UNLAID + NUMBERS
RUNS = HELD + MOST_SEATS * NUMBERS  # The tiles that each seat in `PLANNED` keeps for its train.
BONEYARD = RUNS + MOST_SEATS * NUMBERS
PLAYS = BONEYARD + MOST_TILES  # Those made so far. A play is 256 * train + 16 * near + far.
PATH = PLAYS + MOST_TILES  # This and the next are working space for `_plan`.
UNTRIED = PATH + MOST_TILES
WIDTH = UNTRIED + MOST_TILES
NONE = -1

_TURN_WORTH = 10
_RUN_WORTH = 40
_PLAN_STEPS = 120


@inner
def _flip(table: Row, tiles: int, one: int, other: int) -> None:
    """Add a tile to the set that starts at `tiles`, or take it out."""
    table[tiles + one] ^= 1 << other
    if one != other:
        table[tiles + other] ^= 1 << one


@inner
def _give(table: Row, seat: int, tile: int) -> None:
    _flip(table, HELD + seat * NUMBERS, tile >> 4, tile & 15)
    table[COUNTS + seat] += 1
    table[PLANNED] &= ~(1 << seat)


@inner
def _onward(fitting: int, number: int) -> int:
    """A run takes a double as soon as it can."""
    return fitting & 1 << number if fitting >> number & 1 else fitting


@inner
def _plan(table: Row, seat: int) -> None:
    """Find a weighty run for the seat's own train, depth first."""
    held, run, start = HELD + seat * NUMBERS, RUNS + seat * NUMBERS, table[ENDS + seat]
    for number in range(NUMBERS):
        table[run + number] = 0
    table[PLANNED] |= 1 << seat
    table[PATH], table[UNTRIED] = start, _onward(table[held + start], start)
    depth = weight = best = steps = 0
    while depth >= 0:
        near, untried = table[PATH + depth], table[UNTRIED + depth]
        if untried and steps < _PLAN_STEPS:
            far = first(untried)
            table[UNTRIED + depth] ^= 1 << far
            _flip(table, held, near, far)
            depth, weight, steps = depth + 1, weight + near + far + _TURN_WORTH, steps + 1
            table[PATH + depth], table[UNTRIED + depth] = far, _onward(table[held + far], far)
            continue
        if weight > best:
            best = weight
            for number in range(NUMBERS):
                table[run + number] = 0
            for step in range(depth):
                _flip(table, run, table[PATH + step], table[PATH + step + 1])
        depth -= 1
        if depth >= 0:
            _flip(table, held, table[PATH + depth], near)
            weight -= table[PATH + depth] + near + _TURN_WORTH


@inner
def _appeal(table: Row, seat: int, train: int, near: int, far: int) -> int:
    """Keep the planned run, shed the other tiles first, and lay a double that can be covered."""
    held, run = HELD + seat * NUMBERS, RUNS + seat * NUMBERS
    follow = table[held + far] & ~(1 << near)
    spare, is_planned = follow & ~table[run + far], table[run + near] >> far & 1
    worth = 3 * (near + far) // 2 if near + far else table[BLANK]
    if is_planned:
        worth -= near + far + _TURN_WORTH
    if train == seat:
        worth += 25 if table[MARKED] >> seat & 1 else 0
        worth += _RUN_WORTH if table[RUNNERS] >> seat & 1 else 0
        worth -= 0 if is_planned or not table[run + near] else 40
        return worth + (-_TURN_WORTH if not follow else 2 * _TURN_WORTH if near == far else 0)
    if is_planned and near != far and min(size(table[run + near]), size(table[run + far])) > 1:
        worth -= 30
    if near == far:
        return worth + (2 * _TURN_WORTH if spare else -_TURN_WORTH)
    return worth + (8 if spare else 0)


@inner
def _choose(table: Row, seat: int) -> int:
    trains = table[MARKED] | 1 << seat | 1 << table[PLAYERS]
    if table[UNCOVERED] != NONE:
        trains = 1 << table[UNCOVERED]
    elif table[IS_RUNNING]:
        trains = 1 << seat
    chosen, best = NONE, -1000
    while trains:
        train = first(trains)
        trains ^= 1 << train
        near = table[ENDS + train]
        fitting = table[HELD + seat * NUMBERS + near]
        if fitting and not table[PLANNED] >> seat & 1:
            _plan(table, seat)
        while fitting:
            far = first(fitting)
            fitting ^= 1 << far
            worth = _appeal(table, seat, train, near, far)
            if worth > best:
                chosen, best = train << 8 | near << 4 | far, worth
    return chosen


@inner
def _end_turn(table: Row, seat: int) -> None:
    table[RUNNERS] &= ~(1 << seat)
    table[HAS_DRAWN], table[IS_RUNNING], table[TURN] = 0, 0, (seat + 1) % table[PLAYERS]


@inner
def _lay(table: Row, play: int) -> None:
    seat, train, near, far = table[TURN], play >> 8, play >> 4 & 15, play & 15
    run = RUNS + seat * NUMBERS
    table[PLAYS + table[LAID]] = play
    table[LAID] += 1
    _flip(table, HELD + seat * NUMBERS, near, far)
    table[COUNTS + seat] -= 1
    table[ENDS + train], table[HAS_DRAWN] = far, 0
    if train == seat:
        table[MARKED] &= ~(1 << seat)
    if train == seat and table[run + near] == 1 << far:  # The plan goes on.
        _flip(table, run, near, far)
    else:
        table[PLANNED] &= ~(1 << train | (table[run + near] >> far & 1) << seat)
    table[UNLAID + near] -= 1
    if near != far:
        table[UNLAID + far] -= 1
    table[UNCOVERED] = train if near == far and table[UNLAID + near] else NONE
    table[IS_RUNNING] = table[RUNNERS] >> seat & 1 if train == seat else 0
    if table[UNCOVERED] == NONE and not table[IS_RUNNING]:
        _end_turn(table, seat)


@inner
def _has_gone_out(table: Row, seat: int) -> bool:
    """Say whether the tile that `seat` has just laid leaves anybody out."""
    if not table[COVERS_LAST]:
        return bool(table[COUNTS + seat] == 0)
    fewest = table[COUNTS]
    for other in range(1, table[PLAYERS]):
        fewest = min(fewest, table[COUNTS + other])
    return bool(fewest == 0 and table[UNCOVERED] == NONE)


@inner
def _is_blocked(table: Row) -> bool:
    """With an empty boneyard, every tile that is off the table is held."""
    fitting = table[BONES]
    for train in range(table[PLAYERS] + 1):
        fitting += table[UNLAID + table[ENDS + train]]
    return bool(fitting == 0)


@entry
def play_out(table: Row, play: int) -> None:
    """Make `play`, or with `NONE` end a run, and go on to the end of the hand."""
    while True:
        seat = table[TURN]
        if play != NONE:
            _lay(table, play)
            if _has_gone_out(table, seat):
                return
        elif table[IS_RUNNING] and table[UNCOVERED] == NONE:
            _end_turn(table, seat)
        elif table[BONES] and not table[HAS_DRAWN]:
            table[BONES] -= 1
            table[HAS_DRAWN] = 1
            _give(table, seat, table[BONEYARD + table[BONES]])
        elif _is_blocked(table):
            return
        else:
            table[MARKED] |= 1 << seat
            _end_turn(table, seat)
        play = _choose(table, table[TURN])


@entry
def points(table: Row, seat: int) -> int:
    held = HELD + seat * NUMBERS
    total = table[BLANK] if table[held] & 1 else 0
    for number in range(NUMBERS):
        total += number * (size(table[held + number]) + (table[held + number] >> number & 1))
    return int(total)


@inner
def _deal(table: Row, owners: Row, allowed: NDArray[np.uint8], dice: int) -> int:
    """Shuffle the boneyard, which has every unseen tile, and fill each place with one it allows."""
    for top in range(table[BONES] - 1, 0, -1):
        dice = spin(dice)
        at = BONEYARD + face(dice, top + 1)
        table[at], table[BONEYARD + top] = table[BONEYARD + top], table[at]
    for place in range(len(owners)):
        for _ in range(4 * table[BONES]):  # If none is found, the last one tried will do.
            dice = spin(dice)
            at = BONEYARD + face(dice, table[BONES])
            high, low = table[at] >> 4, table[at] & 15
            if allowed[place, high * (high + 1) // 2 + low]:
                break
        _give(table, owners[place], table[at])
        table[BONES] -= 1
        table[at] = table[BONEYARD + table[BONES]]
    return dice


@entry
def try_plays(
    tables: Row,
    owners: Row,
    allowed: NDArray[np.uint8],
    plays: Row,
    scored: Row,
    deals: int,
    dice: int,
) -> None:
    """Play out each of `plays` on the same guesses, and add to `scored`, by trial, play and seat.

    The first of `tables` is the position, and the other two are working space.
    """
    known, guess, table = tables[0], tables[1], tables[2]
    for trial in range(len(scored)):
        for _ in range(deals):
            for cell in range(PLAYS):
                guess[cell] = known[cell]
            dice = _deal(guess, owners, allowed, dice)
            for index in range(len(plays)):
                for cell in range(PLAYS):
                    table[cell] = guess[cell]
                play_out(table, plays[index])
                for seat in range(table[PLAYERS]):
                    scored[trial, index, seat] += points(table, seat)
