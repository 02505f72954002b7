from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from tests.tournaments.club import FIRST, Api
from tournaments.models import BotVersion, Match, SentRequest

MATCH = {"sides": ["Ana", "Ben"], "scores": [100, 50]}


@pytest.fixture
def log(api):
    path = f"/api/v1/tournaments/{api.create([], format='ladder')['id']}/matches"

    def send(key, body=MATCH, by=api):
        return by.client.post(path, body, "application/json", headers={"Idempotency-Key": key})

    return send


def test_a_repeat_gets_the_first_answer_and_counts_once(log):
    first, again = log("one"), log("one")
    assert (again.status_code, again.json()) == (201, first.json())
    assert Match.objects.count() == 1
    assert log("two").json()["id"] != first.json()["id"]


def test_a_key_belongs_to_one_account_and_one_request(log, person):
    log("one")
    assert "different request" in log("one", MATCH | {"scores": [1, 0]}).json()["detail"]
    assert log("one", by=Api(person("outsider"))).status_code == 403
    assert log("one", by=Api()).status_code == 401
    log("one", by=Api(person("scorer")))
    assert Match.objects.count() == 2


def test_a_refused_request_may_be_mended_under_its_key(log):
    assert log("one", MATCH | {"scores": [1]}).status_code == 422
    assert log("one").status_code == 201


def test_a_repeat_of_a_request_under_way_is_told_to_wait(log):
    log("one")
    SentRequest.objects.update(status=None)
    again = log("one")
    assert (again.status_code, again["Retry-After"], Match.objects.count()) == (409, "1", 1)


def test_a_key_is_forgotten_after_a_day(log):
    log("one")
    SentRequest.objects.update(sent_at=F("sent_at") - timedelta(hours=25))
    log("one")
    assert (Match.objects.count(), SentRequest.objects.count()) == (2, 1)


def test_a_body_past_the_limit_is_refused_as_without_a_key(log):
    assert log("one", MATCH | {"reason": "x" * 3_000_000}).status_code == 413


def test_an_upload_is_stored_once(api):
    for _ in range(2):
        form = {"name": "a", "game": "block", "file": SimpleUploadedFile("a.py", FIRST.encode())}
        answer = api.client.post("/api/v1/bots", form, headers={"Idempotency-Key": "one"})
        assert answer.status_code == 201
    assert BotVersion.objects.filter(bot__name="a").count() == 1


def test_an_invitations_link_is_not_kept(api):
    path, headers = "/api/v1/leagues/club/invitations", {"Idempotency-Key": "one"}
    answer = api.client.post(path, {"role": "scorer"}, "application/json", headers=headers)
    assert (answer.status_code, SentRequest.objects.count()) == (201, 0)


def test_a_request_that_failed_after_its_write_is_not_repeated(log, monkeypatch):
    with monkeypatch.context() as crash:
        crash.setattr("ninja.NinjaAPI.create_response", lambda *args, **options: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            log("one")
    SentRequest.objects.update(sent_at=F("sent_at") - timedelta(minutes=1))
    again = log("one")
    assert (again.status_code, again.json()["went_through"], Match.objects.count()) == (
        409,
        True,
        1,
    )
    assert "Retry-After" not in again
