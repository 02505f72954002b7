import pytest
from django.db.models.functions import Now

from tests.tournaments.worker import claim, hand_out, work
from tournaments.bots import playing
from tournaments.jobs import queue, workers
from tournaments.models import Job, Result


@pytest.fixture
def pk(api):
    started = api.start(bots=["tidy", "heavy"])
    Job.objects.filter(kind=Job.Kind.REFIT).delete()
    return started


def lapse():
    Job.objects.exclude(due_at=None).update(due_at=Now() - queue.LEASE)


def test_a_claimed_match_is_running_and_nobody_else_takes_it(api, pk):
    assert claim()
    assert claim() is None
    assert api.matches(pk)[0]["status"] == "running"


def test_a_worker_that_lost_its_lease_stores_nothing(pk):
    stalled = claim()
    store, _left = playing.play([stalled.target], 1)
    lapse()
    assert claim().token != stalled.token
    queue.finish(stalled, store)
    assert not Result.objects.exists()
    assert Job.objects.exists()


def test_a_message_starts_its_jobs_once_and_only_in_time(pk):
    job = hand_out()
    assert [each.pk for each in queue.start(job.token, 1)] == [job.pk]
    assert queue.start(job.token, 1) == []
    lapse()
    again = hand_out()
    lapse()
    assert queue.start(again.token, 2) == []
    assert Job.objects.get().attempts == 1


def test_every_kind_has_a_queue():
    assert set(Job.QUEUES) == set(Job.Kind)


def test_each_share_offers_its_most_urgent_job(db, django_assert_max_num_queries):
    queue.enqueue_matches([(n, False) for n in range(500)], Job.Priority.TOURNAMENT, "league 1")
    queue.enqueue_matches([(1000, False)], Job.Priority.NEW_BOT, "account 1")
    queue.enqueue(Job.Kind.CHECK, 7, Job.Priority.CHECK, "account 1")
    queue.enqueue_matches([(2000, False)], Job.Priority.LADDER, Job.BACKGROUND)
    with django_assert_max_num_queries(3):
        offered = queue.next_of_each_share(Job.Queue.BOTS)
    assert sorted(job.target for job in offered) == [0, 7, 2000]


def test_one_accounts_imports_leave_a_process_for_others(db):
    for target, share in enumerate(["account 1", "account 1", "league 1"]):
        queue.enqueue(Job.Kind.UPLOAD, target, Job.Priority.SOMEONE_WAITS, share)
    assert [claim().target, claim().target, claim()] == [0, 2, None]


def test_the_last_matches_are_split_between_the_processes(db):
    queue.enqueue_matches([(n, False) for n in range(30)], Job.Priority.TOURNAMENT, "league 1")
    sizes = []
    while waiting := queue.next_of_each_share(Job.Queue.BOTS):
        sizes.append(len(queue.hand_out(waiting[0], 10, processes=2)))
    assert sizes == [10, 10, 5, 3, 1, 1]


def test_a_machine_that_cannot_confine_leaves_uploaded_bots_to_another(db, monkeypatch):
    queue.enqueue_matches([(1, True)], Job.Priority.TOURNAMENT, "league 1")
    sent = hand_out()
    assert not queue.needs_another_worker(sent.token)
    monkeypatch.setattr(workers, "why_no_uploads_here", lambda: "no seccomp")
    assert queue.needs_another_worker(sent.token)
    lapse()
    assert not queue.needs_another_worker(sent.token)
    assert queue.next_of_each_share(Job.Queue.BOTS) == []


def test_a_result_entered_by_hand_meanwhile_stands(api, pk):
    job = claim()
    store, _left = playing.play([job.target], 1)
    api.put(api.matches(pk)[0], forfeit=[0])
    queue.finish(job, store)
    assert api.matches(pk)[0]["forfeit"] == [0]


def test_a_match_that_always_kills_its_worker_is_set_aside(api, pk):
    for _ in range(queue.ATTEMPTS):
        assert claim()
        lapse()
    work()
    assert "Set aside" in api.matches(pk, "ready")[0]["error"]
    assert not queue.due().filter(kind=Job.Kind.PLAY).exists()


def test_our_own_fault_is_tried_again(api, pk, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(playing, "write_record", lambda record: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            work()
    assert "ZeroDivisionError" in Job.objects.get().error
    lapse()
    work()
    assert api.status(pk) == "finished"


def test_a_batch_gives_back_what_it_had_no_time_for_and_other_tournaments(api):
    first, second = (api.start(bots=["heavy", "random"], matches_per_pair=3) for _ in range(2))
    for seconds, finished in ((0, 1), (60, 3)):
        job = claim(10, kind="play")
        store, left = playing.play(job.targets, seconds)
        queue.release(job, left)
        queue.finish(job, store)
        assert len(api.matches(first, "finished")) == finished
    assert len(api.matches(second, "ready")) == queue.due().filter(kind="play").count() == 3
