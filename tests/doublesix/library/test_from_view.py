import pickle
import re
from collections import Counter
from copy import deepcopy
from itertools import combinations
from random import Random

import numpy as np
import pytest

from doublesix import DominoError, LiveMatch, read_records
from engine.view import View
from tests.tables import TABLES, random_rules


def positions(match, dice):
    """Play at random, and yield before each move."""
    while not match.over:
        yield
        match.play(dice.choice(match.view()["legal"]))


def random_match(game, players, dice):
    rules = random_rules(game, players, dice).options()
    return LiveMatch(game, players, rules, seed=dice.getrandbits(32))


def held(match, seat):
    return frozenset(map(tuple, match.view(seat)["hand"]))


def check_every_view(game, players, matches, share):
    dice, checked = Random(f"{game} {players} {matches}"), 0
    for _ in range(matches):
        match = random_match(game, players, dice)
        for _ in positions(match, dice):
            if match.view()["history"] and dice.random() > share:
                continue
            for seat in {match.turn, dice.randrange(players)}:
                view = match.view(seat)
                guess = LiveMatch.from_view(view, seed=dice.getrandbits(32))
                assert guess.view(seat) == view
                assert not guess.over
                assert guess.turn == match.turn or not (view["history"] or view["legal"])
                real, guessed = match._match.hand, guess._match.hand
                assert (guessed.given_leader is None) == (real.given_leader is None)
                assert [hand.winner is None for hand in guess._match.hands] == [
                    hand.winner is None for hand in match._match.hands
                ]
                if not view["previous"]:  # The referee of records checks the deal afresh.
                    [record] = read_records(guess.record())
                    assert record.match.hands[0].held == guessed.held
                checked += 1
    assert checked >= matches


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_guess_gives_the_same_view_back(game, players):
    check_every_view(game, players, matches=2, share=0.15)


@pytest.mark.thorough
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_guess_gives_the_same_view_back_in_many_matches(game, players):
    check_every_view(game, players, matches=6, share=0.3)


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("block", 2, {"lead": "rotate", "hand-size": 14}),
        ("puerto-rican", 4, {}),
        ("dominican", 4, {}),
        ("jamaican", 4, {"target": 4}),
        ("jamaican", 4, {"target": 2, "teams": "no"}),
        ("fives-and-threes", 4, {"teams": "yes", "hand-size": 7}),
        ("trains", 3, {"target": 60}),
        ("mexican-train", 2, {"set": 9, "hands": 3, "hand-size": 27}),
    ],
)
def test_a_right_guess_ends_the_hand_as_the_real_match_does(game, players, rules):
    dice, compared = Random(1), 0
    match = LiveMatch(game, players, rules, seed=1)
    while not match.over:
        view, hand = match.view(), match._match.hand
        move = dice.choice(view["legal"])
        tiles = hand.held.copy()
        match.play(move)
        if hand.over:
            guess = LiveMatch.from_view(view, seed=match.seed)  # So that the next deal is the same.
            guess._match.hand.held = tiles
            guess.play(move)
            assert (guess.scores, guess.turn, guess.winner) == (
                match.scores,
                match.turn,
                match.winner,
            )
            assert guess.view(view["seat"]) == match.view(view["seat"])
            compared += 1
    assert compared > 1


def view_of(text, seat, game="block"):
    [record] = read_records(f"Game: {game}\nPlayer A: Ana\nPlayer B: Ben\n{text}")
    return View(record.match, seat, 7).as_dict(9.5)


def rivals_tiles(view, count=300):
    return {held(LiveMatch.from_view(view, seed), 1 - view["seat"]) for seed in range(count)}


def doubles(tiles):
    return {high for high, low in tiles if high == low}


def test_the_opening_shows_who_has_which_doubles():
    deal = "Hand-size: 2\nHand 1\nA holds: 44 61\nB holds: 43 00\n"
    for view in view_of(deal, 0), view_of(deal + "A: 44", 0):
        assert doubles(frozenset().union(*rivals_tiles(view))) == {0, 1, 2, 3}
    assert all(doubles(tiles) for tiles in rivals_tiles(view_of(deal, 1)))


