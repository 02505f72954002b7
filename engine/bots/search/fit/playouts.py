"""Teaching a network to play, from random weights, by policy gradient.

It plays itself and the other styles. At each of its choices every move is played out on the true
deal, and the weights shift towards the moves that did better. Sums run in a fixed order, and the
dice are the kernel's own, so a seed gives the same weights on any processor.
"""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from engine import tiles
from engine.bots.search.kernel import line
from engine.bots.search.kernel.jit import entry, exp, face, first, inner, nth, shared, size, spin
from engine.bots.search.kernel.line import KernelHand, make, moves_of, score
from engine.bots.search.kernel.network import (
    NETWORK,
    OUTPUT,
    UNIT,
    WIDTH,
    Network,
    evaluate,
    features,
)
from engine.bots.search.kernel.search import Array
from engine.bots.search.kernel.styles import CARELESS, CLUB, HEAVY, SOUND, pick
from engine.bots.search.reading import tables_after
from engine.match_rules import Rules

HANDS_IN_A_STEP = 400
FIRST_RATE = 0.02
TEMPERATURE = 1 / 25
"""The share of a hand's usual score that makes one move e times as likely as another."""
RIVALS = (SOUND, SOUND, SOUND, SOUND, SOUND, CLUB, HEAVY, CARELESS)
_DOUBLES = tiles.DOUBLES & tiles.full_set(9)


def train(tables: Sequence[Rules], steps: int, seed: int) -> Array:
    """Return an array of one network, which has learnt at each of `tables` in turn."""
    networks = np.zeros(1, NETWORK)
    weights, slopes, means, squares = np.zeros((4, OUTPUT + 1, WIDTH), np.float32)
    dice = _scatter(weights, seed)
    starts = np.concatenate([tables_after(rules, 0, []) for rules in tables])
    units = np.array([TEMPERATURE * rules.variant.hints.usual_score(rules) for rules in tables])
    for step in range(steps):
        networks["rows"][0] = np.rint(UNIT * weights)
        dice = _play(networks, starts, units, np.empty(2, line.TABLE), slopes, dice)
        # The rate rises while Adam's averages fill, and then falls to nothing.
        rate = FIRST_RATE * min((step + 1) / 100, 1) * (1 - step / steps)
        _climb(weights.ravel(), slopes.ravel(), means.ravel(), squares.ravel(), rate)
    networks["rows"][0] = np.rint(UNIT * weights)
    return networks


@entry
def _scatter(weights: Array, dice: int) -> int:
    for row in range(OUTPUT + 1):
        for column in range(WIDTH):
            dice = spin(dice)
            weights[row, column] = (face(dice, 2001) - 1000) / (2000 if row == OUTPUT else 10_000)
    return dice


@entry
def _climb(weights: Array, slopes: Array, means: Array, squares: Array, rate: float) -> None:
    """Take one step of Adam, and clear the slopes. Rows that are seldom used stay near zero."""
    for at in range(len(weights)):
        means[at] += 0.1 * (slopes[at] - means[at])
        squares[at] += 0.01 * (slopes[at] * slopes[at] - squares[at])
        moved = weights[at] + rate * (means[at] / sqrt(squares[at] + 100) - 0.01 * weights[at])
        weights[at], slopes[at] = min(max(moved, -127 / UNIT), 127 / UNIT), 0


@inner
def _deal(table: KernelHand, dice: int) -> None:
    """Deal, and give the rivals of side 0 a style. Half the hands start with the highest double."""
    table.rest = table.unlaid
    for seat in range(table.players):
        for _ in range(table.counts[seat]):
            dice = spin(dice)
            tile = 1 << nth(table.rest, face(dice, size(table.rest)))
            table.rest ^= tile
            table.held[seat] |= tile
    dice = spin(dice)
    for seat in range(table.players):
        table.style[seat] = RIVALS[face(dice, len(RIVALS))] if seat % table.sides else SOUND
    dice = spin(dice)
    table.turn, table.dice, table.shuffle = face(dice, table.players), spin(dice), ~dice
    doubles = _DOUBLES & table.unlaid & ~table.rest
    if doubles and face(table.dice, 2):
        lead = nth(doubles, size(doubles) - 1)
        for seat in range(table.players):
            if table.held[seat] >> lead & 1:
                table.turn = seat
        make(table, lead)


@shared
def _margin(network: Network, table: KernelHand, move: int) -> float:
    """Play a move out, and return the points that its side gains on the others."""
    side = table.turn % table.sides
    make(table, move)
    while not table.over:
        make(table, pick(network, table))
    winner, points = score(table)
    return float(points if winner == side else -points / (table.sides - 1))


@shared
def _add_slopes(
    network: Network, rows: tuple[int, ...], push: float, hidden: Array, slopes: Array
) -> None:
    """Add `push` times the slope of one play's rating, for each weight."""
    for column in range(WIDTH):
        hidden[column] = 0
    for row in rows:
        for column in range(WIDTH):
            hidden[column] += network.rows[row, column]
    scaled = np.float32(push / UNIT)
    for column in range(WIDTH):
        slopes[OUTPUT, column] += scaled * max(hidden[column], np.float32(0))
        hidden[column] = scaled * np.float32(network.rows[OUTPUT, column] * (hidden[column] > 0))
    for row in rows:
        for column in range(WIDTH):
            slopes[row, column] += hidden[column]


@entry
def _play(
    networks: Array, starts: Array, units: Array, stack: Array, slopes: Array, dice: int
) -> int:
    """Play one step's hands, and add up the slope of the points, plus entropy, for each weight."""
    network, table = networks[0], stack[0]
    odds, gains, hidden = np.empty(64), np.empty(64), np.empty(WIDTH, np.float32)
    for number in range(HANDS_IN_A_STEP):
        stack[0], unit, dice = starts[number % len(starts)], units[number % len(starts)], spin(dice)
        _deal(table, dice ^ dice >> 29)
        while not table.over:
            hand = table.held[table.turn]
            moves = moves_of(table, hand)
            if table.style[table.turn] == SOUND and size(moves) > 1:
                total, expected, left = 0.0, 0.0, moves
                while left:
                    move, left = first(left), left & left - 1
                    stack[1] = stack[0]
                    log_odds = evaluate(network, features(table, hand, move)) / (UNIT * UNIT)
                    odds[move] = exp(log_odds)
                    gains[move] = _margin(network, stack[1], move) / unit - log_odds
                    total += odds[move]
                    expected += odds[move] * gains[move]
                while moves:
                    move, moves = first(moves), moves & moves - 1
                    push = odds[move] / total * (gains[move] - expected / total)
                    _add_slopes(network, features(table, hand, move), push, hidden, slopes)
            make(table, pick(network, table))
    return dice
