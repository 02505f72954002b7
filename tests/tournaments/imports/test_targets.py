"""Which tournament a file goes into."""

import pytest

from doublesix import standings
from tests.tournaments.club import names
from tests.tournaments.imports.doors import counts, store
from tests.tournaments.teams import pubs
from tournaments.errors import Conflict
from tournaments.events.planning import delete_tournament
from tournaments.models import Tournament
from tournaments.questions import Unanswered

CUP = "date,home,away,score\n2025-05-01,Ana,Ben,100-50\n2025-05-08,Ben,Cleo,100-90\n"
NEXT_YEAR = CUP.replace("2025", "2026").replace("-50", "-40")
CARD = [1, 1, 2]


def tournaments():
    found = Tournament.objects.order_by("pk")
    return [(each.name, str(each.season or ""), each.matches.count()) for each in found]


@pytest.mark.parametrize("first", ["2025", ""])
def test_next_years_file_of_the_same_name_is_next_years_tournament(league, first):
    store(league, CUP, "cup.csv", season=first)
    store(league, NEXT_YEAR, "cup.csv", season="2026")
    assert counts(store(league, CUP + "2025-05-15,Ana,Cleo,100-0", "cup.csv")) == (1, 0, 0, 2)
    store(league, "date,home,away,score\n2026-05-15,Dev,Cleo,100-0", "cup.csv")
    assert tournaments() == [("cup", first, 3), ("cup", "2026", 3)]


def test_without_a_season_next_years_file_is_a_question(league):
    store(league, CUP, "cup.csv")
    with pytest.raises(Unanswered):
        store(league, NEXT_YEAR, "cup.csv")
    store(league, NEXT_YEAR, "cup.csv", answer="new")
    assert counts(store(league, NEXT_YEAR, "cup.csv")) == (0, 0, 0, 2)
    assert tournaments() == [("cup", "", 2), ("cup", "", 2)]


def test_the_same_file_with_a_season_joins_that_season(league):
    store(league, CUP, "cup.csv")
    store(league, CUP, "cup.csv", season="2025")
    assert tournaments() == [("cup", "2025", 2)]


def test_a_copy_of_a_fixture_list_doubles_none_under_any_name(league):
    text = CUP + "2027-05-15,Ana,Cleo,\n"
    store(league, text, "cup.csv")
    assert counts(store(league, text, "copy.csv")) == (0, 0, 0, 3)
    assert counts(store(league, text, "copy.csv", tournament="Other")) == (0, 0, 0, 0)
    assert tournaments() == [("cup", "", 3)]


def test_a_column_of_divisions_makes_a_tournament_of_each(league):
    text = "division,date,home,away,score\n1,2025-05-01,Ana,Ben,5-4\n2,2025-05-01,Cleo,Dev,6-3\n"
    store(league, text)
    store(league, "division,date,home,away,score\n2,2025-05-08,Dev,Cleo,9-0\n", "week 2.csv")
    assert counts(store(league, text)) == (0, 0, 0, 2)
    assert tournaments() == [("Division 1", "", 1), ("Division 2", "", 2)]


@pytest.fixture
def divisions(api):
    tiers = {"Premier": ("Lion", "Swan", "Bell"), "First": ("Oak", "Ash")}
    return [
        api.start(list(map(pubs.team, teams)), name=name, card=CARD, division=tier, season="2027")
        for tier, (name, teams) in enumerate(tiers.items(), 1)
    ]


def test_a_sheet_of_results_fills_the_divisions_that_have_its_teams(league, api, divisions):
    text = "division,home,away,score\nA,Lion,Swan,2-1\nA,Bell,Swan,0-3\nB,Ash,Oak,2-1\n"
    assert counts(store(league, text)) == (0, 3, 0, 0)
    assert counts(store(league, text)) == (0, 0, 0, 3)
    won = [{row["name"]: row["won"] for row in api.table(pk)} for pk in divisions]
    assert won == [{"Lion": 1, "Swan": 1, "Bell": 0}, {"Ash": 1, "Oak": 0}]
    assert [api.status(pk) for pk in divisions] == ["running", "finished"]


def test_a_few_of_a_divisions_teams_may_be_a_cup_tie(league, divisions):
    with pytest.raises(Unanswered):
        store(league, "home,away,score\nLion,Swan,2-1\n")


