"""The first side's advantage: found where there is one, and nothing where there is not."""

import random
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import pytest

from analytics import odds
from analytics.cards import Card
from analytics.ratings import fit, forecasts, solving
from analytics.results import MatchResult, Side, Wins
from analytics.scoring import Scoring
from analytics.summaries.careers import careers_of
from benchmarks.ratings import League, win_chance

AT_HOME = League(12, 1200, side_size=1, margins=True, home=100)


@pytest.fixture(scope="module")
def season():
    return AT_HOME.play(0)[0]


@pytest.mark.parametrize("home", [100, -100])
@pytest.mark.parametrize("side_size", [1, 2])
def test_an_advantage_is_found_with_its_interval(home, side_size):
    league = replace(AT_HOME, home=home, side_size=side_size, margins=False)
    found = [fit(league.play(seed)[0]).home for seed in range(10)]
    assert fmean(each.points for each in found) == pytest.approx(home, abs=20)
    assert sum(each.low <= home <= each.high for each in found) >= 7
    assert all(each.low < each.points < each.high < each.low + 60 for each in found)


@pytest.mark.parametrize("side_size", [1, 2])
def test_without_one_it_is_nearly_always_exactly_nothing(side_size):
    league = League(12, 200, side_size=side_size, margins=True)
    assert sum(fit(league.play(seed)[0]).home is not None for seed in range(50)) <= 5


def test_a_chance_includes_it_only_when_asked(season):
    fitted = fit(season)
    assert fitted.chance(["P1"], ["P1"]) == 0.5
    at_home = fitted.chance(["P1"], ["P1"], home=True)
    assert at_home == pytest.approx(win_chance(fitted.home.points))
    assert at_home > 0.6


def test_large_leagues_learn_the_same(season, monkeypatch):
    exact = fit(season).home
    monkeypatch.setattr(solving, "_MOST_EXACT_UNKNOWNS", 0)
    assert fit(season).home == pytest.approx(exact, abs=2)


def test_naming_the_stronger_side_first_is_no_advantage():
    results, truth = League(12, 2000, side_size=1, spread=100).play(0)
    seeded = [
        replace(each, sides=tuple(sorted(each.sides, key=lambda side: -truth[side.players[0]])))
        for each in results
    ]
    assert fmean(each.sides[0].score for each in seeded) > 0.6
    assert fit(seeded).home is None


@pytest.mark.parametrize("order", [1, -1], ids=["loser first", "winner first"])
def test_sides_in_the_order_of_the_result_are_rated_as_neutral(season, order):
    typed = [
        replace(each, sides=tuple(sorted(each.sides, key=lambda side: order * side.score)))
        for each in season
    ]
    fitted, neutral = fit(typed), fit([replace(each, is_neutral=True) for each in season])
    assert fitted.home is neutral.home is None
    expected = [each.rating for each in neutral.ratings]
    assert [each.rating for each in fitted.ratings] == pytest.approx(expected, abs=0.01)


def test_a_great_advantage_over_many_legs_is_not_taken_for_a_habit():
    dice, fixtures = random.Random(0), []
    for home, away in [*combinations("ABCDEFGHIJ", 2), *combinations("JIHGFEDCBA", 2)]:
        won = sum(dice.random() < win_chance(120) for _ in range(9))
        fixtures.append(MatchResult((Side((home,), 0, won), Side((away,), 0, 9 - won))))
    assert fmean(each.sides[0].games > 4 for each in fixtures) > 0.8
    assert fit(fixtures).home.points == pytest.approx(120, abs=30)


def test_bots_larger_tables_and_forfeits_have_no_home(season):
    assert fit(season, drift=False).home is None
    absent = Side(("Zoe",), 0, forfeited=True)
    assert fit([replace(each, sides=(*each.sides, absent)) for each in season]).home is None
    walkovers = [MatchResult((Side(("P1",), 0), absent))] * 9000
    assert fit(season + walkovers).home == fit(season).home


def test_neither_the_order_of_rows_nor_the_direction_of_scores_matters(season):
    fitted = fit(season)
    assert fit(season[::-1]).ratings == fitted.ratings
    lowest = [
        MatchResult(tuple(replace(s, score=500 - s.score) for s in each.sides), wins=Wins.LOWEST)
        for each in season
    ]
    assert fit(lowest).home == pytest.approx(fitted.home, abs=0.01)


def test_expected_wins_and_forecasts_allow_for_it():
    results = replace(AT_HOME, spread=0, weeks=4).play(0)[0]
    fitted = fit(results)
    hosted = [(at, each) for at, each in enumerate(results) if each.sides[0].players == ("P1",)]
    assert min(each.expected for each in careers_of(hosted, fitted)["P1"].recent) > 0.55
    favourites = [won if chance > 0.5 else 1 - won for chance, won in forecasts(results)]
    assert fmean(favourites) > 0.6


@pytest.mark.parametrize("is_cup", [False, True])
def test_a_team_has_it_in_every_leg(is_cup):
    card = Card.from_dict({"legs": [[1, ""]] * 3, "score": "legs"})
    final = odds.Tie((odds.Source("entrant", 0), odds.Source("entrant", 1)), 1)
    left = {"ties": [final]} if is_cup else {"matches": [((0,), (1,))]}
    state = odds.State([odds.Contender(1500, 0)] * 2, Scoring(), card=card, home=100, **left)
    leg = win_chance(100)
    expected = leg**3 + 3 * leg**2 * (1 - leg)
    assert odds.simulate(state).chances[0, 0] == pytest.approx(expected, abs=0.02)
