from datetime import date

import pytest

from analytics.ratings import fit
from tests.tournaments.club import names, refit
from tests.tournaments.worker import claim
from tournaments.events import planning
from tournaments.jobs import queue
from tournaments.leagues import players
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Job, League, Match, Ranking, Rating, Result, Tournament
from tournaments.rankings import rated, refits, stored
from tournaments.standings import stored_results


def assert_as_a_fresh_fit():
    refit()
    played = rated.with_grounds(Match.objects.all(), stored_results.played(Match.objects.all()))
    fresh = {int(r.player): r.rating for r in fit([each.result for each in played]).ratings}
    assert dict(Rating.objects.values_list("player", "rating")) == fresh
    assert not League.objects.get().awaits_refit


@pytest.mark.slow
def test_ratings_follow_every_kind_of_change(api, league):
    first, second = api.start(names(4)), api.start(["P1", "P2x"], name="Other")
    api.play_out(first)
    api.play_out(second)
    assert Job.objects.count() == 1
    assert_as_a_fresh_fit()
    assert Rating.objects.count() == 5
    for match, change in zip(
        api.matches(first), [{"scores": [0, 100]}, {"void": True}], strict=False
    ):
        api.put(match, revision=match["revision"], reason="Misread", **change)
        assert_as_a_fresh_fit()
    players.merge(league, PlayerRef("P2"), PlayerRef("P2x"))
    assert_as_a_fresh_fit()
    api.send("DELETE", f"/tournaments/{first}/rounds/last?roll_back=true")
    assert_as_a_fresh_fit()
    planning.delete_tournament(Tournament.objects.get(pk=second))
    assert_as_a_fresh_fit()
    assert not Ranking.objects.exists()


def test_a_league_rests_after_a_refit_and_loses_no_result_that_came_during_one(api):
    pk = api.start()
    job = claim()
    store = refits.refit(job.target)
    api.play_out(pk)
    assert claim() is None
    queue.finish(job, store)
    assert claim() is None
    assert_as_a_fresh_fit()


def test_bots_are_rated_apart_from_people_and_do_not_drift(api):
    api.play_out(api.start())
    api.start(bots=["tidy", "random"], name="Bots", matches_per_pair=2)
    refit()
    of_bots = Ranking.objects.get(is_for_bots=True)
    assert {rating.player.name for rating in of_bots.ratings.all()} == {"tidy", "random"}
    assert of_bots.report["settings"]["drift"] == of_bots.report["settings"]["margin_weight"] == 0
    assert of_bots.report["hands"]["hands"] == sum(len(r.endings) for r in Result.objects.all()) > 2


@pytest.mark.slow
def test_readers_can_ask_for_only_so_many_filtered_rankings(api):
    api.play_out(api.start())
    refit()
    whole = Ranking.objects.get()
    for year in range(2000, 2006):
        for day in range(1, 10):
            stored.for_period(whole, None, date(year, 1, day), None)
        assert Ranking.objects.filter(is_wanted=True).count() == stored.MOST_WANTED
        assert Job.objects.count() == 1
        refit()
    assert Ranking.objects.exclude(period="").count() == stored.MOST_KEPT
