"""Every reason is read back from its words, and checked against all the tiles."""

import re
from functools import cache
from itertools import permutations
from random import Random

import pytest

from engine import advice
from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from engine.moves import PASS, Play
from engine.rules import make_rules
from engine.tiles import SUITS, pips, tiles_in

NAMES = list("ABCDEFGHIJ")
NUMBERS = {advice.suit_name(number): number for number in range(13)}


@cache
def reasons(game):
    rules = make_rules(game, 4)
    match = play_match(rules, [HOUSE_BOTS["random"]] * len(rules.sides), 3).match
    return [
        (position, played, best, advice.reason(position, played, best, NAMES))
        for hand in match.hands[: 6 if rules.set == 6 else 1]
        for position in hand.positions()
        for played, best in permutations(position.legal[:3], 2)
    ]


def after(position, move):
    hand = position.copy()
    hand.play(move)
    return hand


def showing(hand, seat):
    return {hand.layout.ends[end] for end in hand.layout.open_to(seat)}


def check(position, played, best, text):
    """Check the sentence, and return what kind it is."""
    seat, better, actual = position.turn, after(position, best), after(position, played)
    if found := re.match(r"It would have scored (\d+) at once(?:, against (\d+))?", text):
        side = position.rules.side_of(seat)
        for hand, points in ((better, found[1]), (actual, found[2] or 0)):
            gained = hand.scores[side] - position.scores[side]
            assert gained >= int(points) if hand.over else gained == int(points)
        return "scores"
    if found := re.match(r"(The next player|Their partner), (\w), had passed on (\w+)", text):
        other, number = NAMES.index(found[2]), NUMBERS[found[3]]
        assert not position.held[other] & SUITS[number]
        turns = zip(position.positions(), position.history, strict=False)
        assert any(made == (other, PASS) and number in showing(then, other) for then, made in turns)
        if found[1] == "Their partner":
            assert other == (seat + 2) % 4
            assert position.rules.teams
            assert number in showing(actual, other) - showing(better, other)
        else:
            assert other == better.turn != seat
            assert number in showing(better, other)
        return found[1]
    if found := re.match(r"It would have left (\w+) open", text):
        suit = SUITS[NUMBERS[found[1]]]
        assert NUMBERS[found[1]] in showing(better, seat)
        assert sum(better.held) & suit == better.held[seat] & suit != 0
        assert not any(tile.bit & suit for tile in better.boneyard)
        return "holds the rest"
    if found := re.match(r"It would have kept (\S+) to follow", text):
        fitting = better.layout.plays(seat, better.held[seat])
        assert found[1] in [str(play.tile) for play in fitting]
        assert not actual.layout.plays(seat, actual.held[seat])
        return "follows"
    if found := re.match(r"It would have left (\d+) fewer pips", text):
        assert pips(actual.held[seat]) - pips(better.held[seat]) == int(found[1])
        return "pips"
    assert text.startswith("It would have got rid of a double")
    assert best.near == best.far
    assert played.near != played.far
    return "double"


@pytest.mark.parametrize("game", GAMES)
def test_every_reason_is_true(game):
    assert {check(*each) for each in reasons(game) if each[-1]}


def test_every_kind_of_reason_is_given():
    kinds = {check(*each) for game in ("partners", "bergen") for each in reasons(game) if each[-1]}
    assert len(kinds) == 7


@pytest.mark.parametrize("game", ["fives-and-threes", "jamaican", "trains"])
def test_pips_are_no_reason_where_they_do_not_score(game):
    assert not any("pips" in text for *_, text in reasons(game))


@pytest.mark.parametrize("game", ["partners", "bergen", "fives"])
def test_a_reason_does_not_depend_on_the_others_tiles(game):
    random = Random(1)
    for position, played, best, text in reasons(game):
        if not isinstance(played, Play):
            continue
        others = [seat for seat in range(4) if seat != position.turn]
        hidden = list(tiles_in(sum(position.held) - position.held[position.turn]))
        random.shuffle(hidden)
        mixed = position.copy()
        for seat in others:
            mixed.held[seat] = sum(hidden.pop().bit for _ in tiles_in(position.held[seat]))
        assert advice.reason(mixed, played, best, NAMES) == text


def test_the_costliest_are_three_and_leave_out_what_cost_nothing():
    assert advice.costliest([1, 0, 7, 3, 2], float) == [7, 3, 2]
    assert advice.costliest([0.01, 1], float) == [1]
