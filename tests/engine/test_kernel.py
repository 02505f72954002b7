"""The kernel repeats the rules of the plain line, so it is held to the referee."""

import os
import subprocess
import sys
from itertools import product
from random import Random

import numpy as np
import pytest
from numba import njit

from engine.bots.search import kernel
from engine.bots.search.compiled import code, empty_table
from engine.deal import shuffled_deal
from engine.hand import Hand
from engine.moves import Draw, Play, play_of
from engine.rules import make_rules
from engine.tiles import pips, tiles_in

GAMES = [
    ("partners", 4, {}),
    ("partners", 4, {"set": 9, "hand-size": 10}),
    *[("block", players, {}) for players in (2, 3, 4)],
    ("block", 4, {"teams": "yes", "hand-size": 2}),
    *[("draw", players, {}) for players in (2, 3, 4)],
    ("draw", 4, {"teams": "yes", "at-reserve": "stop"}),
    ("draw", 4, {"hand-size": 7, "at-reserve": "stop"}),
    ("draw", 2, {"set": 9, "reserve": 0, "voluntary-draw": "no"}),
    ("draw", 3, {"reserve": 20}),
]


@njit
def make(tables, move):
    table = tables[0]
    kernel.make(table, move)
    return kernel.playable(table, table.held[table.turn]), kernel.score(table)


def tables_for(hand, count=1):
    tables = np.zeros(count, kernel.TABLE)
    tables[0] = empty_table(hand.rules, hand.leader)
    tables["held"][0, : hand.rules.players] = hand.deal.held
    tables["rest"][0] = sum(tile.bit for tile in hand.deal.rest)
    return tables


@pytest.mark.parametrize(("game", "count"), list(product(GAMES, ["opponents", "all", "net"])))
def test_it_agrees_with_the_referee_after_every_move(game, count):
    name, players, options = game
    rules, random = make_rules(name, players, {**options, "count": count}), Random(1)
    for seed in range(60):
        hand = Hand(rules, shuffled_deal(rules, seed), leader=seed % players)
        tables = tables_for(hand)
        table = tables[0]
        table["shuffle"] = seed
        while not hand.over:
            move, seat = random.choice(hand.legal), hand.turn
            if not hand.history and seed % 2:
                move = play_of(move.far, move.near, None)
            (on_left, on_right), (winner, points) = make(tables, code(move))
            if isinstance(move, Draw):
                move = Draw(*tiles_in(int(table["held"][seat]) ^ hand.held[seat]))
            hand.play(move)
            assert {"L": table["left"], "R": table["right"]} == hand.layout.ends
            assert table["held"][:players].tolist() == hand.held
            assert (table["over"], table["draws"]) == (hand.over, hand.draws_left)
            if not hand.over:
                assert table["turn"] == hand.turn
                offered = {(tile, table["left"]) for tile in tiles_in(on_left)}
                offered |= {(tile, table["right"]) for tile in tiles_in(on_right)}
                assert offered == {(m.tile, m.near) for m in hand.legal if isinstance(m, Play)}
        assert hand.points == [points * (side == winner) for side in range(len(rules.sides))]


def minimax(hand):
    if hand.over:
        return hand.points[0] - hand.points[1]
    margins = []
    for move in hand.legal:
        after = hand.copy()
        after.play(move)
        margins.append(minimax(after))
    return min(margins) if hand.turn % 2 else max(margins)


@pytest.mark.parametrize(("game", "players"), [("partners", 4), ("block", 2)])
def test_an_ending_is_solved_exactly(game, players):
    rules, random = make_rules(game, players), Random(2)
    worth = np.outer([1.0, -1.0], range(pips(2**28 - 1) + 1))
    for seed in range(60):
        hand = Hand(rules, shuffled_deal(rules, seed))
        stack = tables_for(hand, 12)
        while not hand.over and sum(hand.held).bit_count() > len(stack):
            move = random.choice(hand.legal)
            hand.play(move)
            make(stack, code(move))
        assert kernel.solve(stack, 0, worth, -np.inf, np.inf) == minimax(hand)


def test_it_loads_where_no_cache_can_be_written():
    script = "from engine.bots.search import kernel; print(kernel.sample.stats.cache_path)"
    # This locator alone finds no place for any file of ours.
    environment = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"None\n"
