import pytest
from django.db.models.functions import Now

from tournaments import tasks
from tournaments.models import Job, Result
from tournaments.services import bot_matches, jobs


@pytest.fixture
def pk(api):
    started = api.start(bots=["tidy", "heavy"])
    Job.objects.filter(kind=Job.Kind.REFIT).delete()
    return started


def lapse():
    Job.objects.exclude(due_at=None).update(due_at=Now() - jobs.LEASE)


def test_a_claimed_match_is_running_and_nobody_else_takes_it(api, pk):
    assert jobs.claim()
    assert jobs.claim() is None
    assert api.matches(pk)[0]["status"] == "running"


def test_a_worker_that_lost_its_lease_stores_nothing(pk):
    stalled = jobs.claim()
    store, _left = bot_matches.play([stalled.target], 1)
    lapse()
    assert jobs.claim().token != stalled.token
    jobs.finish(stalled, store)
    assert not Result.objects.exists()
    assert Job.objects.exists()


def test_someone_waiting_goes_before_a_tournament(pk):
    jobs.enqueue(Job.Kind.REFEREE, 1, Job.Priority.SOMEONE_WAITS)
    assert jobs.claim().kind == Job.Kind.REFEREE


def test_a_result_entered_by_hand_meanwhile_stands(api, pk):
    job = jobs.claim()
    store, _left = bot_matches.play([job.target], 1)
    api.put(api.matches(pk)[0], forfeit=[0])
    jobs.finish(job, store)
    assert api.matches(pk)[0]["forfeit"] == [0]


def test_a_match_that_always_kills_its_worker_is_set_aside(api, pk):
    for _ in range(jobs.ATTEMPTS):
        assert jobs.claim()
        lapse()
    tasks.work()
    assert "Set aside" in api.matches(pk, "ready")[0]["error"]
    assert not jobs.due().filter(kind=Job.Kind.PLAY).exists()


def test_our_own_fault_is_tried_again(api, pk, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(bot_matches, "write_record", lambda record: 1 / 0)
        tasks.work()
    assert "ZeroDivisionError" in Job.objects.get().error
    lapse()
    tasks.work()
    assert api.status(pk) == "finished"


def test_a_batch_gives_back_what_it_had_no_time_for_and_other_tournaments(api):
    first, second = (api.start(bots=["heavy", "random"], matches_per_pair=3) for _ in range(2))
    for seconds, finished in ((0, 1), (60, 3)):
        job = jobs.claim(kind="play")
        store, left = bot_matches.play(jobs.claim_alike(job, 10), seconds)
        jobs.release(job, left)
        jobs.finish(job, store)
        assert len(api.matches(first, "finished")) == finished
    assert len(api.matches(second, "ready")) == jobs.due().filter(kind="play").count() == 3
