"""Who has improved, in simulated leagues where the truth is known."""

from dataclasses import replace
from datetime import date, timedelta
from statistics import fmean

import pytest

from analytics.ratings import changes_of, fit, solving
from analytics.results import MatchResult, Side
from benchmarks.ratings import RISER, League, risers

CLUB = League(10, 800, side_size=1, weeks=4, margins=True)
FIRST_DAY = date(2020, 1, 6)


def changes(results, since=None):
    return changes_of(results, fit(results), since)


@pytest.mark.slow
@pytest.mark.parametrize(
    "league",
    [
        League(12, 400, side_size=1, weeks=4),
        League(12, 400, side_size=1, weeks=4, spread=300, home=80, margins=True),
        League(12, 400, weeks=4, margins=True),
    ],
    ids=["singles", "unequal players and a home", "pairs"],
)
def test_where_nobody_changes_a_riser_is_named_at_most_one_time_in_ten(league):
    assert fmean(map(bool, risers(league, seeds=100))) <= 0.1


@pytest.mark.slow
def test_a_rise_is_found_and_measured():
    found = [changes(replace(CLUB, rise=300).play(seed)[0]) for seed in range(20)]
    assert sum(each.risers[:1] == [RISER] for each in found) >= 18
    from_the_average = 300 * (1 - 1 / CLUB.players)
    rises = [each.by_player[RISER] for each in found]
    assert sum(each.low <= from_the_average <= each.high for each in rises) >= 16


@pytest.mark.slow
def test_being_strong_does_not_look_like_rising():
    of_the_best = []
    for seed in range(40):
        results, truth = League(10, 200, side_size=1, spread=250, weeks=4).play(seed)
        of_the_best.append(changes(results).by_player[max(truth, key=truth.get)].points)
    assert abs(fmean(of_the_best)) < 35


def test_the_method_for_large_leagues_agrees_with_the_exact_one(monkeypatch):
    results = replace(CLUB, players=30, matches=2400, rise=300).play(0)[0]
    fitted = fit(results)
    exact = changes_of(results, fitted)
    monkeypatch.setattr(solving, "_MOST_EXACT_UNKNOWNS", 0)
    sampled = changes_of(results, fitted)
    assert sampled.risers == exact.risers == [RISER]
    assert sampled.by_player != exact.by_player
    for player, change in exact.by_player.items():
        assert sampled.by_player[player] == pytest.approx(change, abs=12)


def test_a_rise_long_before_the_period_is_not_its_news():
    results = replace(CLUB, matches=1600, weeks=8, rise=300).play(0)[0]
    assert changes(results).risers == [RISER]
    assert changes(results, FIRST_DAY + timedelta(weeks=6)).risers == []


def test_one_night_is_compared_with_the_nights_before():
    results = replace(CLUB, weeks=2, rise=300).play(0)[0]
    assert changes(results, FIRST_DAY + timedelta(weeks=1)).risers == [RISER]


def test_it_takes_dates_and_enough_matches_on_both_sides_of_the_middle():
    results = CLUB.play(0)[0]
    assert changes([]) == changes(results[:10]) == ({}, [])
    assert changes([replace(each, day=None) for each in results]) == ({}, [])
    assert changes(results, date(2030, 1, 1)) == ({}, [])
    late = MatchResult((Side(("New",), 200), Side(("P1",), 0)), results[-1].day)
    assert changes(results + [late] * 30).by_player.keys() == {f"P{n}" for n in range(10)}


def test_partners_who_never_part_change_together_even_at_larger_tables():
    def table(day, *order):
        sides = (Side(tuple(pair), 3 - place) for place, pair in enumerate(order))
        return MatchResult(tuple(sides), date(2024, 1, day))

    before = [table(1, "AB", "CD", "EF"), table(1, "CD", "AB", "EF")] * 20
    after = [table(2, "EF", "AB", "CD"), table(2, "EF", "CD", "AB")] * 20
    found = changes(before + after)
    assert sorted(found.risers) == ["E", "F"]
    assert found.by_player["E"] == pytest.approx(found.by_player["F"])
