"""The plain kernel's networks, their fit, and what the search reads with them."""

from random import Random

import numpy as np
import pytest
from numba import njit

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.bots.search import networks, reading
from engine.bots.search.choice import best_move
from engine.bots.search.fit import choices, playouts
from engine.bots.search.fit.__main__ import COURSES
from engine.bots.search.hidden import deduce
from engine.bots.search.kernel import line, network, search
from engine.bots.search.kernel.styles import CARELESS, CLUB, HEAVY, SOUND
from engine.deal import shuffled_deal
from engine.live import MatchInPlay
from engine.moves import Draw, Play, play_of
from engine.rules import make_rules
from engine.tiles import tile

pytestmark = pytest.mark.slow

PARTNERS = make_rules("partners", 4, {"target": 1000})


@njit
def rows_and_output(fitted, tables, hand, code):
    rows = network.features(tables[-1], hand, line.decode(tables[-1], code))
    return rows, network.evaluate(fitted[0], rows)


def after_hands(rules, names, count):
    """Have a house bot in each seat play `count` hands, and go on to a choice in the next."""
    match = MatchInPlay(rules, 5)
    views = match.views()
    while match.play_forced() and len(match.hands) <= count:
        match.play(HOUSE_BOTS[names[match.hand.turn]].strategy(views[match.hand.turn]))
    return match


def margin(fitted, rival):
    """Return the points a hand by which a network beats a style, on deals that it never saw."""
    deals, lead = reading.tables_after(PARTNERS, 0, []).repeat(5000), play_of(6, 6, None)
    deals["held"] = [shuffled_deal(PARTNERS, seed).held for seed in range(len(deals))]
    deals["turn"] = (deals["held"] & lead.tile.bit).argmax(axis=1)
    deals["style"] = [SOUND, rival] * 2
    worth, worths = np.outer([1.0, -1.0], range(169)), np.empty((1, len(deals)))
    codes, stack = np.array([reading.code(lead)]), np.empty(1, line.TABLE)
    search.try_moves(fitted, deals, codes, 0, worth, stack, worths, 1)
    return worths.mean()


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("partners", 4, {"count": "net"}),
        ("cuban", 4, {}),
        ("block", 2, {"set": 9, "hand-size": 27}),
        ("draw", 3, {"set": 9, "hand-size": 1, "reserve": 0}),
    ],
)
def test_each_feature_has_its_own_rows_and_the_vectors_add_them_up(game, players, options):
    rules = make_rules(game, players, options)
    fitted, used = networks.network_for(rules), []
    weights = fitted["rows"][0].astype(int)
    for seed in range(10):
        bots = [HOUSE_BOTS["random"]] * len(rules.sides)
        hand = play_match(rules, bots, seed, single_hand=True).match.hand
        for position in hand.positions():
            tables = reading.tables_after(rules, hand.leader, position.history)
            for play in [move for move in position.legal if isinstance(move, Play)]:
                held = position.held[position.turn]
                rows, output = rows_and_output(fitted, tables, held, reading.code(play))
                assert output == weights[list(rows)].sum(axis=0).clip(0) @ weights[network.OUTPUT]
                used.append(rows)
    lowest, highest = np.min(used, axis=0), np.max(used, axis=0)
    assert all(np.append(-1, highest) < np.append(lowest, network.OUTPUT))


def test_every_kind_of_table_is_fitted_at_tables_of_its_kind():
    stored = {path.stem for path in networks.path_of("block").parent.iterdir()}
    assert stored == set(COURSES)
    for kind, course in COURSES.items():
        assert {networks.kind_of(rules) for rules in course.tables} == {kind}
        assert networks.network_for(course.tables[0]).dtype == network.NETWORK


def test_the_stored_network_beats_the_rules_of_thumb_without_searching():
    assert margin(networks.network_for(PARTNERS), CLUB) > 4


def test_a_short_fit_learns_and_a_seed_repeats_it():
    untaught, taught, again = (playouts.train([PARTNERS], steps, 1) for steps in (0, 80, 80))
    assert taught.tobytes() == again.tobytes()
    assert margin(taught, HEAVY) > margin(untaught, HEAVY) + 5


def test_the_measure_tells_a_player_who_follows_the_network_from_one_who_does_not(monkeypatch):
    def measured(name):
        monkeypatch.setattr(choices, "HOUSE_BOTS", {"search": HOUSE_BOTS[name]})
        with networks.replaced("partners", networks.network_for(PARTNERS).copy()) as fitted:
            choices.measure(fitted, [PARTNERS], 10, 1)
        return fitted[0]

    following, careless = measured("search"), measured("random")
    assert following["sharpness"] > careless["sharpness"]
    assert following["lapse"] < careless["lapse"]


def test_each_seats_style_is_remembered_from_earlier_hands():
    def believed(hands):
        match = after_hands(PARTNERS, ["tidy", "heavy", "random", "search"], hands)
        return reading.beliefs(match.views()[0])

    ours, theirs = believed(0)
    assert ours[SOUND, SOUND] > 0.9
    assert theirs[HEAVY, SOUND] < 0.05
    ours, theirs = believed(6)
    assert ours[SOUND, CARELESS] > 0.8
    assert theirs[HEAVY, SOUND] > 0.8


def test_a_match_rebuilt_from_its_moves_gets_the_same_move():
    match = after_hands(PARTNERS, ["heavy"] * 4, 3)
    seat = match.hand.turn
    believed, move = reading.beliefs(match.views()[seat]), best_move(match.views()[seat])
    reading._fits.cache_clear()
    rebuilt = MatchInPlay(PARTNERS, match.seed, match.moves).views()[seat]
    assert reading.beliefs(rebuilt).tolist() == believed.tolist()
    assert best_move(rebuilt) == move


def test_no_hidden_tile_of_this_hand_or_an_earlier_one_changes_the_reading():
    match = after_hands(make_rules("draw", 2, {"target": 1000}), ["tidy"] * 2, 3)
    seat = match.hand.turn
    believed, move = reading.beliefs(match.views()[seat]), best_move(match.views()[seat])
    seen = match.views()[seat].earlier_hands(3)
    assert any(isinstance(made, Draw) for hand in seen for _seat, made in hand.history)
    match.hand.held = list(deduce(match.views()[seat]).guess(Random(1)).held)
    for hand in match.hands[:-1]:
        hand.deal, hand.boneyard = None, []
        hand.history = [
            (mover, Draw(tile(0, 0)) if isinstance(made, Draw) else made)
            for mover, made in hand.history
        ]
    assert match.views()[seat].earlier_hands(3) == seen
    assert reading.beliefs(match.views()[seat]).tolist() == believed.tolist()
    assert best_move(match.views()[seat]) == move
