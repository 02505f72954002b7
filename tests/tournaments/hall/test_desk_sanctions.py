"""Sanctions on pages: the desk, a match's page, and the marks in tables and in the hall."""

import pytest

from tests.tournaments.club import names
from tests.tournaments.pages import asked, press
from tournaments.errors import Invalid
from tournaments.hall.desk_sanctions import TypedSanction, read
from tournaments.models import Match, Result, Sanction
from tournaments.web.sharing import table_reader


@pytest.fixture
def pk(api):
    return api.start(names(8), format="rotating", game="partners", rules={"target": 200})


@pytest.fixture
def match(pk):
    return Match.objects.detailed().get(tournament=pk, round=1, table=1)


@pytest.fixture
def seated(match):
    return [seat.player for side in match.sides for seat in side]


@pytest.fixture
def enter(pk, match, visit):
    def post(sanctions, *scores, key="first", **more):
        form = {"round": 1, "table": 1, "seating": match.seating, "sanctions": sanctions}
        form |= {f"score_{side}": score for side, score in enumerate(scores)}
        return visit("scorer").post(f"/tournaments/{pk}/desk/scores/", form | {"key": key} | more)

    return post


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2 40", [TypedSanction(2, points=40)]),
        (" 2  80 Signals, twice ", [TypedSanction(2, points=80, reason="Signals, twice")]),
        ("1 Y; 2 am;", [TypedSanction(1, card="yellow"), TypedSanction(2, card="yellow")]),
        ("1 r, 2 n", [TypedSanction(1, card="red"), TypedSanction(2, card="black")]),
        ("3 ab;4 au", [TypedSanction(3, is_absence=True), TypedSanction(4, is_absence=True)]),
    ],
)
def test_codes(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize("text", ["40", "2 a", "2 0", "2 -40", "2 x", "2 40 3 40", "2 ²"])
def test_a_code_that_is_not_clear_is_refused(text):
    with pytest.raises(Invalid, match=text):
        read(text)


def test_a_sanction_goes_in_with_the_score(api, pk, enter, seated):
    page = enter("2 80", 234, 170)
    assert f"{seated[1]}: 80 points off → Yellow card" in page.text
    rows = {row["name"]: (row["won"], row["for"]) for row in api.table(pk)}
    assert [rows[each.name] for each in seated] == [(1, 234), (0, 154), (0, 170), (0, 170)]


def test_an_absence_needs_no_score_and_a_later_score_needs_no_reason(
    api, pk, enter, seated, client
):
    enter("3 ab")
    rows = {row["name"]: (row["won"], row["for"]) for row in api.table(pk)}
    assert [rows[each.name] for each in seated] == [(1, 200), (1, 200), (0, 0), (1, 200)]
    assert "Forfeit" not in client.get(f"/tournaments/{pk}/").text
    assert "Stored at table 1" in enter("", 200, 50).text


def test_a_late_copy_neither_repeats_a_sanction_nor_brings_it_back(enter, match, visit):
    enter("2 40", 200, 50)
    assert "already stored" in enter("2 40", 200, 50).text
    assert Sanction.objects.count() == 1
    press(visit("scorer").get(match.get_absolute_url()), "Lift")
    assert "already stored" in enter("2 40", 200, 50).text
    assert not Sanction.objects.exists()
    enter("2 40", key="typed again")
    assert Sanction.objects.count() == 1


def test_the_same_sanction_typed_again_or_long_ago_is_asked_about(enter):
    enter("2 40")
    page = enter("2 40", key="second")
    assert "already has that sanction" in asked(page)[0]
    press(page, "Give it anyway")
    assert "typed long ago" in asked(enter("3 40", key="third", seconds_old=90_000))[0]
    assert Sanction.objects.count() == 2


def test_an_entry_is_stored_whole_or_not_at_all(enter):
    assert "Table 1 has no seat 5" in enter("2 40; 5 y", 200, 50).text
    assert "have changed" in enter("2 40", 200, 50, seating="").text
    page = enter("2 40", 2000, 50)
    assert not Sanction.objects.exists()
    assert not Result.objects.exists()
    press(page, "Store it anyway")
    assert (Sanction.objects.count(), Result.objects.get().scores) == (1, [2000, 50])


def test_a_card_is_marked_wherever_the_hall_looks(pk, enter, seated, client, visit):
    pages = ["", "seats/", "wall/", "print/seating/", "print/sheets/"]
    assert not any("booking" in client.get(f"/tournaments/{pk}/{each}").text for each in pages)
    enter("2 y")
    for each in pages:
        assert "Yellow card" in client.get(f"/tournaments/{pk}/{each}").text, each
    assert f"{seated[1]} (Yellow card)" in visit("scorer").get(f"/tournaments/{pk}/desk/").text
    page = client.get(f"/tournaments/{pk}/?embed=1&part=table").text
    notes = {row.cells[1].text: row.cells[1].note for row in table_reader.read(page).rows}
    assert {name: note for name, note in notes.items() if note} == {seated[1].name: "Yellow card"}
    assert "booking" not in client.get("/leagues/club/").text


def test_only_members_read_the_reason(pk, enter, match, visit):
    enter("2 40 Showed a tile", 200, 50)
    for path in (f"/tournaments/{pk}/", match.get_absolute_url()):
        assert "Showed a tile" in visit("player").get(path).text
        for role in ("nobody", "outsider"):
            page = visit(role).get(path).text
            assert "40 points off" in page
            assert "Showed a tile" not in page


def test_the_page_of_a_match_gives_one_and_shows_what_it_counts(enter, match, seated, visit):
    enter("", 234, 170)
    typed = {"sanction-player": seated[1].pk, "sanction-reason": "Signals"}
    page = press(visit("scorer").get(match.get_absolute_url()), "Give the sanction", **typed)
    assert "Say how many points" in page.text
    page = press(page, "Give the sanction", **{"sanction-points": 80})
    assert [line[1:] for line in page.context["counted"]] == [
        ("won", 234, 170),
        ("lost", 154, 170),
        ("lost", 170, 234),
        ("lost", 170, 234),
    ]


def test_they_are_offered_only_where_they_apply(api, pk, visit):
    other = api.start(names(4), best_of=3)
    scorer = visit("scorer")
    assert "data-takes-sanctions" in scorer.get(f"/tournaments/{pk}/desk/").text
    assert "data-takes-sanctions" not in scorer.get(f"/tournaments/{other}/desk/").text
    assert "Give the sanction" not in scorer.get(f"/matches/{api.matches(other)[0]['id']}/").text
