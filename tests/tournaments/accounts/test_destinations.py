"""Whichever way someone signs in, they go on to where they were going."""

import re

import pytest

from tests.tournaments.pages import press
from tournaments.accounts import users
from tournaments.leagues import members
from tournaments.models import Role, User

PASSWORD = "a long enough phrase"


@pytest.fixture
def invitation(league, organiser):
    return members.invite(league, Role.SCORER, organiser)


def follow(page, words):
    return page.client.get(re.search(rf'<a href="([^"]+)">{words}', page.text)[1], follow=True)


def test_signing_in_and_up_say_what_the_invitation_is(client, invitation):
    page = client.get(invitation, follow=True)
    assert "You are invited to Club, with the role “Scorer”" in page.text
    page = follow(follow(follow(page, "Sign up"), "Sign in"), "Sign up")
    assert "You are invited to Club" in page.text
    page = press(page, "Create", username="ana", password1=PASSWORD, password2=PASSWORD)
    assert page.request["PATH_INFO"] == invitation


def test_a_private_page_is_reached_by_the_header_and_is_not_named(client, league, organiser):
    type(league).objects.update(is_public=False, name="Hidden Circle")
    organiser.set_password(PASSWORD)
    organiser.save()
    page = follow(client.get("/leagues/club/"), "Sign in")
    assert "Hidden Circle" not in page.text
    page = press(page, "Sign in", username="organiser", password=PASSWORD)
    assert page.request["PATH_INFO"] == "/leagues/club/"


def test_a_one_time_link_goes_on_there_once(client, invitation):
    client.get(invitation, follow=True)
    ana = users.ensure_user("ana")
    assert client.post(users.sign_in_path(ana)).url == invitation
    client.post("/sign-out/")
    assert client.post(users.sign_in_path(users.ensure_user("ben"))).url == "/me/"


def test_a_new_password_goes_on_there(client, invitation, settings, mailoutbox):
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://club.example.org"
    User.objects.create_user("ana", "ana@example.org", "forgotten")
    press(follow(client.get(invitation, follow=True), "Lost"), "Send", email="ana@example.org")
    (path,) = re.findall(r"example\.org(/password/\S+)", mailoutbox[0].body)
    typed = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    assert client.post(client.get(path).url, typed).url == invitation


def test_another_site_is_never_a_destination(client, db):
    client.get("/sign-in/?next=//elsewhere.example.org/")
    assert client.post(users.sign_in_path(users.ensure_user("ana"))).url == "/me/"
