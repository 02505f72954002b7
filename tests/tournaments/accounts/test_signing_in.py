import re
import unicodedata

import pytest
from django.test import Client

from tests.tournaments.club import FIRST
from tournaments.accounts import throttle
from tournaments.models import Attempt, User

PASSWORD = "a long enough phrase"


def sign_in(name, password):
    return Client().post("/sign-in/", {"username": name, "password": password}).status_code


@pytest.mark.slow
def test_guessing_locks_one_name_at_one_address_for_a_while(db):
    for name in ("ana", "ben"):
        User.objects.create_user(name, password=PASSWORD)
    assert {sign_in("ana", "guess") for _ in range(throttle.SIGN_IN.most)} == {200}
    assert sign_in("ana", PASSWORD) == sign_in(" ANA", "guess") == 429
    assert {sign_in("ben", PASSWORD) for _ in range(throttle.SIGN_IN.most + 1)} == {302}
    Attempt.objects.update(expires_at="2000-01-01T00:00Z")
    assert sign_in("ana", PASSWORD) == 302


@pytest.mark.slow
def test_the_admin_has_no_sign_in_of_its_own(client, db):
    assert client.post("/admin/login/", {"username": "x", "password": "y"}).url == "/sign-in/"


def test_sign_ups_are_limited_by_address(db):
    def sign_up(number, address="127.0.0.1"):
        form = {"username": f"user{number}", "password1": PASSWORD, "password2": PASSWORD}
        return Client(REMOTE_ADDR=address).post("/sign-up/", form).status_code

    assert set(map(sign_up, range(throttle.SIGN_UP.most))) == {302}
    assert (sign_up("x"), sign_up("x", "127.0.0.2")) == (429, 302)


def test_refused_uploads_count_too(api):
    for _ in range(throttle.UPLOAD.most):
        api.upload(FIRST, game="chess", status=422)
    api.upload(FIRST, status=429)


def test_a_password_is_reset_by_e_mail_to_the_sites_own_address(db, client, settings, mailoutbox):
    User.objects.create_user("ana", "ana@example.org", "forgotten")
    assert "--link" in client.post("/password/", {"email": "ana@example.org"}).text
    assert not mailoutbox
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://club.example.org"
    client.post("/password/", {"email": "ana@example.org"}, HTTP_HOST="elsewhere.example.org")
    (path,) = re.findall(r"https://club\.example\.org(/password/\S+)", mailoutbox[0].body)
    client.post(client.get(path).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert sign_in("ana", PASSWORD) == 302
    assert "has been used" in Client().get(path).text


def test_a_name_of_60000_accents_is_refused_without_being_normalised(db, monkeypatch):
    lengths, real = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or real(form, text)
    )
    assert sign_in("a" + "\u0301\u0316" * 30_000, PASSWORD) == 200
    assert max(lengths) < 3_000
