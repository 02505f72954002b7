from dataclasses import replace
from datetime import date

import pytest

from analytics.ratings import fit
from analytics.results import MatchResult, Side
from analytics.summaries.calibration import calibration
from analytics.summaries.careers import WinRecord, careers_of
from analytics.summaries.hands import MatchHands, sum_hands, worth_of_the_lead
from analytics.summaries.histories import history_as_it_stood, history_by_match, race


def won(winners, losers):
    return MatchResult((Side(tuple(winners), 100), Side(tuple(losers), 50)))


def test_a_career_sets_wins_beside_what_the_ratings_expected():
    results = [won("ab", "cd"), won("ab", "cd"), won("ac", "bd"), won("cd", "ab")]
    fitted = fit(results)
    career = careers_of(enumerate(results), fitted)["a"]
    assert career.won == 3
    assert [recent.won for recent in career.recent] == [1, 1, 1, 0]
    assert WinRecord(*career.partners["b"])[:3] == pytest.approx(
        (3, 2, 3 * fitted.chance("ab", "cd")), 1e-3
    )
    assert career.opponents["d"][:2] == [4, 3]


def test_without_dates_a_history_goes_by_matches_and_ends_at_the_rating():
    results = [won("a", "b")] * 30 + [won("b", "a")] * 30 + [won("a", "c"), won("b", "c")] * 9
    fitted = fit(results, drift=False)
    rating = next(each for each in fitted.ratings if each.player == "a")
    career = careers_of(enumerate(results), fitted)["a"]
    history = history_by_match(rating, career, fitted.settings.spread)
    assert history[-1] == (69, rating.rating, rating.low, rating.high)
    assert 20 < max(history, key=lambda point: point[1])[0] < 35


def test_a_history_as_it_stood_knows_nothing_of_later_days():
    first, second = date(2020, 1, 1), date(2020, 1, 8)
    early = [replace(won("a", "b"), day=first)] * 5
    results = early + [replace(won("b", other), day=second) for other in "aaaaac"]
    history = history_as_it_stood(results, fit(results))
    assert history["a"][0][:2] == (first, fit(early).ratings[0].rating)
    assert history["a"][1][1] < history["a"][0][1]
    assert [point[0] for point in history["c"]] == [second]


def test_the_race_adds_up_points_and_thins_out_many_rounds():
    assert race([[won("a", "b")], [won("b", "a")]], (3, 1, 0)) == (
        [0, 1, 2],
        {"a": [0, 3, 3], "b": [0, 0, 3]},
    )
    steps, points = race([[won("a", "b")]] * 500, (2, 1, 0))
    assert len(steps) == 61
    assert points["a"] == [2 * step for step in steps]


def test_hands_are_counted_by_how_they_ended_and_who_led():
    endings = [("out", 0), ("blocked", 0), ("blocked", 1), ("forfeit", 1)]
    recorded = MatchHands([("a",), ("b",)], [[30, 0], [0, 12], [0, 0], [0, 0]], endings)
    game, players = sum_hands([recorded, MatchHands([("a",), ("b",)], [[10, 0]], [])])
    assert (game["hands"], game["blocked"], game["leader-wins"]) == (3, 2, 1)
    assert worth_of_the_lead(game) == pytest.approx((6, 24.48), abs=0.01)
    ends = {"won-out": 1, "lost-blocked": 1, "tied": 1}
    assert players["a"] == {"hands": 4, "for": 40, "against": 12, **ends}


def test_forecasts_are_banded_by_the_favourite_s_chance():
    (band,) = calibration([(0.75, 1)] * 4 + [(0.25, 0)] * 4 + [(0.25, 1)] * 2 + [(0.5, 1)])
    assert band == pytest.approx((10, 0.75, 0.8, 0.490, 0.943), abs=0.001)
    assert calibration([]) == []
