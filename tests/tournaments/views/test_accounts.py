import re

from django.test import Client

from tournaments.services import accounts

PASSWORD = "a long enough phrase"


def test_a_link_signs_in_once_and_lets_a_password_be_set(organiser, client):
    link = accounts.sign_in_path(organiser)
    client.get(link)
    assert "has been used" in Client().get(link, follow=True).text
    client.post("/account/", {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert Client().login(username="organiser", password=PASSWORD)
    assert "old_password" in client.get("/account/").text


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(visit, person):
    mine = visit("player")
    (secret,) = re.findall(r"ds_[\w-]{20,}", mine.post("/account/tokens/").text)
    assert secret not in mine.get("/account/").text
    revoke = f"/account/tokens/{person('player').tokens.get().pk}/revoke/"
    visit("owner").post(revoke)
    assert accounts.user_with_token(secret) == person("player")
    mine.post(revoke)
    assert accounts.user_with_token(secret) is None


def test_an_account_named_owner_is_not_made_the_owner(db):
    impostor = accounts.ensure_user("owner")
    assert accounts.ensure_owner() != impostor
    assert accounts.ensure_owner() == accounts.ensure_owner()
