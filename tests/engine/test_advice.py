"""Every reason is read back from its words, and checked against all the tiles."""

from functools import cache
from itertools import permutations
from random import Random

import pytest

from engine import advice
from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from engine.mistakes import Kind
from engine.moves import Play
from engine.reasons import reasons as reasons_for
from engine.rules import make_rules
from engine.tiles import tiles_in
from tests.engine.reason_checks import CHECKS, check


@cache
def reasons(game):
    rules = make_rules(game, 4)
    match = play_match(rules, [HOUSE_BOTS["random"]] * len(rules.sides), 3).match
    return [
        (position, played, best, reasons_for(position, played, best))
        for hand in match.hands[: 6 if rules.set == 6 else 1]
        for position in hand.positions()
        for played, best in permutations(position.legal[:3], 2)
    ]


def checked(game):
    return {check(*choice, each.text) for *choice, found in reasons(game) for each in found}


@pytest.mark.parametrize("game", GAMES)
def test_every_reason_is_true(game):
    assert checked(game)


@pytest.mark.slow
def test_every_kind_of_reason_is_given():
    games = ("partners", "bergen", "fives", "draw", "trains", "mexican-train")
    assert set().union(*map(checked, games)) == set(CHECKS.values())


@pytest.mark.parametrize("game", ["partners", "fives", "trains"])
def test_no_reason_is_given_for_every_move_or_for_both_of_two(game):
    assert not all(found for *_, found in reasons(game))
    for position, played, best, found in reasons(game):
        assert not set(found) & set(reasons_for(position, best, played))


@pytest.mark.parametrize("game", ["fives-and-threes", "jamaican", "trains"])
def test_pips_are_no_reason_where_they_do_not_score(game):
    assert not any("pips" in each.text for *_, found in reasons(game) for each in found)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("block", {"teams": "yes", "count": "opponents"}),
        ("block", {"teams": "yes", "count": "net"}),
        ("cuban", {}),
        ("fives", {"teams": "yes"}),
    ],
)
def test_pips_are_a_reason_whoever_laid_the_last_tile(game, options):
    rules = make_rules(game, 4, {"lead": "any", **options})
    seen = set()
    for hand in play_match(rules, [HOUSE_BOTS["random"]] * len(rules.sides), 3).match.hands:
        for position in hand.positions():
            plays = [move for move in position.legal if isinstance(move, Play)]
            for played, best in permutations(plays, 2):
                if best.tile.pips - played.tile.pips >= 5:  # Fives rounds away any fewer.
                    assert Kind.PIPS in {each.kind for each in reasons_for(position, played, best)}
                    is_own = position.last_side == rules.side_of(position.turn)
                    seen.add(("own" if is_own else "rival") if position.history else "lead")
    assert seen == {"lead", "own", "rival"}


@pytest.mark.parametrize("game", ["partners", "bergen", "fives", "trains", "mexican-train"])
def test_a_reason_does_not_depend_on_the_others_tiles(game):
    random = Random(1)
    for position, played, best, found in reasons(game):
        if not isinstance(played, Play):
            continue
        others = [seat for seat in range(4) if seat != position.turn]
        hidden = list(tiles_in(sum(position.held) - position.held[position.turn]))
        random.shuffle(hidden)
        mixed = position.copy()
        for seat in others:
            mixed.held[seat] = sum(hidden.pop().bit for _ in tiles_in(position.held[seat]))
        assert reasons_for(mixed, played, best) == found


def test_the_costliest_are_three_and_leave_out_what_cost_nothing():
    assert advice.costliest([1, 0, 7, 3, 2], float) == [7, 3, 2]
    assert advice.costliest([0.01, 1], float) == [1]
