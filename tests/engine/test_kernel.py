"""The kernel repeats the rules of the plain line, so it is held to the referee."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from numba import njit

import engine
from engine.bots.search.kernel import jit, line, search, styles
from engine.bots.search.networks import network_for
from engine.bots.search.reading import code, tables_after
from engine.deal import shuffled_deal
from engine.games import GAMES
from engine.hand import Hand
from engine.moves import DRAW, PASS, Draw, Play, play_of
from engine.rules import make_rules
from engine.tiles import TILES, pips, tile, tiles_in

pytestmark = pytest.mark.xdist_group("kernel")  # So that one process compiles the functions below.

TABLES = [
    ("partners", 4, {}),
    ("partners", 4, {"set": 9, "hand-size": 10}),
    ("partners", 4, {"block-winner": "player", "hand-size": 3}),
    ("cuban", 4, {}),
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
    line.make(table, line.decode(table, move))
    return line.moves_of(table, table.held[table.turn]), line.score(table)


@njit
def picks(networks, tables, count):
    return [styles.pick(networks[0], tables[0]) for _ in range(count)]


def bits(mask):
    return [index for index in range(64) if mask >> index & 1]


def tables_for(hand, count=1):
    tables = np.zeros(count, line.TABLE)
    tables[:1] = tables_after(hand.rules, hand.leader, [])
    tables["held"][0, : hand.rules.players] = hand.deal.held
    tables["rest"][0] = sum(tile.bit for tile in hand.deal.rest)
    return tables


@pytest.mark.parametrize(("game", "count"), list(product(TABLES, ["opponents", "all", "net"])))
@pytest.mark.slow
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
            moves, (winner, points) = make(tables, code(move))
            if isinstance(move, Draw):
                move = Draw(*tiles_in(int(table["held"][seat]) ^ hand.held[seat]))
            hand.play(move)
            assert TILES[table["ends"]] == tile(*hand.layout.ends.values())
            assert table["held"][:players].tolist() == hand.held
            assert table["counts"][:players].tolist() == [held.bit_count() for held in hand.held]
            assert (table["over"], table["draws"]) == (hand.over, hand.draws_left)
            if not hand.over:
                assert table["turn"] == hand.turn
                if plays := {(m.tile.index, m.near) for m in hand.legal if isinstance(m, Play)}:
                    offered = line.EFFECTS[table["ends"], bits(moves)][["tile", "near"]]
                    assert sorted(offered.tolist()) == sorted(plays)
                else:
                    assert bits(moves) == [{DRAW: line.DRAW, PASS: line.PASS}[hand.legal[0]]]
        assert hand.points == [points * (side == winner) for side in range(len(rules.sides))]


def test_every_game_that_uses_the_kernel_is_compared():
    users = {name for name, game in GAMES.items() if game.kernel_options}
    assert users == {name for name, _, _ in TABLES}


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
@pytest.mark.slow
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
        assert search.solve(network_for(rules), stack, 0, worth, -np.inf, np.inf) == minimax(hand)


@pytest.mark.parametrize("hand_size", [2, 7, 20])
@pytest.mark.slow
def test_a_careless_seat_picks_every_move_alike(hand_size):
    rules = make_rules("block", 2, {"set": 9, "hand-size": hand_size})
    hand = Hand(rules, shuffled_deal(rules, 1), leader=0)
    tables = tables_for(hand)
    tables["style"] = styles.CARELESS
    picked = Counter(picks(network_for(rules), tables, 2000 * hand_size))
    assert sorted(picked) == bits(hand.held[0])
    assert 1850 < min(picked.values()) <= max(picked.values()) < 2150


@pytest.mark.slow
def test_the_dice_wrap_as_they_would_uncompiled():
    @njit
    def casts(dice):
        faces = []
        for _ in range(200):
            dice = jit.spin(dice)
            faces.append(jit.face(dice, 8))
        return faces

    dice = 2**62 + 1
    for cast in casts(dice):
        dice = (dice * 6364136223846793005 + 1442695040888963407) % 2**64
        assert cast == dice >> 61


@pytest.mark.slow
@pytest.mark.longest
def test_a_seed_gives_the_same_moves_on_another_processor(tmp_path):
    def play(game, **environment):
        record = tmp_path / "played.dom"
        record.unlink(missing_ok=True)
        arguments = f"play search tidy --game {game} --hands 20 --seed 1 --jobs 1 --record"
        command = [sys.executable, "-m", "doublesix", *arguments.split(), record]
        subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
        return record.read_text()

    for game in "draw", "partners", "trains", "bergen", "fives":
        assert play(game) == play(game, NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path))


@pytest.mark.slow
def test_a_change_to_any_of_its_files_renews_the_cache(tmp_path):
    script = "from engine.bots.search.kernel import search; print(search.sample.__qualname__)"
    shutil.copytree(Path(engine.__file__).parent, tmp_path / "engine")
    before = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert before.strip() == search.sample.__qualname__
    search.replay(np.zeros(1, line.TABLE), np.zeros(0, np.int64))
    assert list(Path(search.replay.stats.cache_path).glob(f"*{search.replay.__qualname__}*"))
    with (tmp_path / "engine/bots/search/kernel/line.py").open("a") as file:
        file.write("# A change\n")
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) != before
    )


@pytest.mark.slow
def test_it_loads_where_no_cache_can_be_written():
    script = "from engine.bots.search.kernel import search; print(search.sample.stats.cache_path)"
    # This locator alone finds no place for any file of ours.
    environment = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"None\n"
