"""Imports a file of each layout, on the page and through the API."""

import re
from html import unescape
from pathlib import Path

import pytest

from analytics.files import write_xlsx
from analytics.files.workbooks import read_workbook
from tests.tournaments.imports.doors import confirm, send, settled
from tests.tournaments.imports.test_pages import press, upload
from tournaments.models import Match, Result

FILES = Path(__file__).parents[2] / "analytics" / "results" / "layouts"
BEST_OF = {"Owls": (2, 0), "Foxes": (1, 1), "Hares": (0, 2)}
THREE = {"Ada": (2, 0), "Bo": (1, 1), "Cy": (0, 2)}
BLOCKS = dict.fromkeys(["Gus", "Di", "Ada", "Flo"], (1, 0))
BLOCKS |= dict.fromkeys(["Bo", "Cy", "Ed", "Hal"], (0, 1))
# Each file's wins and losses, then what must be chosen in the API and on the page, if anything.
CASES = {
    "side-by-side": (BLOCKS, {}, {}),
    "side-by-side-with-gap": (BLOCKS, {}, {}),
    "no-headings": ({"Ada": (2, 1), "Bo": (1, 1), "Cy": (1, 2)}, {}, {}),
    "games-in-one-cell": (BEST_OF, {}, {}),
    "column-per-game": (BEST_OF, {}, {}),
    "winner-has-fewer-points": (BEST_OF, {"winner": "Winner"}, {"column_4": "winner"}),
    "winner-and-loser": (THREE, {}, {}),
    "column-per-player": ({"Ada": (2, 1), "Bo": (1, 1), "Cy": (0, 2), "Di": (0, 2)}, {}, {}),
    "row-per-player": ({"Ada": (1, 1), "Bo": (1, 1), "Cy": (0, 2)}, {}, {}),
    "walkover": (THREE, {}, {}),
    "colours": ({"Ada": (2, 1), "Bo": (2, 1), "Di": (2, 1), "Cy": (0, 3)}, {}, {}),
    "lowest-wins": (
        {"Ada": (2, 1), "Bo": (1, 2), "Cy": (0, 3)},
        {"lowest_wins": True},
        {"lowest_wins": "on"},
    ),
    "bad-rows": (
        {"Ada": (1, 0), "Bo": (1, 1), "Cy": (0, 1)},
        {"skip_bad_rows": True},
        {"bad_rows": "skip"},
    ),
}


def case(name):
    return (FILES / f"{name}.csv").read_text()


def table(api):
    rows = api.get("/leagues/club/standings")["items"]
    return {row["name"]: (row["won"], row["lost"]) for row in rows}


def import_through_api(api, text, name="night.csv", **choices):
    path = send(api, text, name, **choices)
    preview = settled(api, path)["preview"]
    assert preview["error"] == ""
    assert confirm(api, path)["status"] == "done"
    return preview


def menus(page):
    return {each.menu.label: each.menu.value() for each in page.context["form"].columns}


@pytest.fixture
def client(visit):
    return visit("organiser")


@pytest.mark.parametrize("name", CASES)
def test_the_api_stores_each_layout_once(api, name):
    expected, choices, _on_page = CASES[name]
    added = import_through_api(api, case(name), **choices)["counts"]["added"]
    assert table(api) == expected
    again = import_through_api(api, case(name), **choices)["counts"]
    assert again == {"added": 0, "changed": 0, "removed": 0, "unchanged": added}
    assert Result.objects.count() == added


@pytest.mark.parametrize("name", CASES)
def test_the_page_stores_each_layout(api, client, name):
    expected, _choices, on_page = CASES[name]
    url = upload(client, case(name))
    # A form's random token may hold two hyphens, which would pass for a command's flag.
    page = re.sub(r'name="once" value="[\w-]+"', "", client.get(url).text)
    assert not re.search(r"--[a-z]", page)
    if on_page:
        press(client, url, **on_page)
    assert "See the table" in press(client, url, confirm="").text
    assert table(api) == expected


@pytest.mark.parametrize("name", CASES)
def test_a_change_to_one_menu_keeps_what_the_others_show(api, client, name):
    expected, _choices, on_page = CASES[name]
    head, *rows = case(name).splitlines()
    last = "R3" if name == "no-headings" else "Week"
    url = upload(client, "\n".join([f"{head},{last}", *(f"{row},R3" for row in rows)]))
    page = press(client, url, **on_page)
    menu = page.context["form"].columns[-1].menu
    press(client, url, **{menu.name: "" if menu.value() == "round" else "round"})
    press(client, url, confirm="")
    assert table(api) == expected


def test_a_table_of_standings_is_refused_beside_its_grid(api, client):
    page = client.get(upload(client, case("cross-table")))
    assert "standings" in page.context["preview"].error
    assert list(menus(page))[:2] == ["Rk.", "Name"]
    assert "Template for Excel" in page.text
    refused = settled(api, send(api, case("cross-table")))
    assert (refused["status"], refused["preview"]["grid"]["rows"][0][1]) == ("refused", "Ada")


