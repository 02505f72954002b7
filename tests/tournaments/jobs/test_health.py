import sqlite3

import pytest
from django.db import OperationalError, connection, transaction
from django.test import Client

from tournaments.jobs import health
from tournaments.models import SentRequest

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    class Clock:
        now = 0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(health, "time", clock := Clock())
    monkeypatch.setattr("tournaments.jobs.web.views._write_check", health.WriteCheck())
    return clock


@pytest.fixture
def read_only(api):
    on, off = "PRAGMA query_only = ON", "PRAGMA query_only = OFF"
    if connection.vendor == "postgresql":
        on, off = "SET TRANSACTION READ ONLY", "SELECT 1"
    with transaction.atomic():
        connection.cursor().execute(on)
        yield
        connection.connection.execute(off)
        transaction.set_rollback(True)


def test_a_flood_makes_one_trial_write(client, clock, monkeypatch):
    made, create = [], SentRequest.objects.create
    monkeypatch.setattr(
        SentRequest.objects, "create", lambda **row: made.append(1) or create(**row)
    )
    assert {client.get("/healthz").status_code for _ in range(20)} == {200}
    assert (len(made), SentRequest.objects.count()) == (1, 0)
    clock.now += health.SECONDS_BETWEEN_TRIALS
    client.get("/healthz")
    assert len(made) == 2


def test_a_lock_fails_it_only_when_it_has_been_held_for_minutes(client, clock, monkeypatch):
    def locked(**row):
        cause = sqlite3.OperationalError()
        cause.sqlite_errorcode = sqlite3.SQLITE_BUSY
        raise OperationalError from cause

    monkeypatch.setattr(SentRequest.objects, "create", locked)
    statuses = []
    for clock.now in (0, 3600, 3650, 3700, 3750):
        statuses.append(client.get("/healthz").status_code)
    assert statuses == [200, 200, 200, 200, 503]


def test_a_read_only_database_fails_it_and_the_api_says_so_in_json(read_only, api, client):
    assert client.get("/healthz").status_code == 503
    api.client.raise_request_exception = False
    assert "cannot use its database" in api.send("POST", "/leagues", {"name": "A"}, 503)["detail"]


def test_a_page_says_plainly_that_the_database_cannot_be_used(read_only):
    page = Client(raise_request_exception=False).post("/sign-in/", {"username": "ana"})
    assert (page.status_code, "<h1>The site cannot use its database" in page.text) == (503, True)


def test_any_other_fault_is_json_in_the_api_and_a_page_elsewhere(api, monkeypatch):
    monkeypatch.setattr("tournaments.access.league", lambda *args: 1 / 0)
    api.client.raise_request_exception = False
    assert "The fault is ours" in api.get("/leagues/club", 500)["detail"]
    assert "<h1>Something went wrong" in api.client.get("/leagues/club/").text
