"""The options that are off by default: a first run, a last double, and a finished hand."""

import pytest

from engine.bots import HOUSE_BOTS
from engine.bots.search.stakes import Stakes
from engine.errors import RecordError, RulesError
from engine.hand import End
from engine.moves import DRAW, play_of
from engine.onlooker import Onlooker
from engine.records import read_records, write_record
from engine.rules import make_rules
from engine.view import View

RUN, COVER = "First-turn: run", "Out-on-double: no"


def read(game, headers, deal, play):
    """Referee one hand. Slashes part the hands that are dealt, and the lines of play."""
    hands = deal.split("/")
    lines = [f"Game: {game}", "Player A: Ana", "Player B: Ben", *headers]
    lines += [f"Hand-size: {len(hands[0].split())}", "Hand 1"]
    lines += [f"{seat} holds: {tiles}" for seat, tiles in zip("AB", hands, strict=True)]
    [record] = read_records("\n".join([*lines, *play.split("/")]))
    return record


def train(option, deal, play):
    return read("mexican-train", ["Set: 9", "Hands: 1", *option.split("/")], deal, play)


def last_hand(record):
    assert not isinstance(record, RecordError), record
    return record.match.hands[-1]


@pytest.mark.parametrize(
    ("game", "option", "usual", "other"),
    [
        ("mexican-train", "first-turn", "one", "run"),
        ("mexican-train", "out-on-double", "yes", "no"),
        ("fives", "finish-hand", "no", "yes"),
    ],
)
def test_a_match_names_the_option_only_if_it_is_in_use(game, option, usual, other):
    plain = make_rules(game, 2).options()
    assert option not in plain
    assert make_rules(game, 2, {option: usual}).options() == plain
    assert make_rules(game, 2, {option: other}).options() == plain | {option: other}


def test_an_error_gives_a_game_its_title():
    with pytest.raises(RulesError, match=r"^Mexican Train is for 2 to 8 players, not 9"):
        make_rules("mexican-train", 9)


DEAL = "9-5 5-3 3-3 3-1 9-2 / 9-7 7-2 2-4 9-8 0-0"


def test_a_run_ends_with_its_line_and_leaves_no_mark():
    record = train(RUN, DEAL, "A: 9-5@A, 5-3 / B: 9-7@B, 7-2@B")
    hand = last_hand(record)
    assert (hand.turn, hand.layout.ends) == (0, {"A": 3, "B": 2, "M": 9})
    assert hand.layout.signs() == {"marked": [], "uncovered": None, "runs": []}
    assert write_record(record).endswith("A: 9-5@A, 5-3@A\nB: 9-7@B, 7-2@B\n")


def test_a_run_goes_on_after_a_covered_double_and_after_a_draw():
    assert last_hand(train(RUN, DEAL, "A: 9-5@A, 5-3, 3-3, 3-1")).layout.ends["A"] == 1
    hand = last_hand(train(RUN, "5-3 3-1 0-0 / 9-7 7-2 2-4", "A: draw 9-5, 9-5@A, 5-3, 3-1"))
    assert (hand.turn, hand.layout.ends["A"]) == (1, 1)


def test_a_run_that_ends_on_a_double_draws_and_is_marked():
    hand = last_hand(train(RUN, "9-5 5-5 0-0 / 9-7 5-2 2-4", "A: 9-5@A, 5-5, draw 1-0, pass"))
    assert hand.layout.signs() == {"marked": ["A"], "uncovered": "A", "runs": ["B"]}
    assert hand.legal == (play_of(5, 2, "A"),)


def test_a_player_may_go_out_in_a_run():
    hand = last_hand(train(RUN, "9-5 5-3 / 9-7 7-2", "A: 9-5@A, 5-3"))
    assert (hand.end, hand.points) == (End.OUT, [0, 25])


@pytest.mark.parametrize(
    ("option", "play", "why"),
    [
        ("First-turn: one", "A: 9-5@A, 5-3@A", "after their turn was over"),
        (RUN, "A: 9-5@M, 5-3@M", "after their turn was over"),
        (RUN, "A: 9-5@A, 9-2@M", "a run stays on the player's own train"),
        (RUN, "A: 9-5@A, draw 1-0", "in the middle of a turn"),
        (RUN, "A: 9-5@A, 5-3, 3-3 / B: 9-7@B", "skipped while holding 3-1"),
        (RUN, "A: 9-2@M / B: 9-7@B / A: 9-5@A, 5-3@A", "after their turn was over"),
    ],
)
def test_what_is_not_a_run_is_refused(option, play, why):
    assert why in str(train(option, DEAL, play))


