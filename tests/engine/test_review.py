import re
from pathlib import Path
from statistics import fmean

import pytest

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from engine.match import RefereedMatch
from engine.records import Record, read_records, write_record
from engine.review import review
from engine.rules import make_rules

RECORDS = Path(__file__).parent / "records"


def match_of(text):
    [record] = read_records(text)
    return record.match


def played(game, names, seed, players=2, **options):
    bots = [HOUSE_BOTS[name] for name in names]
    return play_match(make_rules(game, players, options), bots, seed, single_hand=True).match


@pytest.mark.parametrize("game", GAMES)
def test_decisions_are_real_choices_with_a_legal_best(game):
    players = max(GAMES[game].players[0], 3)
    sides = len(make_rules(game, players).sides)
    match = played(game, ["random"] * sides, 4, players, **{"hand-size": 5})
    found, positions = review(match), list(match.hands[0].positions())
    assert found == review(match)
    assert found.decisions
    for each in found.decisions:
        legal = positions[each.move].legal
        assert len(legal) > 1
        assert match.hands[0].history[each.move] == (each.seat, each.played)
        assert each.best in legal if each.cost else each.best == each.played
        assert each.cost > 0 if each.is_mistake else each.cost >= 0
    deciders = {each.seat for each in found.decisions}
    assert [loss is not None for loss in found.loss_per_decision] == [
        seat in deciders for seat in range(players)
    ]


def test_a_sure_loss_is_measured_exactly():
    # With 2-2 at one end and 1 at the other, Ana goes out with a header of 2 or of 3.
    match = match_of(
        "Game: bergen\nPlayer A: Ana\nPlayer B: Ben\nHand-size: 3\nHand 1\n"
        "A holds: 2-2 3-4 2-1\nB holds: 2-3 4-1 6-5\n"
        "A: 2-2\nB: 2-3@R\nA: 3-4@R\nB: 4-1@R\nA: 2-1@L\n"
    )
    last = review(match).decisions[-1]
    assert (last.move, str(last.best), last.cost, last.is_mistake) == (4, "1-2@R", 1, True)
    assert last.expected == match.scores[0] - match.scores[1] == 6


def test_a_seat_is_judged_on_what_it_could_know():
    start = "Game: block\nPlayer A: Ana\nPlayer B: Ben\nHand-size: 3\nHand 1\n"
    play = "B holds: 6-5 6-1 1-0\nA: 6-6\nB: 6-5\n"
    one, other = (
        match_of(f"{start}A holds: 6-6 {rest}\n{play}") for rest in ("5-5 5-4", "1-1 2-1")
    )
    assert len(review(one).decisions) == 1
    assert review(one) == review(other)


def test_an_onlooker_gets_the_same_review():
    onlooker = match_of((RECORDS / "draw-onlooker.dom").read_text())
    assert review(onlooker) == review(match_of(write_record(Record("ABC", onlooker))))


def test_without_a_deal_only_a_hand_shown_in_full_is_judged():
    match = played("partners", ["tidy", "tidy"], 2, 4)
    blind = match_of(re.sub(r". holds:.*\n", "", write_record(Record("ABCD", match))))
    out = match.hands[0].held.index(0)
    expected = [each for each in review(match).decisions if each.seat == out]
    assert expected
    assert review(blind).decisions == expected


def test_a_match_without_hands_has_nothing_to_judge():
    assert review(RefereedMatch(make_rules("block", 2))).loss_per_decision == [None, None]


def test_a_long_match_is_cut_short(monkeypatch):
    monkeypatch.setattr("engine.review.MAX_DECISIONS", 3)
    found = review(played("partners", ["tidy", "tidy"], 1, 4))
    assert (len(found.decisions), found.is_complete) == (3, False)


@pytest.mark.slow
def test_the_average_loss_ranks_the_house_bots():
    def loss(name):
        reviews = [review(played("partners", [name, name], seed, 4)) for seed in range(6)]
        return fmean(
            loss for found in reviews for loss in found.loss_per_decision if loss is not None
        )

    assert loss("search") < 0.2 < loss("tidy") < loss("random")