def test_a_division_takes_no_match_that_it_did_not_pair(league, divisions):
    with pytest.raises(Conflict, match=r"Row 3.* no such fixture"):
        store(league, "home,away,score\nOak,Ash,2-1\nOak,Ash,2-1\n", tournament="First")


def exported(api, pk):
    return api.client.get(f"/api/v1/tournaments/{pk}/exports/results.csv").content


@pytest.mark.parametrize(
    "plan",
    [
        {"format": "single-elimination"},
        {"format": "single-elimination", "third_place": True},
        {"format": "double-elimination"},
        {"groups": 2, "qualifiers": 1},
    ],
)
def test_an_exported_knockout_keeps_its_ranking(league, api, tmp_path, plan):
    pk = api.start(names(6), **plan)
    api.play_out(pk)
    ranks = sorted((row["rank"], row["name"]) for row in api.table(pk))
    data = exported(api, pk)
    delete_tournament(Tournament.objects.get())
    for expected in ("added", "unchanged"):
        (changes,) = store(league, data.decode("utf-8-sig")).changes
        assert changes.counts[expected] == sum(changes.counts.values())
    again = changes.tournament.pk
    assert sorted((row["rank"], row["name"]) for row in api.table(again)) == ranks
    for each in (data, exported(api, again)):
        (tmp_path / "cup.csv").write_bytes(each)
        assert (
            sorted((row["rank"], row["name"]) for row in standings(tmp_path / "cup.csv")) == ranks
        )


def test_a_corrected_final_changes_an_imported_knockouts_champion(league, api):
    pk = api.start(names(5), format="single-elimination")
    api.play_out(pk)
    data = exported(api, pk)
    delete_tournament(Tournament.objects.get())
    pk = store(league, data.decode("utf-8-sig")).changes[0].tournament.pk
    first, second = (row["name"] for row in api.table(pk)[:2])
    final = api.matches(pk)[-1]
    api.put(final, scores=final["scores"][::-1], revision=1, reason="Misread")
    assert [row["name"] for row in api.table(pk)[:2]] == [second, first]


@pytest.fixture
def premier(api):
    return api.start(
        ["Lion", "Swan", "Crown", "Plough"], name="Premier", division=1, starts="2026-11-03"
    )


def first_round(api, pk, day):
    rows = [f"{day},{m['sides'][0][0]},{m['sides'][1][0]},2-1" for m in api.matches(pk)[:2]]
    return "\n".join(["date,home,away,score", *rows])


def test_a_divisions_teams_at_another_time_are_not_its_fixtures_unasked(league, api, premier):
    with pytest.raises(Unanswered):
        store(league, first_round(api, premier, "2026-07-01"), "Summer cup.csv")
    store(league, first_round(api, premier, "2019-11-03"), "2019.csv")
    assert (api.matches(premier, "finished"), Tournament.objects.count()) == ([], 2)


def test_a_fixture_that_was_played_a_day_late_is_no_conflict(league, api, premier):
    for expected in ((0, 2, 0, 0), (0, 0, 0, 2)):
        report = store(league, first_round(api, premier, "2026-11-04"))
        assert (counts(report), report.changes[0].conflicts) == (expected, [])
    match = api.matches(premier)[0]
    assert (match["date"], match["played_on"]) == ("2026-11-03", "2026-11-04")


def test_a_late_fixture_keeps_its_due_date_at_another_venue(league, api, premier):
    headings, *rows = first_round(api, premier, "2026-11-04").splitlines()
    store(league, "\n".join([f"{headings},venue", *(f"{row},The Hall" for row in rows)]))
    match = api.matches(premier)[0]
    assert (match["date"], match["played_on"]) == ("2026-11-03", "2026-11-04")
    assert match["venue"] == "The Hall"


@pytest.mark.parametrize("first", ["2025", ""])
def test_low_scores_that_are_equal_by_chance_stay_in_their_own_season(league, first):
    text = "home,away,score\nAna,Ben,2-1\nCleo,Dev,2-0\nAna,Cleo,2-1\n"
    store(league, text, "cup.csv", season=first)
    store(league, text.replace("2-0", "0-2"), "cup.csv", season="2026", answer="new")
    assert tournaments() == [("cup", first, 3), ("cup", "2026", 3)]
