import pytest
from django.db.models.functions import Now

from tournaments import tasks
from tournaments.bots import playing
from tournaments.jobs import queue
from tournaments.models import Job, Result


@pytest.fixture
def pk(api):
    started = api.start(bots=["tidy", "heavy"])
    Job.objects.filter(kind=Job.Kind.REFIT).delete()
    return started


def lapse():
    Job.objects.exclude(due_at=None).update(due_at=Now() - queue.LEASE)


def test_a_claimed_match_is_running_and_nobody_else_takes_it(api, pk):
    assert queue.claim()
    assert queue.claim() is None
    assert api.matches(pk)[0]["status"] == "running"


def test_a_worker_that_lost_its_lease_stores_nothing(pk):
    stalled = queue.claim()
    store, _left = playing.play([stalled.target], 1)
    lapse()
    assert queue.claim().token != stalled.token
    queue.finish(stalled, store)
    assert not Result.objects.exists()
    assert Job.objects.exists()


def test_someone_waiting_goes_before_a_tournament(pk):
    queue.enqueue(Job.Kind.REFEREE, 1, Job.Priority.SOMEONE_WAITS)
    assert queue.claim().kind == Job.Kind.REFEREE


def test_a_result_entered_by_hand_meanwhile_stands(api, pk):
    job = queue.claim()
    store, _left = playing.play([job.target], 1)
    api.put(api.matches(pk)[0], forfeit=[0])
    queue.finish(job, store)
    assert api.matches(pk)[0]["forfeit"] == [0]


def test_a_match_that_always_kills_its_worker_is_set_aside(api, pk):
    for _ in range(queue.ATTEMPTS):
        assert queue.claim()
        lapse()
    tasks.work()
    assert "Set aside" in api.matches(pk, "ready")[0]["error"]
    assert not queue.due().filter(kind=Job.Kind.PLAY).exists()


def test_our_own_fault_is_tried_again(api, pk, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(playing, "write_record", lambda record: 1 / 0)
        tasks.work()
    assert "ZeroDivisionError" in Job.objects.get().error
    lapse()
    tasks.work()
    assert api.status(pk) == "finished"


def test_a_batch_gives_back_what_it_had_no_time_for_and_other_tournaments(api):
    first, second = (api.start(bots=["heavy", "random"], matches_per_pair=3) for _ in range(2))
    for seconds, finished in ((0, 1), (60, 3)):
        job = queue.claim(kind="play")
        store, left = playing.play(queue.claim_alike(job, 10), seconds)
        queue.release(job, left)
        queue.finish(job, store)
        assert len(api.matches(first, "finished")) == finished
    assert len(api.matches(second, "ready")) == queue.due().filter(kind="play").count() == 3
