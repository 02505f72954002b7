import pytest

from tests.tournaments.pages import press
from tournaments.accounts import users
from tournaments.leagues import manage
from tournaments.models import League

WAYS = {"night": "tournaments/new/", "teams": "divisions/new/", "spreadsheet": "import/"}


@pytest.fixture
def owner(db, client):
    client.force_login(users.ensure_owner())
    return client


@pytest.mark.parametrize(("way", "form"), WAYS.items())
def test_each_way_names_the_league_and_lands_on_its_form(owner, way, form):
    assert f'href="/leagues/new/?for={way}"' in owner.get("/me/").text
    refused = press(owner.get(f"/leagues/new/?for={way}"), "Create", name="")
    landed = press(refused, "Create", name="Oak")
    assert landed.request["PATH_INFO"] == f"/leagues/oak/{form}"
    assert "How will you begin?" not in owner.get("/me/").text


def test_an_unknown_way_lands_on_the_league(owner):
    landed = press(owner.get("/leagues/new/?for=remove-league"), "Create", name="Oak")
    assert landed.request["PATH_INFO"] == "/leagues/oak/"


def test_a_sample_league_is_not_the_owners_own(owner):
    manage.create_league("Sample", users.ensure_owner())
    League.objects.update(is_sample=True)
    page = owner.get("/me/").text
    assert "How will you begin?" in page
    assert page.count("New league") == 1


def test_only_an_owners_opened_link_signs_in_without_a_press(db, client):
    owner, other = users.ensure_owner(), users.ensure_user("ana")
    owner.set_password("a long enough phrase")
    owner.save()
    link = users.sign_in_path(owner)
    assert "data-pressed-at-once" not in client.get(link).text
    assert "data-pressed-at-once" not in client.get(f"{users.sign_in_path(other)}?opened").text
    page = client.get(f"{link}?opened")
    assert "data-pressed-at-once" in page.text
    assert press(page, "Sign in as").request["PATH_INFO"] == "/me/"
