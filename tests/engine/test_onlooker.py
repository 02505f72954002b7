import pytest

from engine.errors import IllegalMoveError
from engine.games import GAMES
from engine.onlooker import Onlooker
from engine.records import read_records
from engine.rules import make_rules
from engine.tiles import tiles_in
from tests.tapping import NAMES, random_match, watch

TABLES = [(name, count, {}) for name, game in GAMES.items() for count in {*game.players[::3], 4}]
TABLES += [
    ("draw", 2, {"voluntary-draw": "no", "reserve": 0}),
    ("draw", 3, {"at-reserve": "stop", "lead": "lowest-double", "hand-size": 2}),
    ("fives", 4, {"teams": "yes", "spinner": "all"}),
    ("fives-and-threes", 4, {"teams": "yes"}),
    ("mexican-train", 4, {"set": 9}),
]


def tapped(taps, game="block", players=2, **options):
    onlooker = Onlooker(make_rules(game, players, {"hand-size": 2} | options), NAMES[:players])
    for tap in filter(None, taps.split(", ")):
        onlooker.tap(tap)
    return onlooker


def offered(onlooker):
    watched = onlooker.watched
    return [str(play) for tile in tiles_in(watched.unlaid) for play in watched.plays(tile)]


@pytest.mark.parametrize(("game", "players", "options"), TABLES)
def test_tapping_a_match_gets_the_referees_scores(game, players, options):
    for seed in range(3):
        match = random_match(make_rules(game, players, options), seed)
        onlooker, _taps = watch(match)
        assert onlooker.stage == "over"
        [record] = read_records(onlooker.text())
        assert [(h.points, h.end) for h in record.match.hands] == [
            (h.points, h.end) for h in match.hands
        ]
        assert record.match.winner == match.winner
        assert "holds" not in onlooker.text()


def test_only_tiles_that_can_be_played_are_offered():
    assert offered(tapped("lead B", "partners", 4, **{"hand-size": 7})) == ["6-6"]
    plays = offered(tapped("lead A, 6-6, 6-3@L"))
    assert {"6-5@R", "3-5@L", "3-3@L"} < set(plays)
    assert len(plays) == 11
    assert {"6-3@L", "3-6@R"} < set(offered(tapped("lead A, 6-1, 1-3@R", lead="any")))


@pytest.mark.parametrize(
    "tap", ["6-6@L", "5-4@L", "6-3@Q", "draw", "stop", "next", "lead A", "left A 1-1", "", "None"]
)
def test_a_tap_that_is_not_offered_changes_nothing(tap):
    onlooker = tapped("lead A, 6-6")
    with pytest.raises(IllegalMoveError):
        onlooker.tap(tap)
    assert (onlooker.count, onlooker.stage) == (2, "play")


@pytest.mark.parametrize(
    ("taps", "fault"),
    [
        (
            "lead A, 6-6, pass, 6-1@L, left B 6-2, left B 0-0",
            (2, "Ben passed while holding 6-2, which fits the left end", 1),
        ),
        (
            "lead A, 5-5, 5-1@L, 1-0@L, left B 6-6",
            (1, "Ben let Ana start, but had to lead 6-6", 1),
        ),
        (
            "lead A, 6-6, blocked, left A 6-1, left B 0-0, left B 1-0",
            (2, "The hand is not blocked: Ana can still play 6-1", 0),
        ),
    ],
)
def test_a_fault_that_shows_at_the_end_is_explained(taps, fault):
    onlooker = tapped(taps)
    assert (onlooker.stage, onlooker.fault, onlooker.text()) == ("fault", fault, "")


def test_unseen_draws_are_worked_out_and_a_false_one_is_found():
    taps, options = "lead A, 6-6, draw, draw, 6-2@L, 2-1@L, left B 0-0, ", {"voluntary-draw": "no"}
    text = tapped(taps + "left B 1-0, left B 3-0", "draw", **options).text()
    assert ", draw 6-2, 6-2@L\n" in text
    fault = tapped(taps + "left B 1-0, left B 6-0", "draw", **options).fault
    assert fault.message == "Ben drew while holding 6-2, which fits the left end"


def test_a_round_of_passes_blocks_the_hand():
    assert tapped("lead A, 6-6, pass, pass").stage == "left"


def test_players_change_places_only_before_the_play():
    onlooker = tapped("swap B D", "partners", 4)
    assert onlooker.game.players == ["Ana", "Di", "Cy", "Ben"]
    onlooker.tap("lead A")
    assert onlooker.swaps() == []


def test_a_forfeit_ends_the_match():
    onlooker = tapped("lead A, 6-6, pass, 6-1@L, left B 1-1, left B 0-0, next, forfeit A")
    [record] = read_records(onlooker.text())
    assert (onlooker.stage, record.match.winner, record.match.scores) == ("over", 1, [2, 0])


def test_a_best_of_three_goes_on_until_a_side_has_two_games():
    rules = make_rules("block", 2, {"target": 20})
    match, onlooker = random_match(rules, 1), Onlooker(rules, NAMES[:2], best_of=3)
    assert watch(match, onlooker)[0].stage == "scored"
    assert watch(match, onlooker)[0].stage == "over"
    assert [each.match.scores for each in read_records(onlooker.text())] == [match.scores] * 2
