import re
from datetime import date

import pytest
from django import forms

from tests.tournaments.pages import asked, press
from tests.tournaments.teams.pubs import team
from tournaments import limits
from tournaments.models import Player, Team, Tournament
from tournaments.web.date_fields import BreaksField

LIST = "Premier\nTeam\tPhone\tPub\tCaptain\nLion\t07700 900123\tInn\tAna\nSwan\t\tMill\tBen"


@pytest.fixture
def check(visit):
    def send(teams=LIST, **typed):
        page = visit("organiser").get("/leagues/club/divisions/new/")
        return press(page, "Check the list", teams=teams, **typed)

    return send


def stored():
    teams = Team.objects.order_by("pk")
    return [(str(each), each.venue, [player.name for player in each.squad]) for each in teams]


def test_the_list_is_shown_before_anything_is_made(check):
    page = check(time="20:30")
    assert "<h3>Premier</h3>" in page.text
    assert '<th scope="row">Lion</th><td>Inn</td><td>Ana</td>' in page.text
    assert not Player.objects.exists()
    press(page, "Create the divisions")
    assert stored() == [("Lion", "Inn", ["Ana"]), ("Swan", "Mill", ["Ben"])]
    made = Tournament.objects.get()
    assert (made.name, made.division, str(made.time)) == ("Premier", 1, "20:30:00")


@pytest.mark.parametrize(
    ("change", "last"),
    [
        ({"column_2": "players"}, ("Swan", "", ["Mill", "Ben"])),
        ({"teams": f"{LIST}\nBull"}, ("Bull", "", [])),
    ],
)
def test_a_change_is_shown_before_it_is_made(check, change, last):
    page = press(check(), "Create the divisions", **change)
    assert not Tournament.objects.exists()
    press(page, "Create the divisions")
    assert stored()[-1] == last


def test_choices_of_columns_do_not_outlive_their_list(check):
    page = press(check(), "Use these columns", column_1="players", column_2="")
    page = press(page, "Use these columns", teams="Oak; Wood; Eva\nAsh")
    press(page, "Create the divisions")
    assert stored()[0] == ("Oak", "Wood", ["Eva"])


def test_players_and_teams_of_an_earlier_season_are_found_again(check):
    for season in ("One", "Two"):
        press(check(season=season), "Create the divisions")
    assert Player.objects.count() == 4
    assert stored()[:2] == stored()[2:]


def test_a_team_is_not_taken_as_a_player(check):
    page = press(check("Lion;; Swan\nSwan"), "Create the divisions")
    assert "“Swan” is a team, not a player" in page.text
    assert not Player.objects.exists()


@pytest.mark.parametrize("other", ["The Red Lion", "Red Lion Inn", "Red Loin", "Red-Lion"])
@pytest.mark.parametrize("answer", ["One venue", "Two venues"])
def test_venues_that_look_alike_are_asked_about(check, other, answer):
    page = press(check(f"A; Red Lion\nB; {other}\nC; White Lion"), "Create the divisions")
    assert asked(page) == [f"Are “Red Lion” and “{other}” one venue?"]
    press(page, answer)
    second = "Red Lion" if answer == "One venue" else other
    assert [venue for _name, venue, _squad in stored()] == ["Red Lion", second, "White Lion"]


def test_a_late_or_moving_team_is_asked_about_its_venue_too(api, visit):
    pk = api.create([team("Lion"), team("Swan")], card=[1], season="2027")["id"]
    browser = visit("organiser")
    page = press(browser.get(f"/tournaments/{pk}/organise/"), "Add", entrants="Cubs; The Lion")
    press(page, "One venue")
    edit = f"/tournaments/{pk}/teams/{Player.objects.get(name='Swan').pk}/edit/"
    assert not asked(press(browser.get(edit), "Save", venue="The Swan"))
    press(press(browser.get(edit), "Save", venue="The Lion"), "One venue")
    assert [venue for _name, venue, _squad in stored()] == ["Lion"] * 3


def test_late_teams_with_headings_are_shown_first(api, visit):
    pk = api.create([team("Oak"), team("Ash")], card=[1])["id"]
    page = press(visit("organiser").get(f"/tournaments/{pk}/organise/"), "Add", entrants=LIST)
    assert asked(page)[0].endswith("“Lion; Inn; Ana” “Swan; Mill; Ben”")
    press(page, "Add")
    assert stored()[2:] == [("Lion", "Inn", ["Ana"]), ("Swan", "Mill", ["Ben"])]


def test_a_list_past_the_limit_is_refused_before_it_is_shown(check):
    page = check("\n\n".join(f"A{n}\nB{n}" for n in range(limits.DIVISIONS + 1)))
    assert "That would be 51 divisions, and a season takes at most 50." in page.text
    assert "Create the divisions" not in page.text


@pytest.mark.parametrize(
    "typed",
    [
        "30/12/2027 to 01/01/2028",
        "30/12/2027-1/1/28",
        "2027-12-30 – 2028-01-01",
        "30.12.2027 al 01.01.2028",
        "2027-12-31; 30/12/2027\n2028-01-01",
    ],
)
def test_a_break_may_be_a_range(typed):
    days = [date(2027, 12, 30), date(2027, 12, 31), date(2028, 1, 1)]
    assert BreaksField().clean(typed) == days
    assert BreaksField().clean(BreaksField().prepare_value(list(map(str, days)))) == days


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("12/24/2027", "“12/24/2027” is not a date"),
        ("02/01/2028 to 20/12/2027", "ends before it begins"),
        ("01/01/2027 to 01/01/9999", "at most 366"),
        ("01/01/2027 to", "“to” is not a date"),
    ],
)
def test_a_wrong_break_is_named(typed, said):
    with pytest.raises(forms.ValidationError, match=said):
        BreaksField().clean(typed)


def test_a_break_without_a_match_night_is_asked_about(check):
    page = check(starts="02/09/2027", breaks="24/12/2027, 28/12/2027 to 02/01/2028")
    page = press(page, "Create the divisions")
    (question,) = asked(page)
    assert "24" in question
    assert "2028" not in question
    press(page, "Keep these dates")
    assert len(Tournament.objects.get().breaks) == 7


def test_a_name_that_a_team_has_twice_is_pointed_out(check):
    rows = ["Oak\tDave Hill\t07700 900111", "Oak\tDave Hill\t07700 900222", "Elm\tBo Ray\t"]
    page = check("\n".join(["Team\tPlayer\tPhone", *rows, rows[2]]))
    assert re.findall(r"Line (\d): .* already has", page.text) == ["3"]
