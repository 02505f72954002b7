"""A player's sex and year of birth: the doors that take them, and who may read them."""

import pytest
from django.forms import ValidationError
from django.urls import reverse

from tests.tournaments.club import Api
from tests.tournaments.pages import form_with, press
from tournaments.events.web.pasted_entrants import pasted_entrants
from tournaments.models import Player, Tournament

ANA = {"name": "Ana", "sex": "f", "born": 1990}


def details(name):
    return Player.objects.values_list("sex", "born").get(name=name)


def test_an_entry_fills_what_is_missing_and_overwrites_nothing(api):
    api.create([{"name": "Ana", "sex": "f"}, "Ben"])
    api.create([{"name": "Ana", "sex": "m", "born": 1990}, "Ben"])
    assert details("Ana") == ("f", 1990)


def test_only_organisers_read_them(api, person):
    api.create([ANA, "Ben"])
    ana, ben = api.get("/leagues/club/players")["items"]
    assert (ana["sex"], ana["born"]) == ("f", 1990)
    assert set(ben) == {"id", "name", "club", "number"}
    for reader in (Api(), Api(person("scorer"))):
        assert set(reader.get("/leagues/club/players")["items"][0]) == set(ben)


def test_a_change_leaves_alone_what_it_does_not_name(api):
    api.create([ANA | {"club": "Sur"}, "Ben"])
    path = f"/leagues/club/players/{Player.objects.get(name='Ana').pk}"
    changed = api.send("PATCH", path, {"born": 1991})
    assert (changed["club"], changed["sex"], changed["born"]) == ("Sur", "f", 1991)
    api.send("PATCH", path, {"sex": "", "born": "none"})
    assert details("Ana") == ("", None)


@pytest.mark.parametrize("born", [0, 90, 1899, 9999])
def test_an_impossible_year_is_refused(api, born):
    assert "“Ana” must be from 1900" in str(api.create([ANA | {"born": born}, "Ben"], status=422))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ana; Sur; 17; f; 1990", ("f", 1990)),
        ("Ana\t\t\tMujer\t1990\t555 0100", ("f", 1990)),
        ("Ana;;; M", ("m", None)),
        ("Ana;;;; 1990", ("", 1990)),
        ("Ana; Sur; 17; ana@example.org; 12", ("", None)),
    ],
)
def test_a_pasted_line(line, expected):
    ((who,),) = pasted_entrants(line)
    assert (who.name, who.sex, who.born) == ("Ana", *expected)


@pytest.mark.parametrize("line", ["Ana;;; H", "Ana;;; 1990", "Ana;;; f; 90", "Ana;;; fem; 1990"])
def test_a_doubtful_line_is_refused(line):
    with pytest.raises(ValidationError, match=line):
        pasted_entrants(line)


def test_the_players_form_sets_and_clears_them(api, visit):
    api.create([ANA, "Ben"])
    browser = visit("organiser")
    path = f"/leagues/club/players/{Player.objects.get(name='Ana').pk}/edit/"
    press(browser.get(path), "Save", club="Sur")
    assert details("Ana") == ("f", 1990)
    assert "must be from 1900" in press(browser.get(path), "Save", born="90").text
    press(browser.get(path), "Save", sex="", born="")
    assert details("Ana") == ("", None)


def test_sign_up_asks_only_where_there_are_categories(api, visit):
    Tournament.objects.filter(pk=api.create([])["id"]).update(sign_up_code="code")
    phone, path = visit("nobody"), reverse("join", args=["code"])
    assert "born" not in form_with(phone.get(path), "Sign me up").boxes
    Tournament.objects.update(categories=[{"name": "Women", "sex": "f"}])
    press(phone.get(path), "Sign me up", **ANA)
    assert details("Ana") == ("f", 1990)


def test_a_squads_players_and_a_merge_keep_them(api):
    api.create([{"name": "Lions", "players": [ANA, "Anna"]}, "Bears"])
    api.create(["Ana", "Bears"])
    assert details("Ana") == ("f", 1990)
    Player.objects.create(league=Player.objects.first().league, name="Anita", key="anita")
    kept = api.send("POST", "/leagues/club/merges", {"keep": "Anita", "drop": "Ana"})
    assert (kept["sex"], kept["born"]) == ("f", 1990)
