from itertools import combinations

import numpy as np
import pytest

from analytics.odds import Contender, Source, State, Tie, UnpairedRounds, simulate
from analytics.scoring import Scoring
from analytics.tiebreaks import Totals

STRONG, WEAK = Contender(1700, 0), Contender(1500, 0)
CHANCE = 1 / (1 + 10 ** (-200 / 400))
FINAL = (Source("entrant", 0), Source("entrant", 1))


def firsts(contenders, scoring=None, **left):
    return simulate(State(contenders, scoring or Scoring(), **left)).chances[:, 0]


@pytest.mark.parametrize(
    ("left", "chance"),
    [
        ({"matches": [((0,), (1,))]}, CHANCE),
        ({"rounds": UnpairedRounds(1)}, CHANCE),
        ({"ties": [Tie(FINAL, 1)]}, CHANCE),
        ({"ties": [Tie(FINAL, 1)], "best_of": 3}, CHANCE**2 * (3 - 2 * CHANCE)),
        ({"ties": [Tie(FINAL, 1, second_chance=True)]}, 1 - (1 - CHANCE) ** 2),
        ({"ties": [Tie(FINAL, 1, is_over=True, winner=1)]}, 0),
    ],
)
def test_one_match_goes_as_the_ratings_say(left, chance):
    assert firsts([STRONG, WEAK], **left)[0] == pytest.approx(chance, abs=0.015)


def test_doubt_in_the_ratings_evens_the_chances():
    assert firsts([Contender(1700, 400), WEAK], ties=[Tie(FINAL, 1)])[0] < CHANCE - 0.05


def test_a_lead_that_cannot_be_caught_wins_and_one_who_withdrew_loses_the_rest():
    field = [Contender(1000, 50, Totals(points=5)), WEAK, Contender(2000, 0, has_withdrawn=True)]
    odds = simulate(State(field, Scoring(), [((a,), (b,)) for a, b in combinations(range(3), 2)]))
    assert odds.chances == pytest.approx(np.eye(3))


@pytest.mark.parametrize(("known", "share"), [(0, 1), (1, 1 / 2), (9, 1 / 10)])
def test_a_margin_not_yet_seen_is_likelier_the_fewer_scores_are_known(known, share):
    # The second needs a win by more than 50.
    field = [
        Contender(1500, 0, Totals(won=1, points=2, difference=50.5)),
        WEAK,
        Contender(1500, 0, Totals(points=-9)),
    ]
    left = {"matches": [((1,), (2,))], "scores": [(100, 90)] * known}
    assert firsts(field, Scoring(target=100), **left)[1] == pytest.approx(share / 4, abs=0.01)


@pytest.mark.parametrize(
    ("scoring", "worth"), [(Scoring(target=200), 100), (Scoring(bye_score=7), 7)]
)
def test_a_bye_to_come_is_worth_what_the_table_gives_for_one(scoring, worth):
    for lead, chances in ((worth - 1, [0, 1]), (worth + 1, [1, 0])):
        field = [Contender(1500, 0, Totals(won=1, points=2, difference=lead)), WEAK]
        assert firsts(field, scoring, matches=[((1,),)], scores=[(200, 190)]).tolist() == chances


def test_a_bye_to_come_leaves_the_win_rate_alone():
    field = [Contender(1500, 0, Totals(won=3, lost=2)), Contender(1500, 0, Totals(won=1, lost=1))]
    assert firsts(field, Scoring(order=("win-rate",)), matches=[((1,),)]).tolist() == [1, 0]


def test_effectiveness_to_come_is_capped_at_the_target():
    field = [Contender(1500, 0, Totals(won=1, effectiveness=101)), STRONG, WEAK]
    scoring = Scoring(order=("effectiveness",), target=100)
    assert firsts(field, scoring, matches=[((1,), (2,))], scores=[(150, 0)])[0] == 1


def test_the_losers_at_a_larger_table_do_not_all_get_the_worst_score():
    # The last is second unless a loser scores 50 or more. One of the two does, half of the time.
    field = [Contender(9000, 0), WEAK, WEAK, Contender(1500, 0, Totals(merit_scored=49.5))]
    table = State(field, Scoring(order=("for",)), [((0,), (1,), (2,))], scores=[(100, 0)] * 999)
    assert simulate(table).chances[3] == pytest.approx([0, 0.5, 0.5, 0], abs=0.015)


def test_a_large_field_has_its_lower_places_in_bands():
    odds = simulate(State([WEAK] * 131, Scoring(), rounds=UnpairedRounds(2, 2, 2)))
    assert odds.places[31:] == [(32, 32), (33, 64), (65, 128), (129, 131)]
    assert odds.chances.sum(axis=0) == pytest.approx(
        [last - first + 1 for first, last in odds.places]
    )
