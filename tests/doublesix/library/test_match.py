import copy
import json
import pickle
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

import doublesix
from doublesix import GAMES, LiveMatch, MoveError
from engine import live
from engine.rules import make_rules


def played(match, moves=10**6, seed=1):
    dice = Random(seed)
    for _ in range(moves):
        if match.over:
            break
        match.play(dice.choice(match.view()["legal"]))
    return match


@pytest.mark.parametrize("game", GAMES)
def test_the_view_is_the_one_that_a_bot_is_sent(game):
    match, dice = LiveMatch(game, seed=3), Random(3)
    engine = live.MatchInPlay(make_rules(game, match.players), 3)
    views = engine.views()
    while not match.over and len(engine.hands) < 3:
        for seat, view in enumerate(views):
            assert match.view(seat) == json.loads(view.as_text(10))
        move = dice.choice(engine.hand.legal)
        engine.play(move)
        match.play(str(move))
    assert (match.scores, match.over) == (engine.scores, engine.over)


@pytest.mark.parametrize("game", GAMES)
def test_a_match_ends_and_its_record_agrees(game):
    match = played(LiveMatch(game, seed=5))
    (record,) = doublesix.read_records(match.record())
    assert (record.match.scores, record.match.winner) == (match.scores, match.winner)
    assert (match.turn, match.view()["legal"]) == (None, [])
    with pytest.raises(MoveError, match="the match is over"):
        match.play("pass")


@pytest.mark.parametrize("game", GAMES)
def test_the_table_is_printed_and_drawn(game):
    for moves in 0, 9:
        match = played(LiveMatch(game, seed=2), moves)
        view = match.view()
        laid = sum(move["move"] == "play" for move in view["history"])
        assert str(match).count("|") == laid
        drawn = ElementTree.fromstring(match._repr_svg_()).findall(".//{*}path")
        assert len(drawn) == laid + sum(view["held"]) + ("marked" in view)


@pytest.mark.parametrize("twin_of", [LiveMatch.copy, copy.copy, copy.deepcopy, "pickle"])
@pytest.mark.parametrize("game", ["fives", "mexican-train"])
def test_a_copy_is_independent_and_has_the_same_future(game, twin_of):
    match = played(LiveMatch(game, seed=4), 40)
    before = match.record(), match.view()
    twin = pickle.loads(pickle.dumps(match)) if twin_of == "pickle" else twin_of(match)
    played(twin, 100)
    assert (match.record(), match.view()) == before
    assert played(match, 100).record() == twin.record()


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("pass", "seat . passed but had to lead"),
        ("draw", "no drawing"),
        ("9-9", "no 9-9 in the double-6 set"),
        ("six", "cannot read"),
        ("forfeit", "cannot forfeit"),
        ({"move": "play", "tile": [1, 0], "end": None}, "does not hold 1-0|had to lead"),
        ({"move": "play", "tile": [1]}, "is not a move"),
        ({"move": "play", "tile": [-1, 2]}, "cannot read"),
        ({}, "is not a move"),
        (None, "is not a move"),
        (3, "is not a move"),
    ],
)
def test_a_refused_move_gives_its_reason_and_changes_nothing(move, reason):
    match = LiveMatch(seed=1)
    before = match.view()
    with pytest.raises(MoveError, match=reason):
        match.play(move)
    assert match.view() == before


def test_numpy_values_are_accepted_and_a_changed_view_changes_nothing():
    match = played(LiveMatch(seed=np.int64(1)), 30)
    view, before = match.view(), copy.deepcopy(match.view())
    for part in view["rules"], view["previous"][0], view["ends"], view["scores"], view["legal"][0]:
        part.clear()
    assert match.view() == before
    match = LiveMatch(seed=1)
    (lead,) = match.view()["legal"]
    match.play(lead | {"tile": np.array(lead["tile"])})
    assert match.view()["history"][0]["tile"] == lead["tile"]


def test_asking_a_house_bot_changes_nothing():
    match = LiveMatch("draw", seed=1, single_hand=True)
    while not match.over:
        assert match.ask("random") == match.copy().ask("random")
        match.play(match.ask("tidy"))
    assert match.view()["previous"] == []


@pytest.mark.parametrize(
    ("game", "rules", "players"),
    [
        ("block", None, 2),
        ("block", {"teams": "no"}, 2),
        ("block", {"teams": True}, 4),
        ("partners", None, 4),
        ("jamaican", {"teams": "no"}, 4),
    ],
)
def test_the_players_are_by_default_the_fewest_that_the_rules_allow(game, rules, players):
    assert LiveMatch(game, rules=rules).players == players


def test_wrong_arguments_are_named():
    for call, reason in [
        (lambda: LiveMatch("chess"), "unknown game"),
        (lambda: LiveMatch("partners", 2), "for 4 players"),
        (lambda: LiveMatch(rules={"targit": 5}), "did you mean target"),
        (lambda: LiveMatch().view(-1), "seats are 0 to 1"),
        (lambda: LiveMatch().ask("best"), "house bots are"),
        (lambda: LiveMatch().record(["Ana"]), "give 2 names"),
    ]:
        with pytest.raises(doublesix.DominoError, match=reason):
            call()


def test_a_first_move_loads_nothing_heavy():
    code = (
        "import sys, doublesix; m = doublesix.LiveMatch(); m.play(m.view()['legal'][0]); "
        "print(*{'django', 'numpy', 'celery', 'plotly'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
