import pytest
from scipy.stats import binom

from analytics.cards import Card, Leg, LosingBonus
from analytics.odds import Contender, Source, State, Tie, simulate
from analytics.scoring import Scoring
from analytics.tiebreaks import Totals

LEG = 1 / (1 + 10 ** (-100 / 400))
NINE, FOUR = (Leg(1),) * 9, (Leg(1),) * 4
FAR_BEHIND = Contender(1500, 0, Totals(points=-99))


def chance_of_more_than(points, card, scoring=(2, 1, 0), sides=((0,), (1,)), **more):
    """The chance that a team 100 stronger than its opponent earns more than that."""
    field = [Contender(1600, 0), FAR_BEHIND, Contender(1500, 0, Totals(points=points))]
    state = State(field, Scoring(scoring), [sides], card=card, **more)
    return pytest.approx(simulate(state).chances[0, 0], abs=0.015)


def test_each_leg_earns_its_points_on_top_of_the_win():
    card = Card(NINE, leg_points=1)
    assert chance_of_more_than(8.5, card) == binom.sf(6, 9, LEG)
    assert chance_of_more_than(3.5, card) == binom.sf(3, 9, LEG)


def test_a_close_loss_earns_the_bonus_and_a_win_does_not():
    card = Card(NINE, losing_bonus=LosingBonus(1, 1))
    assert chance_of_more_than(0.5, card, (3, 0, 0)) == binom.sf(3, 9, LEG)
    assert chance_of_more_than(3.5, card, (3, 0, 0)) == 0


def test_an_even_card_or_a_level_leg_can_draw_the_fixture():
    assert chance_of_more_than(0.5, Card(FOUR)) == binom.sf(1, 4, LEG)
    assert chance_of_more_than(1.5, Card(FOUR)) == binom.sf(2, 4, LEG)
    assert chance_of_more_than(0.5, Card((Leg(1),)), level_legs=0.5) == 0.5 + LEG / 2


def test_a_card_of_points_adds_up_its_legs():
    card, scores = Card((Leg(2),) * 2, "points", leg_points=10), [(100, 60)] * 9999
    assert chance_of_more_than(21.5, card, scores=scores) == LEG**2
    assert chance_of_more_than(10.5, card, scores=scores) == 1 - (1 - LEG) ** 2
    assert chance_of_more_than(11.5, card, scores=scores) == LEG**2


def test_a_bye_is_worth_a_walkover():
    card = Card(NINE, leg_points=1, walkover=(5, 4))
    assert chance_of_more_than(6.5, card, sides=((0,),)) == 1
    assert chance_of_more_than(7.5, card, sides=((0,),)) == 0


def test_a_cup_tie_goes_to_the_team_with_most_legs():
    final = Tie((Source("entrant", 0), Source("entrant", 1)), 1)
    state = State([Contender(1600, 0), FAR_BEHIND], Scoring(), ties=[final], card=Card(NINE))
    assert simulate(state).chances[0, 0] == pytest.approx(binom.sf(4, 9, LEG), abs=0.015)
