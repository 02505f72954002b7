"""Repeats of a form that has no answer yet, and what a visitor can have stored."""

import secrets
from datetime import timedelta

import pytest
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages.storage import default_storage
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.http import HttpResponse
from django.test import Client

from tests.tournaments.pages import form_with, press
from tournaments import receipts
from tournaments.accounts import throttle
from tournaments.errors import Conflict
from tournaments.leagues import manage
from tournaments.models import Attempt, KeptFile, League, SentForm
from tournaments.web import waiting_forms
from tournaments.web.middleware import once

pytestmark = pytest.mark.django_db

NEW = "/leagues/new/"
FORM = {"once": "1", "name": "Mine", "time_zone": "UTC"}


@pytest.fixture
def browser(client, organiser):
    client.force_login(organiser)
    return client


@pytest.fixture
def repeat(browser, monkeypatch):
    """The page for a second copy, while the first has been neither stored nor answered."""
    monkeypatch.setattr(once, "_DOUBLE_CLICK", timedelta())
    browser.post(NEW, FORM)
    League.objects.all().delete()
    SentForm.objects.update(leads_to="", writer="")
    cache.clear()
    return browser.post(NEW, FORM)


def ask_as_its_script_does(page):
    return page.client.post(NEW, form_with(page, "Check").fields, headers={"HX-Request": "true"})


def test_the_page_for_a_repeat_waits_and_then_goes_where_the_first_copy_led(repeat):
    assert ask_as_its_script_does(repeat).status_code == 204
    assert "still working" in press(repeat, "Check now").text
    SentForm.objects.update(leads_to="/leagues/mine/")
    assert ask_as_its_script_does(repeat)["HX-Redirect"] == "/leagues/mine/"
    assert not League.objects.exists()


@pytest.mark.parametrize("fate", ["refused", "crashed"])
def test_it_offers_what_was_typed_if_the_first_copy_comes_to_nothing(repeat, fate):
    SentForm.objects.update(sent_at=F("sent_at") - timedelta(minutes=1))
    if fate == "refused":
        SentForm.objects.all().delete()
    page = ask_as_its_script_does(repeat)
    assert ("has not gone through" in page.text, League.objects.count()) == (True, 0)
    press(page, "Send it now")
    repeat.client.post(NEW, FORM)
    assert League.objects.get().name == "Mine"


def test_a_double_click_waits_a_moment_for_its_first_click(repeat, monkeypatch):
    monkeypatch.setattr(once, "_DOUBLE_CLICK", timedelta(seconds=25))
    monkeypatch.setattr("time.sleep", lambda seconds: SentForm.objects.update(leads_to="/there/"))
    assert repeat.client.post(NEW, FORM).url == "/there/"


def test_of_two_copies_that_run_together_only_the_first_to_write_is_stored():
    def create_with(receipt):
        with receipts.one_request():
            receipts.hold(receipt)
            manage.create_league("Mine", None)

    slow = receipts.claim(SentForm, "one")
    assert receipts.claim(SentForm, "one") is None
    SentForm.objects.update(sent_at=F("sent_at") - timedelta(minutes=1))
    create_with(receipts.claim(SentForm, "one"))
    with pytest.raises(Conflict, match="sent twice"):
        create_with(slow)
    slow.withdraw(has_failed=False)
    assert (League.objects.count(), SentForm.objects.count()) == (1, 1)


def test_a_form_is_forgotten_after_a_day_whether_or_not_it_has_been_cleared(browser):
    browser.post(NEW, FORM)
    SentForm.objects.update(sent_at=F("sent_at") - timedelta(hours=25))
    browser.post(NEW, FORM)
    assert League.objects.count() == 2


def test_another_site_cannot_have_its_reader_sent_the_cookies_of_its_own_sign_in(organiser):
    organiser.set_password("a long phrase")
    organiser.save()
    form = {"once": "1", "username": "organiser", "password": "a long phrase"}
    assert "sessionid" in Client().post("/sign-in/", form).cookies
    reader = Client(enforce_csrf_checks=True, headers={"Origin": "http://elsewhere.example.org"})
    assert "sessionid" not in reader.post("/sign-in/", form).cookies


def test_a_long_form_is_kept_in_its_page_while_its_sender_signs_in(client, api, organiser):
    path, names = "/leagues/club/tournaments/new/", secrets.token_hex(3000)
    page = client.post(path, {"once": "1", "entrants": names})
    assert "Sign in, in a new tab" in page.text
    assert (Session.objects.count(), SentForm.objects.count()) == (0, 0)
    assert "unsent" not in page.cookies
    client.force_login(organiser)
    assert names in press(page, "Send it now").text


def test_only_so_many_forms_of_visitors_are_remembered(browser, monkeypatch):
    monkeypatch.setattr(once, "MOST_ANONYMOUS", 3)
    browser.post(NEW, FORM)
    for number in range(9):
        Client().post("/language/", {"once": number, "language": "en", "next": "/" + "a" * 2000})
    remembered = SentForm.objects.order_by("pk").values_list("leads_to", flat=True)
    assert list(remembered) == ["/leagues/mine/", "/", "/", "/"]


@pytest.mark.parametrize("has_account", [False, True])
def test_files_and_long_messages_are_stored_only_for_an_account(rf, organiser, has_account):
    request = rf.post("/", {"file": SimpleUploadedFile("a.txt", b"a")})
    request.user, request.session = organiser if has_account else AnonymousUser(), SessionStore()
    waiting_forms.ask(request, [])
    storage = default_storage(request)
    storage.add(messages.INFO, secrets.token_hex(3000))
    storage.update(HttpResponse())
    assert (KeptFile.objects.exists(), request.session.modified) == (has_account, has_account)


def test_a_kept_file_is_not_used_after_a_day():
    KeptFile.objects.create(key="one", name="a.py", data=b"pass")
    KeptFile.objects.update(kept_at=F("kept_at") - timedelta(hours=25))
    file = waiting_forms.KeptFileInput().value_from_datadict({"file-kept": "one"}, {}, "file")
    assert file.read() == b""


def test_endless_names_from_one_network_are_not_each_stored(client, monkeypatch):
    monkeypatch.setattr(throttle, "ANY_SIGN_IN", throttle.ANY_SIGN_IN._replace(most=2))
    for number in range(9):
        client.post("/sign-in/", {"username": number}, REMOTE_ADDR="203.0.113.7")
    assert Attempt.objects.count() == 4
    assert client.post("/sign-in/", {"username": "ana"}).status_code == 200
