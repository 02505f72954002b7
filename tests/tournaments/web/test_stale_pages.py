"""A page that was opened before a change stores only what was changed on it."""

from typing import NamedTuple

import pytest
from django.test import Client

from tests.tournaments.pages import asked, form_with, forms, press
from tournaments.accounts import users
from tournaments.backups import second_folder
from tournaments.models import League, Match, Player, Role, Tournament

LONG = "x" * 101
LEAGUE = "/leagues/club"


class Tabs(NamedTuple):
    """`first` is saved in one tab, and then `second` in the other. `[]` unticks a box."""

    path: str
    first: dict
    second: dict
    wrong: dict
    button: str = "Save"


CASES = {
    "league": Tabs(
        f"{LEAGUE}/settings/",
        {"is_public": [], "win": "5", "categories": "Women: f", "place_points": "9 6"},
        {"description": "On Tuesdays", "full_bye": "on"},
        {"name": LONG},
    ),
    "tournament": Tabs(
        "/tournaments/{open}/settings/",
        {"name": "Final", "game": "draw", "held_on": "2027-03-01", "rounds": "2", "season": "S"},
        {"target": "150", "win": "4"},
        {"loss": "9"},
    ),
    "division to start": Tabs(
        "/tournaments/{planned}/settings/",
        {"starts": "2097-09-10", "leg_points": "2", "time": "19:30"},
        {"every_days": "14", "walkover": "1–0"},
        {"name": LONG},
    ),
    "division": Tabs(
        "/tournaments/{pubs}/settings/",
        {"breaks": "2097-09-03", "time": "19:30"},
        {"name": "Premier"},
        {"win": "many"},
    ),
    "team": Tabs(
        "/tournaments/{pubs}/teams/{Lion}/edit/",
        {"name": "Red Lion"},
        {"venue": "The Oak"},
        {"venue": LONG},
    ),
    "player": Tabs(
        f"{LEAGUE}/players/{{Ana}}/edit/",
        {"name": "Anna", "sex": "f", "born": "1980"},
        {"club": "Sur"},
        {"number": LONG},
    ),
    "fixture": Tabs(
        "/matches/{fixture}/rearrange/",
        {"date": "2097-09-05", "time": "20:00"},
        {"venue": "The Ash"},
        {"venue": LONG},
        "Rearrange",
    ),
    "weights": Tabs(
        f"{LEAGUE}/weights/",
        {"weight-{pubs}": "2"},
        {"weight-{open}": "0.5"},
        {"weight-{open}": "101"},
    ),
    "account": Tabs("/account/", {"email": "me@example.org"}, {}, {"email": "me@"}),
    "hall": Tabs(
        "/tournaments/{open}/hall/",
        {"other": "http://10.0.0.5:8000"},
        {},
        {"other": "the hall"},
        "Use this address",
    ),
}


@pytest.fixture
def ids(api):
    teams = {"card": [1], "starts": "2097-09-03"}
    pubs = api.start(["Lion", "Swan"], **teams)
    return {
        "pubs": pubs,
        "fixture": api.matches(pubs)[0]["id"],
        "planned": api.create(["Oak", "Ash"], **teams)["id"],
        "open": api.create(["Ana", "Ben", "Cleo", "Dev"], format="swiss")["id"],
        **dict(Player.objects.values_list("name", "pk")),
    }


@pytest.mark.parametrize("is_refused_first", [False, True])
@pytest.mark.parametrize("name", CASES)
def test_a_stale_page_stores_its_own_changes_and_no_more(
    ids, visit, settings, name, is_refused_first
):
    case, browser = CASES[name], visit("owner")
    settings.SENDS_EMAIL = name == "account"
    first, second, wrong = (
        {key.format(**ids): value for key, value in typed.items()}
        for typed in (case.first, case.second, case.wrong)
    )

    def opened():
        return form_with(browser.get(case.path.format(**ids)), case.button)

    stale = opened()
    if is_refused_first:
        page = stale.send(case.button, **second | wrong)
        assert not page.redirect_chain
        second, mended = {}, {key: (stale.fields | second)[key] for key in wrong}
        stale = form_with(page, case.button)
        stale.fields |= mended
    assert opened().send(case.button, False, **first).status_code == 302
    assert stale.send(case.button, False, **second).status_code == 302
    wanted = first | {key.format(**ids): value for key, value in case.second.items()}
    now = opened().fields
    assert {key: now.get(key, []) for key in wanted} == wanted


def test_a_refused_page_shows_what_was_saved_since(visit):
    browser, path = visit("owner"), f"{LEAGUE}/settings/"
    stale = browser.get(path)
    press(browser.get(path), "Save", is_public=[])
    refused = press(stale, "Save", name=LONG)
    assert "is_public" not in form_with(refused, "Save").fields
    press(refused, "Save", name="Club", is_public="on")
    assert League.objects.get(slug="club").is_public


def test_what_is_saved_while_a_question_waits_is_kept(ids, visit):
    browser, path = visit("owner"), f"/tournaments/{ids['pubs']}/settings/"
    question = press(browser.get(path), "Save", breaks="2097-09-04")
    assert asked(question)
    press(browser.get(path), "Save", name="Premier")
    press(question, next(iter(form_with(question, "Go back").buttons)))
    tournament = Tournament.objects.get(pk=ids["pubs"])
    assert (tournament.name, tournament.breaks) == ("Premier", ["2097-09-04"])


def test_a_post_without_initial_values_stores_all_that_it_says(ids, visit):
    browser, path = visit("owner"), f"/matches/{ids['fixture']}/rearrange/"
    refused = browser.post(path, {"date": "2097-09-05", "venue": LONG})
    press(refused, "Rearrange", venue="")
    assert str(Match.objects.get(pk=ids["fixture"]).date) == "2097-09-05"
    browser.post(path, {"venue": "The Ash"})
    assert Match.objects.get(pk=ids["fixture"]).date is None


def test_a_stale_page_gives_no_role_back(visit, person, league):
    league.memberships.all().delete()
    member, browser = person("organiser"), visit("owner")
    page = browser.get(f"{LEAGUE}/members/")
    action = f"/{league.memberships.get(user=member).pk}/"
    (stale,) = (form for form in forms(page) if action in form.action and "role" in form.fields)
    stale.send("Save", role=str(Role.PLAYER.value))
    stale.send("Save", once="another")
    assert league.memberships.get(user=member).role == Role.PLAYER


def test_a_stale_page_keeps_the_language_of_published_pages(visit, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    stale = visit("owner").get(f"{LEAGUE}/publish/")
    League.objects.update(language="es")
    assert press(stale, "Make a zip").redirect_chain
    assert League.objects.get(slug="club").language == "es"


def test_a_stale_page_keeps_the_second_folder(league, settings, tmp_path):
    settings.DATA_FOLDER, drive = tmp_path / "data", tmp_path / "drive"
    for each in (settings.DATA_FOLDER, drive):
        each.mkdir(exist_ok=True)
    browser = Client()
    browser.force_login(users.ensure_owner())
    stale = browser.get("/owner/backups/")
    press(browser.get("/owner/backups/"), "Save", folder=drive)
    assert press(stale, "Save").redirect_chain
    assert second_folder.path() == drive
