import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from analytics.files import Columns, ResultsFileError, read_results
from tests.tournaments.pages import press
from tests.tournaments.teams import pubs
from tests.tournaments.worker import work
from tournaments.errors import Conflict, Invalid
from tournaments.imports import batches, importing
from tournaments.imports.partner_marks import read_for_league
from tournaments.models import Tournament

HEADINGS = "Date,Home,Away,Score,Venue"
LIST = ["07/09/2027,Lion,Swan,,Red Lion", "14/09/2027,Swan,Bell,,", "21/09/2027,Bell,Lion,,"]
PLAYED = "07/09/2027,Lion,Swan,2-1,Red Lion"
CARD = [1, 1, 2]


@pytest.fixture
def store(league):
    def run(lines, headings=HEADINGS):
        data, to = "\n".join([headings, *lines]).encode(), batches.Destination("Cup")
        found = read_for_league(league, data, "list.csv", Columns(), to)
        report = importing.store(league, batches.from_results(found, "list.csv", to))
        return tuple(report.counts.values())

    return run


def only():
    return Tournament.objects.get().pk


def test_a_list_without_a_column_for_scores_is_uploaded(api, visit):
    text = (
        b"Winter league\nWeek,Date,Time,Home,,Away,Venue\n1,14/09/2027,20:00,Lion,v,Swan,Red Lion"
    )
    file = SimpleUploadedFile("list.csv", text)
    pk = api.client.post("/api/v1/leagues/club/imports", {"file": file}).json()["id"]
    work()
    page = visit("organiser").get(f"/leagues/club/import/{pk}/")
    assert "To play" in page.text
    press(page, "Import")
    work()
    (match,) = api.matches(only(), "ready")
    assert (match["date"], match["venue"]) == ("2027-09-14", "Red Lion")
    assert (api.status(only()), len(api.table(only()))) == ("running", 2)
    assert api.put(match, scores=[5, 4])["status"] == "finished"
    assert "/fixtures/" in visit("nobody").get(f"/tournaments/{only()}/").text


@pytest.mark.parametrize("rest", [("HG,AG", "5,4"), ("Outcome", "5-4")])
def test_results_under_unknown_headings_are_not_taken_for_fixtures(rest):
    text = "Date,Home,Away,{}\n2027-09-14,Lion,Swan,{}".format(*rest)
    with pytest.raises(ResultsFileError, match="were not found"):
        read_results(text.encode(), "list.csv", fixtures=True)


def test_unplayed_rows_leave_the_table_as_it_was(store, api):
    store(["14/09/2027,Lion,Swan,2-1,"])
    table = api.table(only())
    odd = ["soon,Lion,Oak,,", "21/09/2027,Lion,Ash,cancelled,", "21/09/2027,Lion,Bye,,"]
    due = ["21/09/2027,LION,Bell,,", "28/09/2027,Bell,LION,postponed,"]
    assert store(["14/09/2027,Lion,Swan,2-1,", *odd, *due]) == (2, 0, 0, 1)
    assert api.table(only()) == table


def test_the_file_fills_in_moves_and_drops_its_fixtures(store, api):
    assert store(LIST) == (3, 0, 0, 0)
    first, second, _third = api.matches(only())
    assert store(LIST) == (0, 0, 0, 3)
    changed = [PLAYED, "28/09/2027,Swan,Bell,,"]
    assert store(changed) == (0, 2, 1, 0)
    assert store(changed) == (0, 0, 0, 2)
    assert (api.again(first)["scores"], api.again(second)["date"]) == ([2, 1], "2027-09-28")
    assert store([PLAYED, "29/09/2027,Swan,Bell,0-3,"]) == (0, 1, 0, 1)
    assert (len(api.matches(only())), api.status(only())) == (2, "finished")


def test_another_list_of_the_same_name_does_not_replace_it(store):
    store(LIST)
    with pytest.raises(Conflict, match="3 other matches"):
        store(["14/09/2027,Oak,Ash,,"])


def test_an_imported_list_takes_a_card_which_the_file_then_keeps(store, api):
    store(LIST)
    api.send("PATCH", f"/tournaments/{only()}", {"card": CARD})
    assert Tournament.objects.get().entrants.get(player__name="Lion").venue == "Red Lion"
    match = pubs.play(api, only(), CARD, "Lion", 2, "Swan")
    assert store(LIST) == store([PLAYED, *LIST[1:]]) == (0, 0, 0, 3)
    assert api.again(match) == match
    assert len(api.table(only(), "by=player")) == 8


def test_a_round_robin_that_has_not_started_takes_a_list(store, api):
    pk = api.create([pubs.team(name) for name in ("Lion", "Swan", "Bell", "Oak")], card=CARD)["id"]
    with pytest.raises(Invalid, match="Row 2: “Loin” is not entered in Cup"):
        store(["14/09/2027,Loin,Swan,,"])
    assert store([PLAYED, *LIST[1:]]) == (3, 0, 0, 0)
    assert [match["venue"] for match in api.matches(pk, "ready")] == ["Swan", "Bell"]
    pubs.play(api, pk, CARD, "Swan", 2, "Bell")
    pubs.walk_over(api, pk, "Lion", "Bell")
    assert (api.status(pk), api.table(pk)[0]["won"], len(api.matches(pk))) == ("finished", 2, 3)


def test_a_round_robin_that_the_site_paired_takes_none(store, api):
    api.start(["Lion", "Swan", "Bell"])
    with pytest.raises(Conflict, match="paired on the site"):
        store(LIST)
