import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from analytics.files import ResultsFileError, read_results
from tests.tournaments.imports import doors
from tests.tournaments.pages import press
from tests.tournaments.teams import pubs
from tests.tournaments.worker import work
from tournaments.errors import Conflict, Invalid
from tournaments.models import Tournament
from tournaments.questions import Unanswered

HEADINGS = "Date,Home,Away,Score,Venue"
LIST = ["07/09/2027,Lion,Swan,,Red Lion", "14/09/2027,Swan,Bell,,", "21/09/2027,Bell,Lion,,"]
PLAYED = "07/09/2027,Lion,Swan,2-1,Red Lion"
CARD = [1, 1, 2]


@pytest.fixture
def store(league):
    def run(lines, headings=HEADINGS, **flags):
        text = "\n".join([headings, *lines])
        return doors.counts(doors.store(league, text, "list.csv", tournament="Cup", **flags))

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
    with pytest.raises(ResultsFileError, match="headings are not known"):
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
    assert store(changed) == (0, 2, 0, 0)
    assert store(changed, replace=True) == (0, 0, 1, 2)
    assert (api.again(first)["scores"], api.again(second)["date"]) == ([2, 1], "2027-09-28")
    assert store([PLAYED, "29/09/2027,Swan,Bell,0-3,"]) == (0, 1, 0, 1)
    assert (len(api.matches(only())), api.status(only())) == (2, "finished")


def test_another_list_of_the_same_name_does_not_replace_it(store):
    store(LIST)
    assert store(["14/09/2027,Oak,Ash,,"]) == (1, 0, 0, 0)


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


def test_a_rearranged_fixture_stays_until_the_file_overwrites_it(store, api):
    store(LIST)
    match = api.matches(only())[1]
    api.send("PATCH", f"/matches/{match['id']}", {"date": "2027-10-05", "venue": "Hall"})
    assert store(LIST) == (0, 0, 0, 3)
    moved = [LIST[0], "15/09/2027,Swan,Bell,,", LIST[2]]
    assert store(moved) == (0, 0, 0, 3)
    assert api.again(match)["date"] == "2027-10-05"
    assert store(moved, overwrite=True) == (0, 1, 0, 2)
    assert (api.again(match)["date"], api.again(match)["venue"]) == ("2027-09-15", "Hall")


def test_a_score_beside_the_old_date_is_played_on_the_rearranged_one(store, api):
    store(LIST)
    match = api.matches(only())[0]
    api.send("PATCH", f"/matches/{match['id']}", {"date": "2027-10-05"})
    store([PLAYED, *LIST[1:]])
    assert (api.again(match)["played_on"], api.again(match)["scores"]) == ("2027-10-05", [2, 1])


def test_a_card_keeps_its_legs_against_another_score_and_another_date(store, api):
    store(LIST)
    api.send("PATCH", f"/tournaments/{only()}", {"card": CARD})
    match = pubs.play(api, only(), CARD, "Lion", 2, "Swan")
    assert store(["07/09/2027,Lion,Swan,0-3,Red Lion", *LIST[1:]], replace=True) == (0, 0, 0, 3)
    assert store(LIST[1:], replace=True) == (0, 0, 0, 2)
    assert api.again(match) == match
    store(["09/09/2027,Lion,Swan,2-1,Red Lion", *LIST[1:]], overwrite=True)
    assert (api.again(match)["played_on"], api.again(match)["legs"]) == (
        "2027-09-09",
        match["legs"],
    )


def test_a_blank_date_and_a_skipped_row_remove_nothing(store, api):
    store([PLAYED, *LIST[1:], "28/09/2027,Oak,Ash,3-0,"])
    before = api.matches(only())
    lines = [PLAYED, ",Swan,Bell,,", LIST[2], "28/09/2027,Oak,Ash,3-x,"]
    assert store(lines, replace=True, skip_bad_rows=True) == (0, 0, 0, 3)
    assert api.matches(only()) == before


def test_a_schedule_its_results_and_the_schedule_again(league, api):
    schedule = (
        "week,date,time,home,away\n1,2027-01-19,20:00,Otter,Heron\n"
        "2,2027-01-26,20:00,Stoat,Otter\n3,2027-02-02,20:00,Heron,Stoat\n"
    )
    results = "week,home,away,home_score,away_score\n1,Otter,Heron,5,4\n2,Stoat,Otter,2,7\n"
    doors.store(league, schedule, "schedule.csv")
    assert doors.counts(doors.store(league, results, "results.csv")) == (0, 2, 0, 0)
    assert doors.counts(doors.store(league, schedule, "schedule.csv", replace=True)) == (0, 0, 0, 3)
    assert [(m["date"], m["time"], m["scores"]) for m in api.matches(only())] == [
        ("2027-01-19", "20:00:00", [5, 4]),
        ("2027-01-26", "20:00:00", [2, 7]),
        ("2027-02-02", "20:00:00", None),
    ]
    calendar = api.client.get(f"/tournaments/{only()}/calendar.ics").content
    assert b"DTSTART:20270202T200000Z" in calendar


def test_a_played_row_keeps_its_venue(store, api):
    store([PLAYED, "14/09/2027,Swan,Bell,2-1,"])
    assert api.matches(only())[0]["venue"] == "Red Lion"


def test_the_second_half_of_a_season_is_not_taken_for_the_first_unasked(store):
    store(LIST)
    later = [line.replace("/09/", "/11/") for line in LIST]
    with pytest.raises(Unanswered):
        store(later)
    assert store(later, answer="new") == (3, 0, 0, 0)


def test_home_and_away_can_be_swapped(store, api):
    store(LIST)
    assert store([LIST[0], "14/09/2027,Bell,Swan,,", LIST[2]]) == (0, 1, 0, 2)
    assert api.matches(only())[1]["sides"] == [["Bell"], ["Swan"]]
