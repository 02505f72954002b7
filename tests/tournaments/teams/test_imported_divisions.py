import pytest

from tests.tournaments.imports.doors import counts, store
from tests.tournaments.pages import press
from tests.tournaments.teams.pubs import fixture, team
from tournaments.models import Match, Team, Tournament

HEADINGS = "Date,Home,Away,Home score,Away score\n"
RESULTS = (
    f"{HEADINGS}2026-09-14,Lion,Swan,2,1\n2026-09-21,Swan,Bull,3,0\n2026-09-28,Lion,Bull,2,1\n"
)
DIVISION = {"season": "2026", "division": 1, "game": "fives-and-threes", "card": [1, 1, 2]}


def imported(league, text=RESULTS, **flags):
    store(league, text, **flags)
    return Tournament.objects.latest("pk").pk


def order(api, pk):
    return [row["name"] for row in api.table(pk)]


@pytest.mark.parametrize("text", [RESULTS, f"{RESULTS}2026-10-05,Swan,Lion,,\n"])
@pytest.mark.parametrize("door", ["page", "api"])
def test_an_imported_tournament_becomes_a_division_of_its_game(api, league, visit, text, door):
    pk = imported(league, text)
    if door == "api":
        api.send("PATCH", f"/tournaments/{pk}", DIVISION)
    else:
        page = visit("organiser").get(f"/tournaments/{pk}/settings/")
        press(page, "Save", legs="1, 1, 2", **DIVISION)
    made = Tournament.objects.get()
    assert (made.division, made.format, len(made.card_spec.legs)) == (1, "round-robin", 3)
    assert {made.game, *Match.objects.values_list("game", flat=True)} == {"fives-and-threes"}
    assert Team.objects.filter(season__name="2026").count() == 3
    assert order(api, pk) == ["Lion", "Swan", "Bull"]
    assert counts(store(league, text))[:3] == (0, 0, 0)
    assert counts(store(league, f"{text}2026-10-12,Bull,Lion,3,0\n"))[:3] == (1, 0, 0)


def test_an_imported_division_without_a_card_goes_on_to_the_next_season(api, league):
    api.send("PATCH", f"/tournaments/{imported(league)}", {"season": "2026", "division": 1})
    api.send("POST", "/leagues/club/seasons", {"name": "2027"})
    assert Tournament.objects.get(season__name="2027").entrants.count() == 3


def test_saving_the_settings_as_they_are_changes_nothing(league, visit):
    pk = imported(league, lowest_wins=True)
    before = (
        list(Match.objects.values()),
        list(Tournament.objects.values("format", "rules", "card")),
    )
    assert press(visit("organiser").get(f"/tournaments/{pk}/settings/"), "Save").redirect_chain
    after = list(Match.objects.values()), list(Tournament.objects.values("format", "rules", "card"))
    assert after == before


def test_a_game_that_turns_the_results_round_is_asked_about(api, league):
    pk = imported(league, lowest_wins=True)
    assert order(api, pk) == ["Bull", "Swan", "Lion"]
    refused = api.send("PATCH", f"/tournaments/{pk}", {"game": "block"}, 409)
    assert "the other way round: 3" in refused["detail"]
    api.confirming.send("PATCH", f"/tournaments/{pk}", {"game": "block"})
    assert order(api, pk) == ["Lion", "Swan", "Bull"]


def test_a_tournament_that_the_site_paired_keeps_its_game(api):
    api.send("PATCH", f"/tournaments/{api.start()}", {"game": "draw"}, 409)


def test_a_struck_out_teams_row_is_a_conflict_only_if_it_differs(api, league):
    pk = api.start([team("Lion"), team("Swan"), team("Bull")], card=[1, 1, 2], starts="2026-09-14")
    match = fixture(api, pk, "Lion", "Swan")
    api.put(match, scores=[2, 1], played_at=f"{match['date']}T12:00:00Z")
    api.send("POST", f"/tournaments/{pk}/withdrawals", {"name": "Swan", "strike_out": True})
    row = f"{HEADINGS}{match['date']},{match['sides'][0][0]},{match['sides'][1][0]},"
    for scores, conflicts in (("2,1", 0), ("3,0", 1)):
        report = store(league, f"{row}{scores}\n", tournament="Cup")
        assert sum(len(each.conflicts) for each in report.changes) == conflicts
        assert api.again(match)["status"] == "void"


def test_a_file_that_dates_a_postponed_fixture_ends_its_postponement(league):
    rows = f"{RESULTS}2026-10-05,Swan,Lion,,\n"
    imported(league, rows)
    due = Match.objects.filter(status="ready")
    due.update(date=None, is_postponed=True)
    store(league, rows.replace("10-05", "10-19"), overwrite=True)
    assert [(str(each.date), each.is_postponed) for each in due] == [("2026-10-19", False)]


def test_it_is_asked_whether_it_takes_the_card_of_the_other_divisions(api, league):
    top = imported(league)
    api.send("PATCH", f"/tournaments/{top}", DIVISION | {"points": [3, 1, 0]})
    text = f"{HEADINGS}2026-09-15,Globe,Star,2,1\n"
    store(league, text, "second.csv")
    path, change = f"/tournaments/{top + 1}", {"season": "2026", "division": 2}
    assert "has no card" in str(api.send("PATCH", path, change, status=409))
    api.send("PATCH", f"{path}?confirm=true", change)
    assert Tournament.objects.get(pk=top + 1).card == Tournament.objects.get(pk=top).card
    assert [row["points"] for row in api.table(top + 1)] == [3, 0]
