import math
import random
from dataclasses import replace
from datetime import date, timedelta
from statistics import fmean

import pytest

from analytics.ratings import fit, forecasts
from analytics.results import MatchResult, Side
from benchmarks.ratings import League

DAY = date(2026, 1, 5)


def match(*sides, day=None, target=None):
    """Sides such as ("AB", 200), with a letter for each player."""
    return MatchResult(
        tuple(Side(tuple(players), *rest) for players, *rest in sides), day, None, target
    )


def win(winners, losers, day=None):
    return match((winners, 1), (losers, 0), day=day)


def by_player(results, **options):
    return {rating.player: rating for rating in fit(results, **options).ratings}


def oddities(seed):
    """Uneven sides, large tables, draws, games, forfeits, mixed targets and missing dates."""
    dice = random.Random(seed)
    results = []
    for _ in range(dice.choice([1, 3, 30, 300])):
        seated = iter(dice.sample(range(30), 30))
        games = dice.random() < 0.2
        sides = [
            Side(
                tuple(str(next(seated)) for _ in range(dice.randint(1, 3))),
                dice.choice([0, 0, -5, 100, dice.randrange(200), 10**9]),
                dice.randrange(3) if games else None,
                dice.random() < 0.05,
            )
            for _ in range(dice.choice([1, 2, 2, 2, 2, 3, 10]))
        ]
        day = dice.choice([None, date.min, *[DAY + timedelta(dice.randrange(900))] * 8])
        results.append(MatchResult(tuple(sides), day, None, dice.choice([None, 100, 200])))
    return results


def test_no_results_rate_nobody():
    empty = fit([])
    assert (empty.ratings, empty.history) == ([], {})
    assert empty.chance(("A",), ("B",)) == 0.5
    assert forecasts([]) == []


def test_byes_and_forfeits_are_left_out():
    played = [win("A", "B"), win("B", "C")]
    unplayed = [match(("D", 100)), match(("C", 0), ("A", 0, None, True))]
    table = match(("A", 1), ("E", 9, None, True), ("B", 0))
    assert fit([table, played[1], *unplayed]).ratings == fit(played).ratings


def test_three_games_settle_nothing():
    ratings = fit([win("A", "B"), win("B", "C"), win("A", "C")]).ratings
    assert [(r.player, r.rank, r.played) for r in ratings] == [
        ("A", 1, 2),
        ("B", 2, 2),
        ("C", 3, 2),
    ]
    assert all(r.low < 1500 < r.high and (r.best_rank, r.worst_rank) == (1, 3) for r in ratings)


@pytest.mark.parametrize("games", [10, 5_000])
def test_an_unbeaten_player_has_a_finite_rating(games):
    best, _ = fit([win("A", "B")] * games).ratings
    assert 1500 < best.low < best.rating < best.high < 3000


def test_the_same_record_is_the_same_rank():
    ratings = fit([win("AB", "CD")] * 3 + [match(("AB", 5), ("CD", 5))]).ratings
    assert [rating.rank for rating in ratings] == [1, 1, 3, 3]


def test_a_draw_is_half_a_win_and_half_a_loss():
    drawn = by_player([win("A", "B"), *[match(("A", 7), ("B", 7))] * 2])
    split = by_player([win("A", "B"), win("A", "B"), win("B", "A")])
    assert drawn["A"].rating == pytest.approx(split["A"].rating)


@pytest.mark.parametrize("games", [0, 1])
def test_sides_that_won_as_many_games_have_drawn_whatever_their_points(games):
    drawn = [match(("A", 190, games), ("B", 95, games), day=date(2026, 1, day)) for day in (5, 12)]
    assert [rating.rating for rating in fit(drawn).ratings] == [1500, 1500]
    assert [outcome for _chance, outcome in forecasts(drawn)] == [0.5]


def test_each_game_of_a_series_counts_whatever_the_score():
    series = by_player([match(("A", 300, 2), ("B", 450, 1))])
    games = by_player([win("A", "B"), win("A", "B"), win("B", "A")])
    assert series["A"].rating == pytest.approx(games["A"].rating)


def test_400_points_are_ten_to_one_and_a_pair_is_its_mean():
    fitted = fit([win("A", "B")] * 1000 + [win("B", "A")] * 100)
    a, b = fitted.ratings
    assert a.rating - b.rating == pytest.approx(400, abs=5)
    assert fitted.chance(("A",), ("B",)) == pytest.approx(10 / 11, abs=0.003)
    assert fitted.chance(("A", "B"), ("stranger",)) == pytest.approx(0.5)


def test_a_player_is_told_from_a_strong_partner():
    def record(side, other, won, lost):
        return [win(side, other)] * won + [win(other, side)] * lost

    # B wins more often than C only for playing mostly beside A.
    results = record("AB", "CD", 280, 120) + record("AC", "BD", 34, 6) + record("AD", "BC", 31, 9)
    ratings = by_player(results)
    assert ratings["A"].rating > ratings["C"].rating > ratings["B"].rating