def test_every_bad_row_is_named(api, client):
    url = upload(client, case("bad-rows") + "Ada,Bo,<b>\n" * 30)
    page = client.get(url).text
    assert list(map(int, re.findall(r"<li>Row (\d+)", page))) == [3, *range(5, 36)]
    assert "&lt;b&gt;" in page
    preview = settled(api, send(api, case("bad-rows")))["preview"]
    assert [each["row"] for each in preview["bad_rows"]] == [3, 5]


def test_a_skipped_row_that_was_imported_is_not_offered_for_removal(api):
    text = "Home,Away,Score\nAda,Bo,8-5\nBo,Cy,8-2\n"
    import_through_api(api, text)
    preview = settled(api, send(api, text.replace("8-2", "#REF!"), skip_bad_rows=True))["preview"]
    assert (preview["counts"]["unchanged"], preview["absent"]) == (1, [])


def test_games_and_forfeits_are_previewed_and_stored(api):
    preview = import_through_api(api, case("games-in-one-cell"), "cup.csv")
    assert preview["added"][0]["notes"] == ["Games won: 2–1"]
    assert str(Result.objects.order_by("pk").first()) == "2–1 (100–95, 10–100, 100–90)"
    assert import_through_api(api, case("walkover"))["added"][1]["notes"] == ["Cy forfeits."]
    assert Result.objects.exclude(forfeits=[]).get().forfeits == [0]


@pytest.mark.parametrize("name", ["winner-has-fewer-points", "winner-and-loser"])
def test_a_named_winner_wins_where_the_lowest_score_does(api, name):
    expected, choices, _on_page = CASES[name]
    import_through_api(api, case(name), lowest_wins=True, **choices)
    assert table(api) == expected


def test_naming_the_winner_later_corrects_the_matches(api):
    import_through_api(api, case("winner-has-fewer-points"), winner="")
    import_through_api(api, case("winner-has-fewer-points"), winner="Winner")
    assert (table(api), Match.objects.count()) == (BEST_OF, 3)


def test_a_wrong_menu_stays_as_chosen_and_can_be_undone(client):
    url = upload(client, case("no-headings"))
    guessed = menus(client.get(url))
    assert list(guessed.values()) == ["date", "side1", "side2", "score1", "score2"]
    page = press(client, url, column_2="score2", column_4="side2")
    assert page.context["preview"].error
    assert "Go on without" not in page.text
    assert list(menus(page).values()) == ["date", "side1", "score2", "score1", "side2"]
    assert menus(press(client, url, automatic="")) == guessed


def test_two_columns_cannot_both_be_the_date(client):
    url = upload(client, case("no-headings"))
    page = client.post(url, {"column_0": "date", "column_1": "date"})
    assert "Only one of these columns can hold this: Column 1, Column 2." in unescape(page.text)


def test_the_menus_can_describe_a_row_for_each_player(api, client):
    url = upload(client, "Q,Who,N\nx,Ada,9\nx,Bo,5\ny,Bo,7\ny,Cy,1\nz,Ada,4\nz,Cy,2\n")
    press(client, url, column_0="match", column_1="player", column_2="score")
    press(client, url, confirm="")
    assert table(api) == THREE


def test_the_page_asks_about_each_player_who_is_named_like_a_heading(api, client):
    url = upload(client, "Ada,Max,Mao\n10,55,100\n30,100,42\n61,7,100\n")
    assert "Count as players: Max" in client.get(url).text
    assert "Do not count as players: Mao" in press(client, url, reading="0").text
    assert list(menus(press(client, url, reading="0")).values()) == ["player_score"] * 3
    press(client, url, confirm="")
    assert table(api) == {"Mao": (2, 1), "Max": (1, 2), "Ada": (0, 3)}


def test_a_fixture_list_stays_one_when_a_menu_is_changed(client):
    url = upload(client, "Date,Home,Away\n2027-09-14,Lion,Swan\n")
    (shown,) = press(client, url, column_1="side2", column_2="side1").context["preview"].added
    assert (shown.sides, shown.is_fixture) == (["Swan", "Lion"], True)


def test_an_unknown_layout_is_refused(api):
    send(api, case("colours"), status=422, layout="spiral")


@pytest.mark.parametrize(("language", "first"), [("en", "Date"), ("es", "Fecha")])
@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("row", "winners"), [(",,Ada,,Bo,,2,1", {"Ada"}), ("2026-03-01,2,A,B,C,D,90,200", {"C", "D"})]
)
def test_the_template_is_read_once_it_is_filled_in(
    api, visit, language, first, format, row, winners
):
    headers = {"Accept-Language": language}
    data = visit("nobody").get(f"/results-template.{format}", headers=headers).content
    if format == "csv":
        data += row.encode()
    else:
        (sheet,), _notes = read_workbook(data)
        data = write_xlsx(*sheet.rows, [row.split(",")])
    assert import_through_api(api, data, f"night.{format}")["headings"][0] == first
    assert {name for name, (won, _lost) in table(api).items() if won} == winners
