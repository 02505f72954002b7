from datetime import timedelta

import pytest
from django.db.models.functions import Now
from django.utils import timezone

from tests.tournaments.club import CRASHES, FIRST, HEAVIEST, Api
from tests.tournaments.worker import work
from tests.zips import zipped
from tournaments.bots import ladders, scheduling, trials
from tournaments.models import BotVersion, Job, Match, Result, Tournament, Trial, Worker

pytestmark = pytest.mark.usefixtures("short_ladder")


def test_a_bot_is_checked_and_rated_and_then_the_ladder_rests(api):
    assert api.upload(FIRST) | {"fault": None} == api.get("/bots/mine") | {"against": None}
    assert api.get("/bots/mine")["status"] == "checking"
    work()
    bot = Api().get("/bots/mine")
    assert bot["status"] == "active"
    assert bot["low"] < bot["rating"] < bot["high"]
    assert not Job.objects.exclude(kind=Job.Kind.REFIT).exists()
    assert Api().get("/bots/tidy?game=block")["played"] > 0


def test_a_rejection_gives_its_owner_alone_the_traceback(api, person):
    api.upload(CRASHES)
    work()
    bot = api.get("/bots/mine")
    assert bot["status"] == "rejected"
    assert "ZeroDivisionError" in bot["fault"]
    assert Api(person("owner")).get("/bots/mine")["fault"] is None
    assert "no active version" in api.create(bots=["mine", "tidy"], status=422)["detail"]


@pytest.mark.slow
def test_the_same_name_is_the_next_version_and_a_bad_one_displaces_nothing(api):
    for source in (FIRST, HEAVIEST, CRASHES):
        latest = api.upload(source, name="MINE")
        work()
    assert (latest["slug"], latest["version"]) == ("mine", 3)
    pk = api.start(bots=["mine", "tidy"])
    work()
    assert api.matches(pk, "finished")[0]["sides"] == [["MINE v2"], ["tidy"]]
    on_ladder = Tournament.objects.get(format="ladder").entrants.filter(has_withdrawn=False)
    assert [str(entrant) for entrant in on_ladder if "MINE" in str(entrant)] == ["MINE v2"]


def test_a_name_in_use_makes_another_bot_not_a_version(api, person):
    api.upload(FIRST)
    theirs = Api(person("player")).upload(FIRST)
    assert (theirs["name"], theirs["version"]) == ("mine (the-player)", 1)
    assert api.upload(FIRST, name="Tidy")["slug"] == "tidy-organiser"


def test_a_bot_that_keeps_forfeiting_is_benched(api):
    api.upload(FIRST)
    Job.objects.all().delete()
    version = BotVersion.objects.get()
    version.status, version.bundle.data = "active", zipped({"bot.py": CRASHES})
    version.save()
    version.bundle.save()
    ladders.join(version)
    work()
    bot = api.get("/bots/mine")
    assert bot["status"] == "benched"
    assert 5 <= bot["played"] <= scheduling.FIRST_MATCHES
    assert "ZeroDivisionError" in bot["fault"]
    assert not Match.objects.filter(status="ready").exists()


def test_a_bad_upload_is_refused_and_stores_nothing(api):
    api.upload(zipped({"bot.py": FIRST, "../out.py": ""}), filename="mine.zip", status=422)
    api.upload(zipped({"bot.py": FIRST, "big": bytes(50 << 20)}), filename="a.zip", status=413)
    api.upload(FIRST, game="other", status=422)
    assert api.get("/bots")["count"] == 0


@pytest.mark.parametrize("quota", ["QUOTA_UPLOADS", "QUOTA_BOTS", "QUOTA_QUEUED"])
def test_each_quota_is_per_account(api, person, settings, quota):
    setattr(settings, quota, 1)
    api.upload(FIRST)
    api.upload(FIRST, name="another", status=429)
    Api(person("player")).upload(FIRST)


def test_the_owner_decides_who_submits(api, person, settings):
    settings.WHO_SUBMITS_BOTS = "organisers"
    Api(person("player")).upload(FIRST, status=403)
    api.upload(FIRST)


def test_where_no_worker_can_confine_a_bot_the_page_says_why(api, client):
    Worker.objects.create(name="w", seen_at=Now(), why_no_uploads="Landlock is off")
    assert "Landlock is off" in api.upload(FIRST, status=409)["detail"]
    assert "Landlock is off" in client.get("/bots/").text


def test_a_worker_without_guards_plays_house_bots_only(api, monkeypatch):
    api.upload(FIRST)
    pk = api.start(bots=["tidy", "heavy"])
    monkeypatch.setattr("tournaments.jobs.workers.why_no_uploads_here", lambda: "no guards")
    work()
    assert (api.status(pk), api.get("/bots/mine")["status"]) == ("finished", "checking")


def test_old_ladder_records_are_pruned_and_their_results_kept(db, monkeypatch):
    monkeypatch.setattr(ladders, "RECORDS_KEPT", 5)
    ladders.open_ladder("block")
    work()
    assert Result.objects.exclude(record="").count() == 5
    assert Result.objects.count() == Match.objects.count() >= scheduling.FIRST_MATCHES


@pytest.mark.slow
def test_a_trial_of_two_equal_versions_ends_level_and_stays_off_the_ladder(api, organiser):
    for _ in range(2):
        api.upload(FIRST)
        work()
    matches = Match.objects.count()
    trials.start(BotVersion.objects.get(number=2), organiser)
    work()
    trial = Trial.objects.get()
    assert (trial.verdict, trial.margin, Match.objects.count()) == ("level", 0, matches)


@pytest.mark.slow
def test_entries_follow_new_versions_until_the_deadline_and_then_play(api, person):
    deadline = (timezone.now() + timedelta(hours=1)).isoformat()
    pk = api.create(bots=["tidy"], entries_close_at=deadline)["id"]
    author = Api(person("outsider"))
    author.upload(FIRST)
    work()
    api.send("POST", f"/tournaments/{pk}/entries", {"bot": "mine"}, 403)
    author.send("POST", f"/tournaments/{pk}/entries", {"bot": "mine"})
    author.upload(HEAVIEST)
    work()
    Tournament.objects.filter(pk=pk).update(entries_close_at=timezone.now())
    author.upload(FIRST)
    work()
    author.send("POST", f"/tournaments/{pk}/entries", {"bot": "mine"}, 409)
    Job.objects.update(due_at=Now())
    work()
    assert [match["sides"] for match in api.matches(pk, "finished")] == [[["tidy"], ["mine v2"]]]