def test_fixed_partners_cannot_be_told_apart():
    fitted = fit([win("AB", "CD"), win("CD", "AB")] * 200)
    assert fitted.error_of_difference("A", "B") >= math.sqrt(2) * fitted.settings.spread * 0.99


def test_groups_that_never_met_are_numbered_by_size_and_hard_to_compare():
    results = [win("A", "B"), win("B", "A"), win("X", "Y"), win("Y", "Z"), win("Z", "X")] * 100
    fitted = fit(results)
    assert {r.player: r.group for r in fitted.ratings} == {"A": 1, "B": 1, "X": 0, "Y": 0, "Z": 0}
    error = fitted.error_of_difference
    assert error("A", "A") == 0 < error("A", "B") < error("A", "X") < error("A", "stranger")


def test_people_drift_and_bots_do_not():
    weeks = [DAY + timedelta(weeks=week) for week in range(200)]
    winners = ["ABBBB"] * 120 + ["AAAAB"] * 80
    results = [
        win(winner, "B" if winner == "A" else "A", day)
        for day, night in zip(weeks, winners, strict=True)
        for winner in night
    ]
    people, bots = fit(results), fit(results, drift=False)
    assert (people.ratings[0].player, bots.ratings[0].player) == ("A", "B")
    assert people.settings.drift > 50
    assert bots.settings.drift == 0

    history, now = people.history["A"], people.ratings[0]
    assert 20 < len(history) <= 40
    assert history == sorted(history)
    assert history[0][1] < 1450
    assert history[-1] == (weeks[-1], now.rating, now.low, now.high)


def test_an_absent_player_grows_uncertain():
    results, _ = League(12, 1500, side_size=1, drift=100, weeks=200).play(0)
    kept = [
        result
        for number, result in enumerate(results)
        if number < 700 or all("P0" not in side.players for side in result.sides)
    ]
    *_, (_, then, _, high_then), (_, now, _, high_now) = fit(kept).history["P0"]
    assert now == pytest.approx(then, abs=0.1)
    assert high_now > high_then + 50


def test_margins_count_as_far_as_they_follow_strength():
    results, _ = League(20, 2000, margins=True).play(0)
    dice = random.Random(0)
    meaningless = [
        replace(
            r,
            sides=tuple(
                replace(s, score=dice.randrange(200) if s.score < 200 else 200) for s in r.sides
            ),
        )
        for r in results
    ]
    assert fit(results).settings.margin_weight > 0.15
    assert fit(meaningless).settings.margin_weight < 0.02
    assert fit(results, drift=False).settings.margin_weight == 0


def test_a_margin_is_measured_against_its_target():
    results, _ = League(10, 300, margins=True).play(0)

    def ratings(times):
        longer = [
            MatchResult(
                tuple(replace(s, score=s.score * times) for s in r.sides), target=200 * times
            )
            for r in results[150:]
        ]
        return [rating.rating for rating in fit(results[:150] + longer).ratings]

    assert ratings(10) == pytest.approx(ratings(1))


def test_a_mistyped_score_does_not_make_a_champion():
    results, _ = League(10, 300, margins=True).play(0)
    right, wrong = (
        by_player([*results, MatchResult((Side(("P0",), score), Side(("P1",), 0)))])["P0"].rating
        for score in (200, 200_000)
    )
    assert wrong == pytest.approx(right, abs=30)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_any_results_give_sound_ratings_whatever_their_order(seed):
    results = oddities(seed)
    shuffled = [
        replace(r, sides=tuple(replace(s, players=s.players[::-1]) for s in r.sides[::-1]))
        for r in random.Random(0).sample(results, len(results))
    ]
    fitted, again = fit(results), fit(shuffled)
    assert (fitted.ratings, fitted.history) == (again.ratings, again.history)
    assert forecasts(results) == forecasts(shuffled)
    for r in fitted.ratings:
        assert 0 < r.low < r.rating < r.high < 3000
        assert 1 <= r.best_rank <= r.rank <= r.worst_rank <= len(fitted.ratings)
    assert sum(r.rating - 1500 for r in fitted.ratings) == pytest.approx(0, abs=0.01)


def test_forecasts_know_nothing_of_their_own_day():
    later = DAY + timedelta(1)
    made = forecasts([win("A", "B", DAY), *[win("C", "D", later)] * 9, win("C", "D")])
    assert [chance for chance, _ in made] == [0.5] * 9


def test_a_series_favours_the_stronger_more_than_one_game():
    later = DAY + timedelta(1)
    coming = [win("A", "B", later), match(("A", 0, 2), ("B", 0, 0), day=later)]
    game, series = sorted(max(p, 1 - p) for p, _ in forecasts([win("A", "B", DAY)] * 5 + coming))
    assert series == pytest.approx(game**2 * (3 - 2 * game))


def test_forecasts_come_true_as_often_as_they_say():
    made = forecasts(League(30, 4000, drift=50, weeks=100, margins=True).play(0)[0])
    for low, high in ((0, 0.35), (0.35, 0.65), (0.65, 1)):
        chances, outcomes = zip(*(pair for pair in made if low <= pair[0] < high), strict=True)
        assert fmean(outcomes) == pytest.approx(fmean(chances), abs=0.04)
