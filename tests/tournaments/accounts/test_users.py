import re

from django.test import Client

from tests.tournaments.pages import press
from tournaments.accounts import throttle, users
from tournaments.models import Attempt, User

PASSWORD = "a long enough phrase"


def test_a_link_signs_in_once_and_lets_a_password_be_set(organiser, client):
    link = users.sign_in_path(organiser)
    preview = Client()
    assert "Sign in as organiser" in preview.get(link).text
    assert preview.get("/account/").status_code == 302
    client.post(link)
    assert "has been used" in Client().get(link, follow=True).text
    client.post("/account/", {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert Client().login(username="organiser", password=PASSWORD)
    assert "old_password" in client.get("/account/").text


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(visit, person):
    mine = visit("player")
    (secret,) = re.findall(r"ds_[\w-]{20,}", mine.post("/account/tokens/", follow=True).text)
    assert secret not in mine.get("/account/").text
    revoke = f"/account/tokens/{person('player').tokens.get().pk}/revoke/"
    visit("owner").post(revoke)
    assert users.user_with_token(secret) == person("player")
    mine.post(revoke)
    assert users.user_with_token(secret) is None


def test_an_account_named_owner_is_not_made_the_owner(db):
    impostor = users.ensure_user("owner")
    assert users.ensure_owner() != impostor
    assert users.ensure_owner() == users.ensure_owner()


def test_someone_asks_to_start_leagues_and_the_sites_owner_agrees(visit, client):
    newcomer = visit("outsider")
    assert "You have asked" in press(newcomer.get("/"), "Ask to start a league").text
    assert newcomer.get("/leagues/new/").status_code == 403
    client.force_login(users.ensure_owner())
    assert "1 person asks" in client.get("/").text
    press(client.get("/organisers/"), "Allow")
    assert "New league" in newcomer.get("/").text
    assert "person asks" not in client.get("/").text


def test_nobody_is_invited_to_ask_where_only_the_owner_starts_leagues(visit, settings):
    settings.WHO_STARTS_LEAGUES = "owner"
    assert "only its owner starts leagues" in visit("outsider").get("/").text


def test_the_link_for_the_owner_passes_over_one_who_has_been_switched_off(db):
    User.objects.create_superuser("first", is_active=False)
    second = User.objects.create_superuser("second")
    assert users.ensure_owner() == second


def test_a_stored_attempt_does_not_give_its_address_away_without_the_sites_key(db, settings):
    for secret in ("one site's", "another's"):
        settings.SECRET_KEY = secret
        throttle.spend(throttle.SIGN_UP, "127.0.0.1")
    assert len({attempt.key for attempt in Attempt.objects.all()}) == 2
