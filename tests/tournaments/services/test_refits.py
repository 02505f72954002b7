from datetime import date

import pytest

from analytics.ratings import fit
from tests.tournaments.club import RECORDS, names, refit
from tournaments import tasks
from tournaments.models import Forecast, Job, League, Match, Ranking, Rating, Result, Tournament
from tournaments.queries import results
from tournaments.services import jobs, players, rankings, refits, tournaments
from tournaments.services.roster import Who


def assert_as_a_fresh_fit():
    refit()
    fresh = {int(r.player): r.rating for r in fit(results.counted(Match.objects.all())).ratings}
    assert dict(Rating.objects.values_list("player", "rating")) == fresh
    assert not League.objects.get().awaits_refit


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
    players.merge(league, Who("P2"), Who("P2x"))
    assert_as_a_fresh_fit()
    api.send("DELETE", f"/tournaments/{first}/rounds/last?roll_back=true")
    assert_as_a_fresh_fit()
    tournaments.delete_tournament(Tournament.objects.get(pk=second))
    assert_as_a_fresh_fit()
    assert not Ranking.objects.exists()


def test_a_league_rests_after_a_refit_and_loses_no_result_that_came_during_one(api):
    pk = api.start()
    job = jobs.claim()
    store = refits.refit(job.target)
    api.play_out(pk)
    assert jobs.claim() is None
    jobs.finish(job, store)
    assert jobs.claim() is None
    assert_as_a_fresh_fit()


def test_a_record_is_refereed_while_the_worker_refits(api, monkeypatch):
    match = api.matches(api.start())[0]
    monkeypatch.setattr(tasks.activity, "job", jobs.claim())
    api.put(match, record=(RECORDS / "refused-revoke.dom").read_text())
    tasks.referee_meanwhile()
    assert not Result.objects.filter(state="pending").exists()


def test_bots_are_rated_apart_from_people_and_do_not_drift(api):
    api.play_out(api.start())
    api.start(bots=["tidy", "random"], name="Bots", matches_per_pair=2)
    refit()
    of_bots = Ranking.objects.get(is_for_bots=True)
    assert {rating.player.name for rating in of_bots.ratings.all()} == {"tidy", "random"}
    assert of_bots.report["settings"]["drift"] == of_bots.report["settings"]["margin_weight"] == 0
    assert of_bots.report["hands"]["hands"] == sum(len(r.endings) for r in Result.objects.all()) > 2


def test_readers_can_ask_for_only_so_many_filtered_rankings(api):
    api.play_out(api.start())
    refit()
    whole = Ranking.objects.get()
    for year in range(2000, 2006):
        for day in range(1, 10):
            rankings.within(whole, None, date(year, 1, day), None)
        assert Ranking.objects.filter(is_wanted=True).count() == rankings.MOST_WANTED
        assert Job.objects.count() == 1
        refit()
    assert Ranking.objects.exclude(period="").count() == rankings.MOST_KEPT


PLANS = [
    {"format": "round-robin"},
    {"format": "round-robin", "groups": 2},
    {"format": "single-elimination", "third_place": True},
    {"format": "double-elimination"},
    {"format": "swiss"},
    {"format": "rotating", "table_size": 3},
    {"format": "rotating", "game": "partners", "pairing": "schedule", "rounds": 3},
    {"format": "rotating", "game": "partners", "pairing": "standing", "rounds": 3},
]


@pytest.mark.parametrize("plan", PLANS, ids=str)
def test_every_format_is_forecast_and_never_rules_out_what_then_happens(api, plan, monkeypatch):
    monkeypatch.setattr("analytics.odds._MOST_PLAYOUTS", 1_500)
    pk, forecasts = api.create(names(7), **plan)["id"], []
    while api.status(pk) != "finished":
        refit()
        forecasts.append(Forecast.objects.get())
        if not (ready := api.matches(pk, "ready")):
            api.next_round(pk)
        for match in ready[:9]:
            api.put(match, scores=[100 - 9 * int(min(side)[1:]) for side in match["sides"]])
        if len(forecasts) == 2 and api.status(pk) == "running":
            api.withdraw(pk, "P7")
    entrants = {each.pk: str(each) for each in Tournament.objects.get().entrants.all()}
    ranks = {row["name"]: row["rank"] for row in api.table(pk)}
    for forecast in forecasts:
        assert sum(chances[0] for _entrant, chances in forecast.chances) == pytest.approx(
            1, abs=0.01
        )
        assert all(
            sum(chances) == pytest.approx(1, abs=0.01) for _entrant, chances in forecast.chances
        )
    last = forecasts[-1]
    for entrant, chances in last.chances:
        assert chances[last.places.index([ranks[entrants[entrant]]] * 2)] > 0
    refit()
    assert not Forecast.objects.exists()
