import json
import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from scipy.stats import chisquare

from engine.arena import play_match
from engine.arena.duel import Duel
from engine.arena.report import summarise
from engine.bots import HOUSE_BOTS
from engine.bots.search.choice import best_move
from engine.bots.search.compiled import CompiledTrials
from engine.bots.search.general import GeneralTrials
from engine.bots.search.hidden import Hidden, deduce
from engine.bots.search.refereed import RefereedTrials
from engine.bots.search.stakes import Stakes
from engine.bots.search.trials import trials_for
from engine.games import block
from engine.match import RefereedMatch
from engine.match_rules import Rules
from engine.moves import DRAW
from engine.records import read_records
from engine.rules import make_rules, rules_for_sides
from engine.tiles import DOUBLES, SUITS, full_set, tile, tiles_in
from engine.view import View
from tests.tables import SMALL, TABLES, random_rules

SEARCH, TIDY, HEAVY, RANDOM = (HOUSE_BOTS[name] for name in ("search", "tidy", "heavy", "random"))


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr("engine.bots.search.refereed.EFFORT", 60)
    monkeypatch.setattr("engine.bots.search.refereed.SHORTLIST_GUESSES", 2)
    monkeypatch.setattr("engine.bots.search.compiled.PLAYING_ROUNDS", 2)
    monkeypatch.setattr("engine.bots.search.compiled.DRAWING_ROUNDS", 2)
    monkeypatch.setattr("engine.bots.search.general.EFFORT", 40)


def odd_rules(game, players, count):
    random, small = Random(f"{game} {players}"), {**SMALL, "hand-size": range(1, 9)}
    return [random_rules(game, players, random, 1, small) for _ in range(count)]


def view_of(position, seed=0):
    match = RefereedMatch(position.rules)
    match.hands.append(position)
    return View(match, position.turn, seed)


def positions(rules, bot, seed):
    [hand] = play_match(rules, [bot] * len(rules.sides), seed, single_hand=True).match.hands
    return [position for position in hand.positions() if not position.over]


def view_after(play, holds, game="block", *headers):
    names = [f"Player {seat}: {seat}" for seat, _ in zip("ABCD", holds, strict=False)]
    deal = [f"{seat} holds: {tiles}" for seat, tiles in zip("ABCD", holds, strict=False)]
    size = f"Hand-size: {len(holds[0].split())}"
    lines = [f"Game: {game}", size, *headers, *names, "Hand 1", *deal, *play.split("; ")]
    [record] = read_records("\n".join(lines))
    return view_of(record.match.hands[0])


@pytest.mark.parametrize(("game", "players"), TABLES)
@pytest.mark.slow
def test_it_plays_any_table_and_options(game, players, hasty):
    for seed, rules in enumerate(odd_rules(game, players, 8)):
        bots = [SEARCH, RANDOM, *[TIDY] * players][: len(rules.sides)]
        played = play_match(rules, bots, seed, single_hand=seed > 1)
        assert played.match.hand.over
        assert not any(played.faults)


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_it_moves_alike_wherever_the_unseen_tiles_are(game, players, hasty):
    for position in positions(make_rules(game, players), TIDY, 1)[1::7]:
        move = best_move(view_of(position))
        guess = deduce(view_of(position)).guess(Random(1))
        position.deal, position.held = None, list(guess.held)
        position.boneyard = list(guess.rest) if position.rules.variant.drawing else []
        assert best_move(view_of(position)) == move


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_true_deal_is_never_ruled_out(game, players):
    for seed, rules in enumerate(odd_rules(game, players, 8)):
        for position in positions(rules, HEAVY, seed):
            hidden = deduce(view_of(position))
            truth = [(seat, allowed & position.held[seat]) for seat, allowed in hidden.places]
            deal = Hidden(hidden.known, hidden.unseen, tuple(truth)).guess(Random(1))
            assert list(deal.held) == position.held


@pytest.mark.parametrize("game", ["block", "partners", "trains"])
def test_every_guess_replays_to_the_same_play(game):
    for seed, rules in enumerate(odd_rules(game, 4, 12)):
        for position in positions(rules, RANDOM, seed)[1::2]:
            if len(position.legal) == 1:
                continue
            guess = deduce(view_of(position)).guess(Random(seed))
            held = list(guess.held)
            for seat, move in position.history:
                held[seat] |= move.tile.bit if hasattr(move, "tile") else 0
            assert not rules.variant.double_each or all(tiles & DOUBLES for tiles in held)
            position.deal = guess._replace(held=tuple(held))
            *_, replayed = position.positions()
            assert replayed.history == position.history