def test_a_pass_shows_what_a_seat_lacks():
    view = view_of("Hand-size: 2\nHand 1\nA holds: 66 61\nB holds: 43 00\nA: 66\nB: pass", 0)
    possible = frozenset().union(*rivals_tiles(view))
    assert possible == {(high, low) for high in range(6) for low in range(high + 1)}


@pytest.mark.parametrize(("voluntary", "most_sixes"), [("no", 0), ("yes", 2)])
def test_a_draw_shows_what_a_seat_lacked_only_if_it_was_forced(voluntary, most_sixes):
    text = f"Hand-size: 2\nVoluntary-draw: {voluntary}\nHand 1\nA holds: 66 61\nB holds: 43 00\n"
    guesses = rivals_tiles(view_of(text + "A: 66\nB: draw 62, 62", 0, "draw"))
    assert max(sum(6 in tile for tile in tiles) for tiles in guesses) == most_sixes


def test_in_a_hand_that_is_not_blocked_somebody_can_play():
    text = "Set: 12\nHand-size: 2\nHand 1\nA holds: 12-12 1-0\nB holds: 12-3 3-2\nA: 12-12\nB: 12-3"
    guesses = rivals_tiles(view_of(text, 0))
    fitting = {(max(n, end), min(n, end)) for end in (3, 12) for n in range(13)}
    assert frozenset().union(*guesses) == fitting - {(12, 12), (12, 3)}


@pytest.mark.slow
def test_the_deals_that_fit_are_about_equally_likely():
    dice = Random(0)
    for seed in range(100):
        match = LiveMatch("partners", seed=seed, single_hand=True)
        for _ in positions(match, dice):
            view = match.view()
            passers = {move["seat"] for move in view["history"] if move["move"] == "pass"}
            others = [seat for seat in range(4) if seat != view["seat"]]
            if len(passers - {view["seat"]}) < 2 or "tile" not in view["legal"][0]:
                continue
            if 20 <= len(fitting := deals_that_fit(match, others)) <= 40:
                guesses = (LiveMatch.from_view(view, seed) for seed in range(150 * len(fitting)))
                counts = Counter(tuple(each._match.hand.held) for each in guesses)
                assert counts.keys() == fitting
                assert 100 < min(counts.values()) <= max(counts.values()) < 200
                return
    pytest.fail("no position had so few deals")


def deals_that_fit(match, others):
    """Try every way to share the hidden tiles, and keep those with which the referee agrees."""
    hand, fitting = match._match.hand, set()
    unseen = sum(hand.held[seat] for seat in others)
    bits = {1 << at for at in range(28) if unseen >> at & 1}
    if len(bits) > 8:
        return fitting
    for first in combinations(bits, hand.held[others[0]].bit_count()):
        for second in combinations(bits - {*first}, hand.held[others[1]].bit_count()):
            now = hand.held.copy()
            now[others[0]], now[others[1]] = sum(first), sum(second)
            now[others[2]] = unseen - sum(first) - sum(second)
            dealt = tuple(a - b + c for a, b, c in zip(hand.deal.held, hand.held, now, strict=True))
            trial = type(hand)(hand.rules, hand.deal._replace(held=dealt))
            if all(move in trial.legal and trial.play(move) for _, move in hand.history):
                fitting.add(tuple(now))
    return fitting


@pytest.fixture
def later_view():
    """A view from the second hand of a match, after its seat has drawn."""
    match = LiveMatch("draw", seed=3)
    for _ in positions(match, Random(3)):
        view = match.view()
        drew = any(move["move"] == "draw" and "tile" in move for move in view["history"])
        if view["previous"] and drew and len(view["history"]) > 4:
            return view


def test_the_seed_alone_decides_the_guess_and_the_later_deals(later_view):
    def played_out(seed):
        match = LiveMatch.from_view(later_view, seed=seed)
        return [repr(match) for _ in positions(match, Random(0))]

    before = deepcopy(later_view)
    assert played_out(1) == played_out(1) != played_out(2)
    assert later_view == before


def test_a_guess_can_be_copied_and_pickled_and_stop_after_its_hand(later_view):
    match = LiveMatch.from_view(later_view, seed=1, single_hand=True)
    for _ in positions(match, Random(0)):
        for twin in match.copy(), pickle.loads(pickle.dumps(match)):
            assert (repr(twin), twin.view()) == (repr(match), match.view())
    assert len(match.view()["previous"]) == len(later_view["previous"])
    with pytest.raises(DominoError, match="did not show the earlier hands"):
        match.record()


