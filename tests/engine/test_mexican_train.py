import json
from random import Random

import pytest

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.bots.search import hub as trials
from engine.bots.search.kernel import hub
from engine.errors import RecordError, RulesError
from engine.live import MatchInPlay
from engine.moves import STOP, Play, play_of
from engine.records import Record, read_records
from engine.review import review
from engine.rules import make_rules
from engine.view import View
from tests.tables import random_rules

HEAD = "Game: mexican-train\nPlayer A: Ana\nPlayer B: Ben\nSet: 9\nHand-size: 4\nHands: 1\nHand 1\n"
DEAL = "A holds: 9-5 5-5 3-2 0-0\nB holds: 9-1 5-4 4-3 9-8\n"
OPENING = "A: 9-5@A\nB: 9-1@B\n"


def read(play, head=HEAD):
    [record] = read_records(head + DEAL + play)
    return record


def view_of(match):
    return View(match, match.hands[-1].turn, 0)


@pytest.mark.parametrize(
    ("players", "options", "size", "hands"),
    [
        (4, {}, 15, 13),
        (6, {}, 12, 13),
        (8, {}, 11, 13),
        (4, {"set": 9}, 10, 10),
        (5, {"set": 9}, 6, 10),
    ],
)
def test_defaults(players, options, size, hands):
    rules = make_rules("mexican-train", players, options)
    assert (rules.hand_size, rules.settings["hands"]) == (size, hands)


def test_the_engine_cannot_be_dealt():
    with pytest.raises(RulesError, match="set aside"):
        make_rules("mexican-train", 5, {"set": 9, "hand-size": 11})


def test_the_engine_goes_down_and_round_again():
    rules = make_rules("mexican-train", 2, {"set": 9})
    assert [rules.table(number).ends["M"] for number in (1, 2, 10, 11)] == [9, 8, 0, 9]


def test_a_view_shows_marks_and_an_uncovered_double():
    view = json.loads(view_of(read(OPENING + "A: 5-5, draw 7-6, pass\n").match).as_text(1))
    assert (view["marked"], view["uncovered"]) == (["A"], "A")
    assert view["legal"] == [{"move": "play", "tile": [5, 4], "end": "A"}]


def test_everyone_scores_their_pips_and_the_lowest_wins():
    play = OPENING + "A: 5-5, draw 7-6\nB: 5-4\nA: draw 7-7\nB: 4-3\nA: 3-2\nB: 9-8\n"
    match = read(play, HEAD.replace("Hand 1", "Double-blank: 50\nHand 1")).match
    assert (match.scores, match.winner) == ([13 + 14 + 50, 0], 1)


@pytest.mark.parametrize(
    ("play", "line", "why"),
    [
        ("A: 9-5\n", 10, "ambiguous: write 9-5@A or 9-5@M"),
        ("A: 9-5@B\n", 10, "train B, which is not marked"),
        ("A: draw 7-6\n", 10, "drew while holding 9-5"),
        ("A: draw 9-9\n", 10, "9-9 is this hand's engine"),
        (OPENING + "A: 5-5, pass\n", 12, "had to draw"),
        (OPENING + "A: 5-5, draw 7-6, draw 7-7\n", 12, "second tile"),
        (OPENING + "A: 5-5, draw 5-2, pass\n", 12, "passed while holding 5-2"),
        (OPENING + "A: 5-5, draw 7-6\nB: 9-8@M\n", 13, "double on train A must be covered"),
        (OPENING + "A: 5-5, draw 7-6\nB: 5-4\nA: draw 4-2, 4-2\nB: 9-8@A\n", 15, "not marked"),
    ],
)
def test_a_revoke_is_refused_at_its_line(play, line, why):
    error = read(play)
    assert isinstance(error, RecordError)
    assert (error.line, why in str(error)) == (line, True), error


def test_a_shared_lowest_total_brings_another_hand():
    rules = make_rules("mexican-train", 3, {"set": 9, "hands": 2})
    hand = play_match(rules, [HOUSE_BOTS["heavy"]] * 3, 1).match.hands[1]
    for scores, is_over in (([5, 5, 9], False), ([5, 9, 9], True)):
        hand.scores = scores
        assert rules.variant.ends_match(hand) is is_over


def test_tidy_keeps_its_run_and_sheds_the_rest_on_the_mexican_train():
    deal = "A holds: 9-8 8-7 7-6 9-1\nB holds: 2-2 2-3 2-4 2-5\n"
    [record] = read_records(HEAD + deal)
    assert isinstance(record, Record)
    assert HOUSE_BOTS["tidy"].strategy(view_of(record.match)) is play_of(9, 1, "M")


@pytest.mark.slow
def test_the_kernel_plays_a_hand_as_the_referee_does():
    random, endings = Random(1), set()
    for seed in range(300):
        rules = random_rules("mexican-train", random.randint(2, 8), random)
        match = MatchInPlay(rules, seed, single_hand=True)
        hand, steps = match.hand, random.randrange(30)
        while hand.legal and (steps > 0 or not isinstance(hand.legal[0], Play)):
            hand.play(random.choice(hand.legal))
            steps -= 1
        if hand.over:
            continue
        trains = list(hand.layout.ends)
        table = trials.table_of(view_of(match), hand.held, hand.boneyard)
        stops = STOP in hand.legal and random.random() < 0.5
        hub.play_out(table, trials.code(STOP if stops else hand.legal[0], trains))
        if stops:
            hand.play(STOP)
            endings.add("stopped")
        for made in table[hub.PLAYS :][: table[hub.LAID]].tolist():
            while not isinstance(hand.legal[0], Play):
                hand.play(hand.legal[0])
            hand.play(play_of(made >> 4 & 15, made & 15, trains[made >> 8]))
        while hand.legal:
            assert not isinstance(hand.legal[0], Play)
            hand.play(hand.legal[0])
        assert [hub.points(table, seat) for seat in range(rules.players)] == hand.points
        endings.add(hand.end)
    assert endings == {"out", "blocked", "stopped"}


@pytest.mark.slow
def test_a_review_finds_the_random_player_worse():
    rules = make_rules("mexican-train", 2)
    match = play_match(rules, [HOUSE_BOTS["tidy"], HOUSE_BOTS["random"]], 1).match
    careful, careless = review(match).loss_per_decision
    assert careful < careless
