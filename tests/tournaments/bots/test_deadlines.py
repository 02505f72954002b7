"""Every version that is sent in time plays, and no other changes an entry."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models.functions import Now
from django.utils import timezone

from tests.tournaments.bots.test_class_contests import plan, sheet, student, submit
from tests.tournaments.club import CRASHES, FIRST, HEAVIEST
from tests.tournaments.pages import asked, press
from tests.tournaments.worker import hand_out, work
from tournaments import tasks
from tournaments.bots import ladders
from tournaments.leagues import members
from tournaments.models import Bot, BotVersion, Entrant, Job, Tournament, User


@pytest.fixture(autouse=True)
def no_ladder_matches(monkeypatch):
    monkeypatch.setattr(ladders, "_schedule", lambda tournament, fit: None)


@pytest.fixture
def contest(api):
    api.send("PATCH", "/leagues/club", {"public": False})
    return api.create(**plan(rules={"target": 10}, bots=["tidy"]))["id"]


def run(kind, **only):
    job = hand_out(kind=kind, **only)
    tasks.run(job.token, 1)


def reach_the_deadline(pk):
    """Close entries now, and run the job that starts play before any check."""
    Tournament.objects.filter(pk=pk).update(entries_close_at=timezone.now())
    Job.objects.filter(kind=Job.Kind.START).update(due_at=Now())
    run(Job.Kind.START)


def playing(pk):
    return [str(each) for each in Entrant.objects.filter(tournament=pk, has_withdrawn=False)]


def enter_public_bot(author, pk):
    author.upload(FIRST)
    work()
    author.send("POST", f"/tournaments/{pk}/entries", {"bot": "mine", "share_source": True})


def send_publicly(author, source=HEAVIEST):
    form = author.client.get("/bots/new/?game=block")
    return press(form, "Submit", name="mine", source=source)


def test_the_start_waits_for_the_checks_of_entries_sent_in_time(api, contest, visit):
    ana = student("ana")
    submit(ana, contest, name="a")
    work()
    submit(ana, contest, name="a")
    submit(student("ben"), contest, name="b")
    submit(student("cleo"), contest, CRASHES, name="c")
    assert "still being checked" in api.next_round(contest, 409)["detail"]
    reach_the_deadline(contest)
    page = visit("player").get(f"/tournaments/{contest}/").text
    assert "Play starts when these have been checked: a v2, b, c." in page
    api.get(f"/tournaments/{contest}/entries.zip", 409)
    work()
    assert api.status(contest) == "finished"
    marked = {(row["bot"], row["version"]): row["played"] for row in sheet(api, contest)}
    assert marked == {("tidy", "1"): "2", ("a", "2"): "2", ("b", "1"): "2", ("c", "1"): "0"}


def test_a_late_version_that_passes_first_does_not_displace_one_in_time(api, contest):
    ana = student("ana")
    slug = submit(ana, contest)["slug"]
    reach_the_deadline(contest)
    press(ana.client.get(f"/bots/new/?from={slug}"), "Submit")
    run(Job.Kind.CHECK, target=BotVersion.objects.get(number=2).pk)
    work()
    assert (api.status(contest), playing(contest)) == ("finished", ["tidy", "mine"])


@pytest.mark.parametrize("format", ["single-elimination", "ladder"])
def test_a_lone_entry_waits_for_an_extension_and_its_newest_version_plays(api, visit, format):
    api.send("PATCH", "/leagues/club", {"public": False})
    pk, ana = api.create(**plan(format=format))["id"], student("ana")
    slug = submit(ana, pk)["slug"]
    work()
    reach_the_deadline(pk)
    page = visit("organiser").get(f"/tournaments/{pk}/").text
    assert "needs at least two entrants" in page
    assert "Extend the deadline" in page
    press(ana.client.get(f"/bots/new/?from={slug}"), "Submit")
    work()
    assert (api.status(pk), playing(pk)) == ("open", ["mine"])
    later = (timezone.now() + timedelta(hours=1)).isoformat()
    api.send("PATCH", f"/tournaments/{pk}", {"entries_close_at": later})
    assert playing(pk) == ["mine v2"]


def test_a_start_that_comes_early_is_put_off_to_the_deadline(api, contest):
    api.send("POST", f"/tournaments/{contest}/house-bots", {"bots": ["heavy"]})
    Job.objects.filter(kind=Job.Kind.START).update(due_at=Now())
    work()
    assert api.status(contest) == "open"
    assert Job.objects.get(kind="start").due_at == Tournament.objects.get().entries_close_at


@pytest.mark.parametrize(
    ("answer", "entry"),
    [("A separate public bot", "mine"), ("A new version of my entry", "mine v2")],
)
def test_the_public_form_asks_about_a_class_entry_of_the_same_name(contest, answer, entry):
    ana = student("ana")
    submit(ana, contest)
    page = send_publicly(ana)
    assert "organisers will see its source" in asked(page)[0]
    assert BotVersion.objects.filter(bot__owner__username="ana").count() == 1
    press(page, answer)
    work()
    assert playing(contest) == ["tidy", entry]
    assert Bot.objects.filter(owner__username="ana", league=None).exists() == ("public" in answer)


def test_the_public_form_asks_before_it_changes_a_public_bots_class_entry(contest):
    ana = student("ana")
    enter_public_bot(ana, contest)
    page = send_publicly(ana)
    assert "mine is your entry in Cup" in asked(page)[0]
    assert BotVersion.objects.filter(bot__slug="mine").count() == 1
    press(page, "Replace my entry")
    work()
    assert playing(contest) == ["tidy", "mine v2"]


@pytest.mark.parametrize("is_public", [True, False])
def test_the_api_asks_before_an_upload_changes_a_class_entry(contest, is_public):
    ana = student("ana")
    enter_public_bot(ana, contest) if is_public else submit(ana, contest)
    [question] = ana.upload(HEAVIEST, status=409)["questions"]
    assert BotVersion.objects.filter(bot__owner__username="ana").count() == 1
    answers = json.dumps({question["id"]: next(iter(question["choices"]))})
    form = {"name": "mine", "game": "block", "file": SimpleUploadedFile("a.py", FIRST.encode())}
    assert ana.client.post("/api/v1/bots", form | {"answers": answers}).status_code == 201
    work()
    assert playing(contest) == ["tidy", "mine v2"]


def test_one_contests_form_asks_before_it_changes_the_entry_in_another(api, contest):
    ana, other = student("ana"), api.create(**plan(name="Second"))["id"]
    submit(ana, contest)
    assert not asked(press(ana.client.get(f"/tournaments/{contest}/entries/new/"), "Submit"))
    page = press(ana.client.get(f"/tournaments/{other}/entries/new/"), "Submit")
    assert "mine is your entry in Cup" in asked(page)[0]


@pytest.mark.parametrize("is_public", [True, False])
def test_a_removed_student_can_neither_replace_nor_withdraw_their_entry(league, contest, is_public):
    ana = student("ana")
    enter_public_bot(ana, contest) if is_public else submit(ana, contest)
    work()
    slug = Bot.objects.get(owner__username="ana").slug
    members.set_role(league, User.objects.get(username="ana"), None)
    submit(ana, contest, status=404)
    assert ana.client.delete(f"/api/v1/tournaments/{contest}/entries/{slug}").status_code == 404
    new_version = press(ana.client.get(f"/bots/new/?from={slug}"), "Submit")
    assert ("no longer a member" in new_version.text) != is_public
    assert not asked(send_publicly(ana))
    ana.upload(HEAVIEST)
    work()
    assert ana.client.post(f"/bots/{slug}/bench/").status_code == 302
    assert playing(contest) == ["tidy", "mine"]


def test_after_the_deadline_an_upload_is_not_offered_as_the_entry(contest):
    ana = student("ana")
    submit(ana, contest)
    Tournament.objects.filter(pk=contest).update(entries_close_at=timezone.now())
    [question] = ana.upload(HEAVIEST, status=409)["questions"]
    assert "no entry of it can be changed now" in question["text"]
    assert list(question["choices"].values()) == [
        "A new version that stays in Club, and is not entered",
        "A separate public bot",
    ]
