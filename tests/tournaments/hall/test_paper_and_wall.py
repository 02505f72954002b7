"""What the hall prints and projects, and the tables at which a bracket is played."""

import re

import pytest
from django.urls import reverse

from tests.tournaments.club import names
from tests.tournaments.pages import press
from tournaments.hall.table_codes import table_codes
from tournaments.models import Tournament


def texts(pattern, page):
    found = re.findall(pattern, page.text, re.S)
    return [" ".join(re.sub(r"<[^>]*>", " ", each).split()) for each in found]


@pytest.mark.parametrize("format", ["single-elimination", "double-elimination"])
@pytest.mark.parametrize("size", [5, 12])
def test_a_bracket_is_played_at_the_first_tables_whose_cards_were_printed(api, format, size):
    pk = api.create(names(size), format=format)["id"]
    printed = len(table_codes(Tournament.objects.get()))
    api.next_round(pk)
    api.play_out(pk)
    played = api.matches(pk, "finished")
    for number in {match["round"] for match in played}:
        tables = [match["table"] for match in played if match["round"] == number]
        assert tables == list(range(1, len(tables) + 1))
        assert len(tables) <= printed


def test_byes_get_no_cards_and_keep_their_place_in_the_drawing(api, client):
    pk = api.start(names(12), format="single-elimination")
    assert len(table_codes(Tournament.objects.get())) == 6
    ((_stage, columns),) = client.get(f"/tournaments/{pk}/").context["brackets"]
    assert [match.status for match in columns[0].matches] == ["bye", "ready"] * 4


def test_a_score_sheet_has_a_row_for_every_hand_and_one_for_a_tie(api, client):
    pk = api.start(names(4), format="rotating", game="mexican-train")
    rows = texts(r'<th scope="row">(.*?)</th>', client.get(f"/tournaments/{pk}/print/sheets/"))
    assert rows == [*map(str, range(1, 14)), "+", "Total", "Signed"]


def test_a_score_sheet_has_every_game_of_a_best_of_three(api, client):
    page = client.get(f"/tournaments/{api.start(best_of=3)}/print/sheets/")
    assert texts("<caption>(.*?)</caption>", page) == ["Game 1", "Game 2", "Game 3"]
    assert "Games won" in page.text


@pytest.mark.parametrize(
    ("wins", "lines"),
    [("highest", ["1 Ana 120 +85", "2 Ben 35 −85"]), ("lowest", ["1 Ben 35 +85", "2 Ana 120 −85"])],
)
def test_the_wall_shows_the_figures_that_it_ranks_by(api, client, wins, lines):
    pk = api.start(game="other", rules={"wins": wins}, order=["for", "difference"])
    (match,) = api.matches(pk)
    api.put(match, scores=[120 if side == ["Ana"] else 35 for side in match["sides"]])
    page = client.get(f"/tournaments/{pk}/wall/")
    assert texts("<h2>(.*?)</h2>", page) == ["Standings"]
    assert texts("<li[ >].*?</li>", page) == ["Points scored Difference", *lines]
    assert ("lowest score wins" in page.text) == (wins == "lowest")


def test_a_match_and_its_paper_sheet_say_alike_how_it_ends(api, visit):
    pk = api.start(game="other", rules={"wins": "lowest", "target": 100})
    organiser = visit("organiser")
    for path in (f"/matches/{api.matches(pk)[0]['id']}/", reverse("print-sheets", args=[pk])):
        assert " · lowest score wins · to 100" in organiser.get(path).text


def test_the_wall_numbers_its_pages_so_that_they_are_not_taken_for_tables(api, client):
    pk = api.start(names(30), format="swiss")
    api.put(api.matches(pk)[0], scores=[100, 0])
    headings = texts("<h2>(.*?)</h2>", client.get(f"/tournaments/{pk}/wall/"))
    assert headings == ["Where do I sit?", *(f"Standings page {n} of 2" for n in (1, 2))]


def test_the_wall_and_the_phones_say_that_the_clock_is_paused(api, visit, client):
    pk = api.start()
    card = table_codes(Tournament.objects.get())[0].get_absolute_url()
    desk = visit("scorer").get(f"/tournaments/{pk}/desk/")
    for button in ("Start the clock", "Pause", "Resume"):
        desk = press(desk, button)
        for path in (f"/tournaments/{pk}/wall/", card):
            assert ("Paused" in client.get(path).text) == (button == "Pause")
