from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone

from tests.tournaments.rooms.seats import open_room
from tests.tournaments.worker import expire, hand_out
from tournaments import expiry, tasks
from tournaments.accounts import throttle
from tournaments.jobs import queue, workers
from tournaments.leagues import members
from tournaments.models import (
    Attempt,
    Invitation,
    Job,
    KeptFile,
    Role,
    Room,
    RoomSeat,
    SentForm,
    SentRequest,
    Upload,
    Worker,
    bulk,
)

pytestmark = pytest.mark.django_db

TIMES = {
    Attempt: "expires_at",
    Invitation: "expires_at",
    KeptFile: "kept_at",
    Room: "expires_at",
    SentForm: "sent_at",
    SentRequest: "sent_at",
    Session: "expire_date",
    Upload: "sent_at",
    Worker: "seen_at",
}


def test_the_job_clears_what_has_expired_and_nothing_else(league, organiser, visit):
    def make_one_of_each(name):
        Attempt.objects.create(key=name, expires_at=timezone.now() + timedelta(minutes=5))
        members.invite(league, Role.SCORER, organiser)
        KeptFile.objects.create(key=name, data=b"")
        open_room()
        SentForm.objects.create(digest=name)
        SentRequest.objects.create(digest=name)
        visit("scorer")
        league.uploads.create(user=organiser, data=b"")
        workers.report(name)

    def ids():
        return {model: set(model.objects.values_list("pk", flat=True)) for model in TIMES}

    make_one_of_each("old")
    for model, name in TIMES.items():
        model.objects.update(**{name: F(name) - timedelta(days=15)})
    old = ids()
    make_one_of_each("new")
    new = {model: each - old[model] for model, each in ids().items()}
    assert all([*old.values(), *new.values()])
    expire()
    assert ids() == new
    assert not Job.objects.filter(kind=Job.Kind.EXPIRE).exists()


def test_a_room_goes_although_another_names_it_as_its_rematch():
    open_room(), open_room()
    first, second = Room.objects.order_by("pk")
    Room.objects.filter(pk=first.pk).update(rematch=second)
    Room.objects.filter(pk=second.pk).update(expires_at=timezone.now())
    expire()
    assert list(Room.objects.values_list("pk", "rematch")) == [(first.pk, None)]


def test_visitors_keep_only_so_many_finished_rooms_and_accounts_keep_theirs(organiser, monkeypatch):
    monkeypatch.setattr("tournaments.limits.FINISHED_ROOMS_AT_AN_ADDRESS", 2)
    monkeypatch.setattr("tournaments.limits.FINISHED_ROOMS", 4)
    now, made = timezone.now(), []
    for minute, address in enumerate("abcdaaaa"):
        times = {"moved_at": now + timedelta(minutes=minute), "expires_at": now + timedelta(days=9)}
        room = Room.objects.create(players=2, is_finished=True, opened_from=address, **times)
        RoomSeat.objects.create(room=room, number=0, user=None if made else organiser)
        RoomSeat.objects.create(room=room, number=1)
        made.append(room.pk)
    expire()
    assert [made.index(room.pk) for room in Room.objects.order_by("pk")] == [0, 2, 3, 6, 7]


def expired_attempts(count):
    Attempt.objects.bulk_create(Attempt(expires_at=timezone.now()) for _ in range(count))


def test_a_long_clearing_is_several_jobs(monkeypatch):
    monkeypatch.setattr(expiry, "SECONDS_AT_A_TIME", -1)
    expired_attempts(50)
    queue.enqueue_expiry()
    Job.objects.update(due_at=Now())
    tasks.run(hand_out().token, 1)
    assert 0 < Attempt.objects.count() < 50
    assert Job.objects.get().kind == Job.Kind.EXPIRE
    expire()
    assert not Attempt.objects.exists()


def test_on_a_full_disk_it_deletes_what_there_is_space_to_delete(monkeypatch):
    delete = bulk.delete

    def with_little_space(rows):
        if rows.model is Attempt or rows.count() > 2:
            raise OperationalError("database or disk is full")
        return delete(rows)

    monkeypatch.setattr(bulk, "delete", with_little_space)
    expired_attempts(1)
    long_ago = timezone.now() - timedelta(days=2)
    SentForm.objects.bulk_create(SentForm(digest=n, sent_at=long_ago) for n in range(20))
    with pytest.raises(OperationalError):
        expire()
    assert not SentForm.objects.exists()


def test_attempts_that_have_expired_do_not_count_before_the_job_has_run():
    rate = throttle.Rate("one", 1, 5)
    throttle.spend(rate)
    Attempt.objects.update(expires_at=timezone.now())
    throttle.spend(rate)
    assert Attempt.objects.count() == 2