def test_a_draw_shows_what_was_lacking_but_not_what_was_drawn():
    view = view_after(
        "A: 5-5; B: draw 0-0, draw 5-3, 5-3; A: 3-1; B: draw 1-1, 1-1",
        ["5-5 3-1 5-2 1-0", "4-2 6-4 2-0 6-3"],
        "draw",
    )
    guesses = [deduce(view).guess(Random(seed)).held[1] for seed in range(200)]
    assert not any(tiles & (SUITS[5] | SUITS[1]) for tiles in guesses)
    # Having let 5-5 lead, B can only have drawn 6-6.
    assert any(tiles & tile(6, 6).bit for tiles in guesses)


def test_a_draw_by_choice_is_seen_through():
    view = view_after("A: 5-5; B: draw 0-0, 5-3", ["5-5 3-1 5-2", "5-3 6-4 2-0"], "draw")
    assert view.history[1] == (1, DRAW)
    assert deduce(view).guess(Random(1)).held[1].bit_count() == 3


def test_guesses_are_even():
    view = view_after("A: 4-4", ["4-4 3-1 5-2", "4-2 6-4 2-0"])
    hidden, random = deduce(view), Random(1)
    seen = Counter(each for _ in range(20_000) for each in tiles_in(hidden.guess(random).held[0]))
    ruled_out = view.tiles | tile(4, 4).bit | tile(5, 5).bit | tile(6, 6).bit
    assert set(seen) == set(tiles_in(full_set(6) ^ ruled_out))
    assert chisquare(list(seen.values())).pvalue > 0.01


@pytest.mark.parametrize(("game", "players"), [("partners", 4), ("draw", 2), ("bergen", 2)])
def test_what_one_side_expects_to_gain_the_other_expects_to_lose(game, players):
    rules = make_rules(game, players)
    for view in map(view_of, positions(rules, TIDY, 3)):
        ours, theirs = (
            trials_for(view, deduce(view), Stakes(rules, side), Random(1)).run(view.legal, 1)
            for side in (0, 1)
        )
        assert ours == [[-worth] for [worth] in theirs]


def test_points_count_for_less_once_they_win_the_match():
    rules = make_rules("partners", 4)
    early, late = Stakes(rules, 0, (0, 0)), Stakes(rules, 0, (190, 190))

    def steps(stakes):
        nothing, some, more = (stakes.worth([points, 0]) for points in (0, 10, 20))
        return (more - some) / (some - nothing)

    assert steps(early) == pytest.approx(1, abs=0.05)
    assert 0 < steps(late) < 0.1
    assert Stakes(make_rules("block", 3), 1).worth([30, 0, 0]) == -15


@pytest.mark.parametrize(
    ("game", "rival", "hands"), [("partners", HEAVY, 60), ("draw", TIDY, 60), ("trains", TIDY, 8)]
)
@pytest.mark.slow
def test_it_is_ahead_beyond_the_interval(game, rival, hands, hasty):
    duel = Duel(rules_for_sides(game, 2), [SEARCH, rival], hands, 1, True)
    assert summarise(duel, duel.run()).bots[0].low > 0


@pytest.mark.parametrize("game", ["draw", "bergen"])
@pytest.mark.slow
def test_a_seed_repeats_whatever_the_jobs(game):
    duel = Duel(make_rules(game, 2), [SEARCH, TIDY], 4, 7, single_hands=True, recorded=True)
    assert [each.record for each in duel.run(1)] == [each.record for each in duel.run(2)]


def test_a_game_uses_a_kernel_only_as_it_says():
    def chosen(variant, **settings):
        rules = Rules(variant, 2, make_rules("block", 2).settings | settings)
        view = view_of(positions(rules, HEAVY, 1)[0])
        return type(trials_for(view, deduce(view), Stakes(rules, 0), Random(1)))

    assert chosen(block.GAME, count="net", set=9) is CompiledTrials
    assert chosen(block.GAME, spinner="first") is GeneralTrials
    assert chosen(block.GAME, bonus=25) is not CompiledTrials
    assert chosen(block.GAME, set=12) is RefereedTrials
    assert chosen(block.GAME.vary(name="new", title=str)) is RefereedTrials


def test_numba_is_loaded_only_for_the_kernel():
    script = (
        "import sys, engine.review; from doublesix.cli import main;"
        "assert main('play search tidy --rule set=12 --hands 1'.split()) == 0;"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


@pytest.mark.parametrize("game", ["block", "bergen", "fives"])
def test_search_plays_where_numba_is_not_installed(game):
    script = (
        "import sys; sys.modules['numba'] = None; from doublesix.cli import main;"
        f"sys.exit(main('play search tidy --game {game} --hands 1 --seed 1 --json'.split()))"
    )
    done = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert [bot["forfeits"] for bot in json.loads(done.stdout)["bots"]] == [0, 0]
