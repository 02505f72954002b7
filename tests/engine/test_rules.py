import json

import pytest

from engine.errors import RulesError
from engine.games import GAMES
from engine.rules import make_rules, rules_for_sides
from tests.tables import PLAYERS


@pytest.mark.parametrize(
    ("game", "players", "tiles", "lead", "target"),
    [
        ("block", 2, 7, "highest-double", 100),
        ("block", 3, 5, "highest-double", 100),
        ("partners", 4, 7, "rotate", 200),
        ("draw", 3, 7, "highest-double", 100),
        ("draw", 4, 6, "highest-double", 100),
        ("trains", 4, 13, None, 120),
        ("trains", 10, 5, None, 120),
        ("bergen", 2, 6, "lowest-double", 15),
        ("bergen", 4, 5, "lowest-double", 10),
        ("fives", 2, 9, "winner", 250),
        ("fives", 3, 7, "winner", 200),
        ("fives", 4, 5, "winner", 200),
        ("fives-and-threes", 2, 7, "rotate", 61),
        ("fives-and-threes", 3, 5, "rotate", 61),
        ("dominican", 4, 7, "winner", 200),
        ("puerto-rican", 4, 7, "winner", 500),
        ("cuban", 4, 10, "winner", 150),
        ("jamaican", 4, 7, "winner", 6),
    ],
)
def test_defaults(game, players, tiles, lead, target):
    options = make_rules(game, players).options()
    assert (options["hand-size"], options.get("lead"), options["target"]) == (tiles, lead, target)


@pytest.mark.parametrize("game", GAMES)
def test_options_survive_json(game):
    for players in PLAYERS[game]:
        rules = make_rules(game, players)
        assert make_rules(game, players, json.loads(json.dumps(rules.options()))) == rules


def test_values_come_as_text_numbers_or_booleans():
    given = {"target": " 1,000", "set": 9, "teams": True, "voluntary-draw": "No"}
    rules = make_rules("draw", 4, {**given, "at-reserve": "Play on"})
    assert (rules.target, rules.set, rules.voluntary_draw) == (1000, 9, False)
    assert rules.sides == ((0, 2), (1, 3))


@pytest.mark.parametrize(
    ("game", "players", "name", "value"),
    [
        *[("block", 2, "target", v) for v in (0, 10_001, True, None, 1.5, [1], "²", "9" * 5000)],
        ("block", 2, "hand-size", 15),
        ("block", 3, "teams", "yes"),
        ("block", 2, "reserve", 2),
        ("block", 2, "layout", "trains"),
        ("partners", 4, "teams", "no"),
        ("draw", 2, "reserve", 29),
        ("trains", 4, "set", 6),
        ("trains", 4, "lead", "any"),
        ("bergen", 2, "spinner", "all"),
        ("bergen", 2, "lead", "winner"),
        ("fives", 2, "count", "all"),
        ("fives", 2, "at-reserve", "stop"),
        ("fives-and-threes", 2, "out-points", 2),
        ("dominican", 4, "capicua", -1),
    ],
)
def test_a_wrong_option_is_refused_by_name(game, players, name, value):
    with pytest.raises(RulesError, match=name) as caught:
        make_rules(game, players, {name: value})
    assert caught.value.option == name


def test_unknown_games_and_table_sizes():
    with pytest.raises(RulesError, match="choose from block"):
        make_rules("chess", 2)
    with pytest.raises(RulesError, match="2 to 4 players, not 5"):
        make_rules("block", 5)
    for game, counts in PLAYERS.items():
        for players in (counts[0] - 1, counts[-1] + 1):
            with pytest.raises(RulesError, match=f"players, not {players}"):
                make_rules(game, players)


def test_two_teams_are_four_players():
    assert rules_for_sides("partners", 2).players == 4
    assert rules_for_sides("draw", 2, {"teams": "yes"}).players == 4
    assert rules_for_sides("draw", 2).players == 2
    with pytest.raises(RulesError, match="2 sides, not 4"):
        rules_for_sides("partners", 4)
