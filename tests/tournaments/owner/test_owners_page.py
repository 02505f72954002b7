"""The owner's page, in this process. tests/doublesix/test_starting.py has the real server."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.tournaments.pages import asked, form_with, forms, press
from tournaments.accounts import users
from tournaments.errors import Conflict
from tournaments.models import League, Match, Result, Room, Tournament
from tournaments.owner import controls, in_play, preferences
from tournaments.owner.controls import Serving, Wish
from tournaments.web import addresses


@pytest.fixture(autouse=True)
def laptop(monkeypatch, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr(addresses, "_adapters", lambda: {"10.0.0.5": "en0", "10.1.0.5": "en1"})
    monkeypatch.setattr(addresses, "_on_the_default_route", lambda: "10.0.0.5")
    monkeypatch.setattr(addresses, "is_in_a_container", lambda: False)
    monkeypatch.setattr(addresses, "_reached", set())
    monkeypatch.setattr(controls, "serving", None)
    monkeypatch.setattr(controls, "_asked", None)


@pytest.fixture
def owners_page(db):
    def get(host="127.0.0.1", *, is_fixed=False, at="localhost:8000"):
        controls.serving = host and Serving(host, 8000, is_fixed)
        client = Client(HTTP_HOST=at, SERVER_NAME=host or "localhost")
        client.force_login(users.ensure_owner())
        return client.get("/owner/")

    return get


def buttons(page):
    return {label for form in forms(page) for label in form.buttons}


def test_letting_phones_connect_is_remembered_and_starts_the_site_again(owners_page):
    page = owners_page()
    assert "Only this computer" in page.text
    assert 'class="qr"' not in page.text
    assert "The site is starting again" in press(page, "Let phones connect").text
    assert preferences.read().phones_may_connect
    assert controls.asked() is Wish.RESTART


def test_an_open_site_shows_its_addresses_and_can_be_closed(owners_page):
    with preferences.changing() as chosen:
        chosen.phones_may_connect = True
    page = owners_page("0.0.0.0")
    assert '<code class="secret">http://10.0.0.5:8000</code>' in page.text
    assert "other addresses: http://10.1.0.5:8000<" in page.text
    assert 'class="qr"' in page.text
    press(page, "Disconnect phones")
    assert not preferences.read().phones_may_connect


def test_an_owner_on_a_phone_is_asked_before_shutting_themselves_out(owners_page):
    (question,) = asked(press(owners_page("0.0.0.0", at="10.0.0.5:8000"), "Disconnect phones"))
    assert "you are using now" in question
    assert controls.asked() is None


def test_with_no_network_the_page_says_so(owners_page, monkeypatch):
    monkeypatch.setattr(addresses, "_adapters", dict)
    assert "on no network" in owners_page("0.0.0.0").text


@pytest.mark.parametrize(
    ("host", "url", "words"),
    [
        ("127.0.0.1", "", "--host 127.0.0.1"),
        ("0.0.0.0", "", "--host 0.0.0.0"),
        ("127.0.0.1", "http://club.example.org", "DOUBLESIX_URL"),
        (None, "", "Another web server"),
    ],
)
def test_how_the_site_was_started_wins(owners_page, settings, host, url, words):
    settings.SITE_URL = url
    page = owners_page(host, is_fixed=True)
    assert words in page.text
    assert not buttons(page) & {"Let phones connect", "Disconnect phones"}
    assert page.client.post("/owner/phones/", {"allow": ""}).status_code == 409
    assert not preferences.read().phones_may_connect


@pytest.mark.parametrize("host", [None, "0.0.0.0"])
def test_a_container_or_another_server_is_not_stopped_from_here(owners_page, monkeypatch, host):
    monkeypatch.setattr(addresses, "is_in_a_container", lambda: True)
    page = owners_page(host, is_fixed=True)
    assert "stop it there" in page.text
    assert page.client.post("/owner/stop/").status_code == 409
    assert page.client.get("/owner/stopped/").url == "/owner/"


@pytest.mark.parametrize("who", ["nobody", "owner"])
def test_only_the_sites_owner_may_use_the_controls(visit, who):
    controls.serving = Serving("127.0.0.1", 8000)
    for path in ("/owner/phones/", "/owner/stop/"):
        visit(who).post(path, {"allow": ""})
    assert controls.asked() is None
    assert not preferences.read().phones_may_connect


def test_stopping_asks_only_about_an_unfinished_night(owners_page, api):
    api.start(name="Tuesday")
    question = press(owners_page(), "Stop the site")
    assert "Still being played: Tuesday." in asked(question)[0]
    assert controls.asked() is None
    assert "The site has stopped" in press(question, "Stop the site").text
    assert controls.asked() is Wish.STOP


def test_a_season_counts_only_on_a_night_of_play_and_a_sample_never(owners_page, api):
    pk = api.start(["Ana", "Ben", "Cleo", "Dev"], starts="2190-01-05")
    api.put(api.matches(pk)[0], scores=[100, 40])
    Match.objects.update(date=League.objects.get().today - timedelta(days=1))
    assert asked(press(owners_page(), "Stop the site"))
    Result.objects.update(entered_at=timezone.now() - timedelta(days=1))
    assert form_with(owners_page(), "Stop the site").send("Stop", False).url == "/owner/stopped/"
    Tournament.objects.update(starts=None)
    League.objects.update(is_sample=True)
    assert form_with(owners_page(), "Stop the site").send("Stop", False).url == "/owner/stopped/"


def test_results_that_are_entered_between_two_nights_are_no_night_of_play(api):
    pk = api.start(["Ana", "Ben", "Cleo", "Dev"], starts="2190-01-05")
    api.put(api.matches(pk)[0], scores=[100, 40])
    assert not list(in_play.tournaments())
    overdue = Match.objects.filter(pk=api.matches(pk)[1]["id"])
    overdue.update(date=League.objects.get().today - timedelta(days=7))
    assert not list(in_play.tournaments())


# At any moment, at least one of these has another date than UTC.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_night_of_play_goes_by_the_leagues_own_date(api, zone):
    pk = api.start(["Ana", "Ben"], starts="2190-01-05")
    League.objects.update(time_zone=zone)
    Match.objects.update(date=League.objects.get().today)
    assert [each.pk for each in in_play.tournaments()] == [pk]


def test_an_owner_whom_opening_signs_in_is_not_told_that_they_need_a_password(
    owners_page, monkeypatch
):
    owner = owners_page().client
    assert "to sign in again later" in owner.get("/me/").text
    monkeypatch.setattr(controls, "opened_as", "owner")
    assert "to sign in on a phone" in owner.get("/me/").text


def test_stopping_asks_about_a_room_until_it_has_been_left(owners_page, api):
    api.send("POST", "/rooms", {"game": "block", "seats": ["person", "tidy"]}, 201)
    assert "playing in rooms" in asked(press(owners_page(), "Stop the site"))[0]
    Room.objects.update(moved_at=timezone.now() - timedelta(hours=1))
    assert "The site has stopped" in press(owners_page(), "Stop the site").text


def test_the_waiting_page_goes_on_only_in_the_next_process_and_only_to_this_site(
    owners_page, client, monkeypatch
):
    waiting = form_with(owners_page(), "Let phones").send("Let phones", follow=False).url
    assert client.head(waiting).status_code == 200
    monkeypatch.setattr(controls, "RUN", "next")
    assert client.head(waiting).status_code == 204
    assert client.get(waiting).url == "/owner/"
    assert client.get("/owner/restarting/?next=//example.org/").url == "/"


def test_under_another_server_the_waiting_page_asks_for_a_restart_by_hand(db, client):
    page = client.get(f"/owner/restarting/?run={controls.RUN}")
    assert "cannot start again by itself" in page.text


def test_damaged_preferences_are_named(tmp_path):
    (tmp_path / "preferences.json").write_text("{")
    with pytest.raises(Conflict, match=r"preferences\.json is damaged"):
        preferences.read()
