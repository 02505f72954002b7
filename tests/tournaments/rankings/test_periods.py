"""What a refit stores of home and of change, for all time and for a season or some dates."""

from datetime import date
from itertools import permutations

import pytest
from django.db.models import F

from tests.tournaments.club import refit
from tests.tournaments.teams.pubs import team
from tournaments.jobs import queue
from tournaments.models import Forecast, League, Match, Player, Ranking, Result, Season, Tournament
from tournaments.rankings import prospects, rated, stored
from tournaments.rankings.strengths import Strengths
from tournaments.standings import stored_results


def ladder(api, name="Ladder", **plan):
    return api.create([], format="ladder", game="other", name=name, **plan)["id"]


def log(api, pk, first, second, day, times=1, scores=(9, 4)):
    body = {"sides": [first, second], "played_at": f"{day}T20:00", "scores": scores}
    for _ in range(times):
        api.confirming.send("POST", f"/tournaments/{pk}/matches", body)


def period(season=None, since=None, until=None):
    refit()
    stored.for_period(Ranking.objects.get(period=""), season, since, until)
    refit()
    return stored.for_period(Ranking.objects.get(period=""), season, since, until)


def by_name(ranking):
    return {rating.player.name: rating for rating in ranking.ratings.all()}


def test_dates_do_not_start_the_ratings_again(api):
    pk = ladder(api)
    log(api, pk, "Cy", "Ana", "2024-01-01", times=4)
    log(api, pk, "Ana", "Ben", "2024-02-01", times=6)
    log(api, pk, "Ben", "Ana", "2024-03-01")
    march, whole = by_name(period(since=date(2024, 3, 1))), by_name(Ranking.objects.get(period=""))
    assert {name: (each.rank, each.played) for name, each in march.items()} == {
        "Ana": (1, 1),
        "Ben": (2, 1),
    }
    assert all(each.rating == whole[name].rating for name, each in march.items())
    assert march["Ben"].profile["won"] == 1
    (day, rating, *_interval), _last = march["Ben"].profile["history"]
    assert day == "2024-02-01"
    assert rating < 1450


@pytest.mark.parametrize("has_dates", [True, False])
def test_a_season_rests_on_earlier_ones_and_knows_nothing_of_later_ones(api, has_dates):
    first, second, third = (ladder(api, name, season=name) for name in ("One", "Two", "Three"))
    log(api, first, "Ana", "Ben", "2022-01-01", times=5)
    log(api, second, "Ben", "Ana", "2023-01-01")
    log(api, third, "Ben", "Ana", "2024-01-01", times=9)
    if not has_dates:
        Result.objects.update(played_on=None)
    season = Season.objects.get(name="Two")
    ana = by_name(period(season))["Ana"]
    assert (ana.rank, ana.played) == (1, 1)
    for match in api.matches(first):
        api.put(match, scores=[4, 9], revision=match["revision"], reason="Swapped")
    assert by_name(period(season))["Ana"].rank == 2


def test_a_riser_is_stored_with_everybody_s_change(api):
    pk = ladder(api)
    log(api, pk, "Ana", "Ben", "2024-01-01", times=12)
    log(api, pk, "Ben", "Ana", "2024-06-01", times=12)
    log(api, pk, "Cy", "Ana", "2024-06-01")
    refit()
    ranking = Ranking.objects.get()
    ana, ben, cy = map(by_name(ranking).get, ("Ana", "Ben", "Cy"))
    assert ranking.report["risers"] == [Player.objects.get(name="Ben").pk]
    assert 0 < ben.change_low < ben.change < ben.change_high
    assert (ana.change, cy.change) == (pytest.approx(-ben.change), None)
    assert period(until=date(2024, 2, 1)).report["risers"] == []


@pytest.mark.slow
def test_a_file_has_a_home_side_and_matches_logged_by_hand_do_not(api):
    pk = ladder(api)
    for first, second in permutations(["Ana", "Ben"]):
        log(api, pk, first, second, "2024-01-01", times=18)
        log(api, pk, first, second, "2024-01-01", times=6, scores=(4, 9))
    refit()
    assert Ranking.objects.get().report["home"] is None
    Match.objects.update(file_row="A row")
    League.objects.update(revision=F("revision") + 1)
    queue.enqueue_refit(League.objects.get().pk)
    refit()
    home = Ranking.objects.get().report["home"]
    assert 0 < home["low"] < home["points"] < home["high"]


def test_only_a_tournament_listed_winner_first_and_a_bracket_are_neutral(api):
    kinds = {}
    for name, format, scores in [
        ("Mixed", "round-robin", [[100, 4], [4, 100], [100, 4]]),
        ("Winner first", "round-robin", [[100, 4]] * 3),
        ("Cup", "single-elimination", [[100, 4], [4, 100]]),
    ]:
        kinds[pk := api.start(["Ana", "Ben", "Cy"], name=name, format=format)] = name
        for each in scores:
            api.put(api.matches(pk, "ready")[0], scores=each)
    played = rated.with_grounds(Match.objects.all(), stored_results.played(Match.objects.all()))
    assert {kinds[each.tournament] for each in played if each.result.has_home_side} == {"Mixed"}


@pytest.mark.slow
def test_teams_chances_use_what_their_fixtures_show_of_home(api, client):
    teams = [team(name) for name in ("Lion", "Swan", "Bull", "Crown")]
    last = api.start(teams, card=[1] * 6, matches_per_pair=4)
    for at, match in enumerate(api.matches(last, "ready")):
        api.put(match, scores=[2, 4] if at % 4 == 0 else [5, 1])
    cup = api.start(teams[:2], card=[1] * 5, name="Final", format="single-elimination")
    refit()
    forecast = Forecast.objects.get(pk=cup)
    assert forecast.basis["home"] == pytest.approx(130, abs=40)
    assert "Playing at home is included" in client.get(f"/tournaments/{cup}/chances/").text
    known = Strengths(home=forecast.basis["home"])
    assert prospects.state(Tournament.objects.get(pk=cup), known)[1].home == known.home