def test_a_view_may_have_been_sorted_or_hold_arrays(later_view):
    changed = {"hand": np.array(later_view["hand"][::-1]), "legal": later_view["legal"][::-1]}
    assert LiveMatch.from_view(later_view | changed).view() == later_view


def lay(seat, near, far, end=None):
    return {"seat": seat, "move": "play", "tile": [near, far], "end": end}


LEAD, PASSED = lay(0, 6, 6), {"seat": 1, "move": "pass"}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"protocol": 2}, 'view["protocol"] must be 1, not 2'),
        ({"game": "chess"}, "unknown game 'chess'"),
        ({"seat": 2}, 'view["seat"] must be from 0 to 1, not 2'),
        ({"hand": {(6, 1)}}, "must be plain data"),
        ({"hand": [[7, 1]]}, 'a tile in view["hand"] must be two numbers from 0 to 6, not [7, 1]'),
        ({"hand": [[6, 1], [1, 6]]}, "has 6-1 twice"),
        ({"hand": [[6, 6], [1, 0]]}, "6-6 is both in"),
        ({"hand": [[6, 1]]}, "must have 2 tiles"),
        ({"scores": [5, 0]}, 'view["scores"] is [5, 0], but the rest of it gives [0, 0]'),
        ({"ends": {"L": 1, "R": 6}}, 'view["ends"] is'),
        ({"history": [LEAD, {"seat": 1}]}, 'view["history"][1] has no "move"'),
        ({"history": [LEAD, lay(0, 6, 2, "L")]}, "[1], it is not the turn of seat 0"),
        ({"history": [LEAD, lay(1, 5, 2, "L")]}, "[1], seat 1 cannot play 5-2@L"),
        ({"history": [LEAD, lay(1, 6, 2, "L"), PASSED | {"seat": 0}]}, "passed while holding 6-1"),
        (
            {"history": [LEAD, PASSED, lay(0, 6, 2, "L"), lay(1, 6, 3, "R")], "hand": [[1, 0]]},
            "its earlier moves show it did not hold",
        ),
        ({"previous": [{"end": "out", "points": [9, 0], "left": [[[1, 0]], [[2, 0]]]}]}, "not fit"),
        ({"previous": [{"end": "out", "points": [100, 0], "left": [[], [[2, 0]]]}]}, "was over"),
    ],
)
def test_a_wrong_view_is_refused_with_the_reason(change, reason):
    view = view_of("Hand-size: 3\nHand 1\nA holds: 66 61 10\nB holds: 43 00 21\nA: 66\nB: pass", 0)
    with pytest.raises(DominoError, match=re.escape(reason)):
        LiveMatch.from_view(view | change)


def test_the_last_view_of_a_match_is_refused():
    view = view_of("Hand-size: 1\nHand 1\nA holds: 66\nB holds: 43\nA: 66", 1)
    with pytest.raises(DominoError, match="the hand is over"):
        LiveMatch.from_view(view)


def damage(value, dice):
    """Change or remove one part, at any depth."""
    if not isinstance(value, list | dict) or not value or dice.random() < 0.1:
        if type(value) is int and dice.random() < 0.7:
            return value + dice.choice([-1, 1])
        return dice.choice([None, "L", "pass", "draw", -1, 0, 10**30, 0.5, True, [], {}, [[6, 6]]])
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if "history" in value and dice.random() < 0.6:
        key = dice.choice(["history", "history", "hand", "previous"])
    value = value.copy()
    if dice.random() < 0.1:
        del value[key]
    else:
        value[key] = damage(value[key], dice)
    return value


@pytest.mark.parametrize("game", dict(TABLES))
def test_a_damaged_view_gives_a_match_or_our_own_error(game):
    dice, refused = Random(game), 0
    for _ in range(4):
        match = random_match(game, min(dict(TABLES)[game], 4), dice)
        for _ in zip(range(60), positions(match, dice), strict=False):
            try:
                guess = LiveMatch.from_view(damage(match.view(), dice), seed=1)
            except DominoError:
                refused += 1
            else:
                assert not guess.over
    assert refused
