import re

import pytest

from tests.tournaments.pages import asked, form_with, press
from tournaments.hall import arrivals, table_codes
from tournaments.models import Player, Tournament


def entrants():
    return [str(each) for each in Tournament.objects.last().entrants.filter(has_withdrawn=False)]


@pytest.fixture
def sign_up(api, visit):
    api.create([], game="partners")
    arrivals.set_sign_up(Tournament.objects.get(), is_open=True)
    link = f"/join/{Tournament.objects.get().sign_up_code}/"
    return lambda name, **more: press(visit("nobody").get(link), "Sign me up", name=name, **more)


@pytest.fixture
def add(visit):
    def send(lines):
        page = visit("organiser").get(f"/tournaments/{Tournament.objects.last().pk}/organise/")
        return press(page, "Add", entrants=lines)

    return send


def test_a_second_person_of_one_name_signs_up_as_someone_else(sign_up):
    sign_up("José García")
    page = sign_up("José García", club="Sur")
    shown = ["José García (#1)", "José García (Sur)"]
    assert f"{shown[1]} is signed up" in press(page, "Someone else").text
    assert entrants() == shown
    assert (Player.objects.first().club, Player.objects.first().number) == ("", "")


def test_signing_up_again_as_oneself_is_one_entry(sign_up):
    sign_up("Ana", number="17")
    assert "Ana is signed up" in press(sign_up("ANA"), "earlier, as Ana").text
    assert "Ana is signed up" in sign_up("Ana", number="17").text
    assert entrants() == ["Ana"]


def test_going_back_from_a_question_changes_nothing_and_keeps_the_form(sign_up):
    sign_up("Ana")
    page = sign_up("Ana", club="Sur")
    Tournament.objects.get().entrants.all().delete()
    Player.objects.all().delete()  # So that nothing is left to ask about.
    assert form_with(press(page, "Go back"), "Sign me up").fields["club"] == "Sur"
    assert not Player.objects.exists()


def test_a_partner_with_a_namesake_is_chosen(api, sign_up):
    api.create([{"name": "Pedro", "club": club} for club in ("Norte", "Sur")])
    page = press(sign_up("Ana", partner="Pedro"), "before, as Pedro, Sur")
    assert "Ana + Pedro (Sur) is signed up" in page.text


def test_someone_who_signed_up_alone_adds_a_partner(sign_up):
    sign_up("Ana")
    press(press(sign_up("Ana", partner="Ben"), "earlier, as Ana"), "Enter the pair")
    assert entrants() == ["Ana + Ben"]
    assert (
        "Ana + Ben is already signed up" in press(sign_up("Cleo", partner="Ben"), "My partner").text
    )


@pytest.mark.slow
@pytest.mark.parametrize("mark", ["+", "/", " y ", " & ", " and ", " - "])
def test_two_names_in_one_line_are_asked_about(api, add, mark):
    api.create([], game="partners")
    page = add(f"Pepe{mark}Luis\nRosa{mark}Eva\nLos Peña")
    assert len(asked(page)) == 1
    press(page, "Two players")
    press(add(f"Ortega{mark}Gasset"), "One name")
    assert entrants() == ["Pepe + Luis", "Rosa + Eva", "Los Peña", f"Ortega{mark}Gasset"]


def test_a_new_tournaments_list_has_all_its_questions_on_one_page(api, visit):
    api.create(
        [{"name": "Pedro", "club": "Norte"}, {"name": "Pedro", "club": "Sur"}, "Inés", "Ben"]
    )
    page = visit("organiser").get("/leagues/club/tournaments/new/")
    page = press(page, "Create", name="Next", game="block", entrants="Pedro\nInes\nBen\nEva\neva")
    pedro, ines, eva = page.context["questions"]
    press(page, "Continue", **{pedro.field_name: "1", ines.field_name: "0", eva.field_name: "new"})
    assert entrants() == ["Pedro (Sur)", "Inés", "Ben", "Eva (#1)", "eva (#2)"]


def test_the_api_asks_nothing(api):
    api.create(["Inés", "Ben"])
    api.create(["Ines", "Pepe+Luis"], game="partners")
    assert entrants() == ["Ines", "Pepe+Luis"]


def test_another_spelling_of_someone_who_withdrew_is_offered_as_them(api, add):
    api.withdraw(api.start(["Inés", "Ben", "Cleo"]), "Inés")
    press(add("Ines"), "Inés")
    assert entrants() == ["Inés", "Ben", "Cleo"]


@pytest.mark.parametrize(("format", "matches"), [("round-robin", 6), ("swiss", 2)])
def test_renaming_merges_with_a_namesake_who_has_played_nothing(api, visit, format, matches):
    pk = api.start(["Inés", "Ben", "Cleo", "Dev"], format=format)
    api.withdraw(pk, "Inés")
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Ines"]})
    page = visit("organiser").get(f"/leagues/club/players/{Player.objects.last().pk}/edit/")
    press(press(page, "Save", name="Inés"), "Merge with Inés")
    assert entrants() == ["Ben", "Cleo", "Dev", "Inés"]
    assert (Player.objects.count(), len(api.matches(pk))) == (4, matches)


def test_a_withdrawn_entrant_who_has_played_is_not_merged(api):
    pk = api.start(["Inés", "Ben", "Cleo", "Dev"], format="swiss")
    api.play_out(pk)
    api.withdraw(pk, "Inés")
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Ines"]})
    api.send("POST", "/leagues/club/merges", {"keep": "Inés", "drop": "Ines"}, 409)


def test_a_tag_goes_when_the_namesake_is_renamed(api, visit):
    api.create([{"name": "Pedro", "club": club} for club in ("Norte", "Sur")])
    page = visit("organiser").get(f"/leagues/club/players/{Player.objects.last().pk}/edit/")
    press(page, "Save", name="Pablo")
    assert entrants() == ["Pedro", "Pablo"]


@pytest.mark.slow
def test_namesakes_differ_on_every_page_of_the_hall_and_not_in_the_api(api, visit):
    pk = api.start([{"name": "Pedro Gil", "club": club} for club in ("Norte", "Sur")])
    (match,), card = api.matches(pk), table_codes.table_codes(Tournament.objects.get())[0]
    assert match["sides"] == [["Pedro Gil"], ["Pedro Gil"]]
    pages = [
        "",
        "desk/",
        "wall/",
        "seats/",
        "hall/",
        "organise/",
        "print/seating/",
        "print/sheets/",
    ]
    paths = [card.get_absolute_url(), f"/matches/{match['id']}/", "/leagues/club/"]
    for has_result in (False, True):
        for path in [*paths, *(f"/tournaments/{pk}/{page}" for page in pages)]:
            text = visit("organiser").get(path).text
            shown = set(re.findall(r"Pedro Gil[ (,]*(\w*)", text))
            assert shown == {"Norte", "Sur"} or not (shown or has_result), path
        api.put(match, scores=[100, 20])


def test_logging_one_match_twice_is_asked_about(api, visit):
    pk = api.create([], format="ladder")["id"]

    def log():
        page = visit("scorer").get(f"/tournaments/{pk}/log/")
        return press(page, "Save the result", sides="Ana\nBen", scores="104 61")

    log()
    page = log()
    assert len(api.matches(pk)) == 1
    press(page, "Log another match")
    assert len(api.matches(pk)) == 2