def test_tidy_lays_the_run_that_it_has_planned():
    record = train(RUN, "9-1 1-2 2-0 9-8 7-7 / 4-4 4-5 4-6 5-5 5-6", "")
    hand = last_hand(record)
    while hand.turn == 0:
        hand.play(HOUSE_BOTS["tidy"].strategy(View(record.match, 0, 0)))
    assert [str(move) for _, move in hand.history] == ["9-1@A", "1-2@A", "2-0@A", "stop"]


LAST_DOUBLE = "9-5 5-5 / 9-7 7-2", "A: 9-5@A / B: 9-7@B / A: 5-5@A"


def test_a_last_double_is_not_out_until_it_is_covered():
    deal, play = LAST_DOUBLE
    assert last_hand(train("Out-on-double: yes", deal, play)).end is End.OUT
    assert last_hand(train(COVER, deal, play)).legal == (DRAW,)
    hand = last_hand(train(COVER, deal, play + ", draw 5-1, 5-1"))
    assert (hand.end, hand.winner, hand.points) == (End.OUT, 0, [0, 9])


def test_after_a_draw_that_does_not_cover_it_the_hand_goes_on():
    deal, play = LAST_DOUBLE
    hand = last_hand(train(COVER, deal, play + ", draw 1-0, pass / B: draw 5-4, 5-4"))
    assert (hand.end, hand.turn) == (End.UNFINISHED, 0)


def test_with_nothing_to_draw_a_player_is_out_when_another_covers_their_double():
    hand = last_hand(train(COVER, "9-5 5-5 0-0 / 9-7 5-2 1-1", "A: 9-5@A / B: 9-7@B"))
    hand.held[0], hand.draws_left = play_of(5, 5, "A").tile.bit, 0
    hand.play(play_of(5, 5, "A"), and_forced=True)
    assert [str(move) for _, move in hand.history[2:]] == ["5-5@A", "pass", "5-2@A"]
    assert (hand.end, hand.turn, hand.winner, hand.points) == (End.OUT, 0, 0, [0, 2])


def test_an_onlooker_is_offered_the_draw_for_a_last_double():
    options = {"set": 9, "hand-size": 2, "out-on-double": "no"}
    onlooker = Onlooker(make_rules("mexican-train", 2, options), ["Ana", "Ben"])
    for tap in ("lead A", "9-5@A", "9-7@B", "5-5@A", "draw", "5-1@A", "left B 7-2"):
        onlooker.tap(tap)
    assert onlooker.game.match.scores == [0, 9]


def fives(finish, deal, play):
    return read("fives", ["Target: 10", "Spinner: none", f"Finish-hand: {finish}"], deal, play)


def test_a_side_that_reached_the_target_first_can_lose_the_finished_hand():
    deal = "6-4 6-1 5-5 / 4-4 4-3 1-1"
    assert last_hand(fives("no", deal, "A: 6-4")).end is End.TARGET
    assert not fives("yes", deal, "A: 6-4").match.over
    play = "A: 6-4 / B: 4-4 / A: 6-1 / B: 1-1 / A: draw 1-2, 1-2 / B: 4-3"
    match = fives("yes", deal, play).match
    assert (match.scores, match.winner) == ([20, 25], 1)


def test_sides_that_are_level_past_the_target_play_another_hand():
    hand = last_hand(fives("yes", "6-4 6-6 / 4-4 4-3", "A: 6-4 / B: 4-4 / A: 6-6"))
    for scores, is_over in (([15, 15], False), ([15, 20], True), ([5, 0], False)):
        hand.scores = scores
        assert hand.rules.variant.ends_match(hand) is is_over
    stakes = Stakes(hand.rules, 0, (0, 0))
    assert stakes.worth([15, 15]) == pytest.approx(
        (stakes.worth([20, 15]) + stakes.worth([15, 20])) / 2
    )
