import pytest
from django.contrib import admin
from django.urls import reverse

from tests.tournaments.worker import claim, work
from tournaments.accounts import users
from tournaments.jobs import queue, workers
from tournaments.models import Job, Match


@pytest.fixture
def owner(client, db):
    client.force_login(users.ensure_owner())
    return client


def test_the_owner_sees_the_queue_and_the_workers(api, owner):
    api.start(bots=["tidy", "heavy", "random"])
    Job.objects.exclude(kind="play").delete()
    claim()
    page = owner.get("/status/")
    assert "No worker is running" in page.text
    (row,) = (row for row in page.context["queue"] if row["kind"] == "play")
    assert (row["due"], row["running"]) == (2, 1)
    workers.report("worker1@hall")
    assert "worker1@hall" in owner.get("/status/").text


def test_a_match_set_aside_is_shown_and_can_be_tried_again(api, owner, visit, caplog):
    pk = api.start(bots=["tidy", "heavy"])
    Job.objects.update(attempts=queue.ATTEMPTS)
    work()
    match = Match.objects.get()
    assert f"match {match.pk}" in caplog.text
    assert f"play match {match.pk}" in owner.get("/status/").text
    assert "Set aside" in visit("organiser").get(f"/tournaments/{pk}/").text
    visit("organiser").post(f"/matches/{match.pk}/retry/")
    work()
    assert api.status(pk) == "finished"


def test_every_admin_page_opens_and_shows_no_seed(api, owner):
    api.start(bots=["tidy", "heavy"], seed=987654321)
    work()
    api.start(bots=["tidy", "heavy"])
    for model in admin.site._registry:
        name = f"admin:tournaments_{model._meta.model_name}"
        assert owner.get(reverse(f"{name}_changelist")).status_code == 200
        page = owner.get(reverse(f"{name}_change", args=[model.objects.order_by("pk")[0].pk]))
        assert page.status_code == 200
        assert "987654321" not in page.text
