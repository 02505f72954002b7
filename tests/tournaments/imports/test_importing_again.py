"""A file that was edited, copied, or given matches that the site already has."""

import pytest

from analytics.files import read_results
from tests.tournaments.club import RECORDS
from tournaments.errors import Conflict
from tournaments.imports import batches, importing
from tournaments.imports.batches import Destination
from tournaments.models import Match, Tournament

LIGA = """date,round,home,away,home score,away score
2026-03-14,1,Ana,Ben,100,50
2026-03-21,2,Ben,Cleo,100,90
"""
UNDATED = "home,away,score\nAna,Ben,2-1\nBen,Cleo,2-0\nCleo,Dev,2-1\n"


@pytest.fixture
def store(league):
    def run(text, name="Liga.csv", game="", **options):
        found = read_results(text.encode(), name)
        batch = batches.from_results(found, name, Destination(game=game))
        previewed = importing.preview(league, batch, **options)
        report = importing.store(league, batch, **options)
        assert (previewed.counts, previewed.warnings) == (report.counts, report.warnings)
        return report

    return run


def counts(report):
    return tuple(report.counts.values())


def last(api):
    return api.again({"id": Match.objects.last().pk})


def correct(api, **result):
    api.put(last(api), revision=last(api)["revision"], reason="Misread", **result)


def log(api, day, sides=("Ana", "Cleo"), scores=(100, 7)):
    pk = api.create([], format="ladder", name="Ladder")["id"]
    match = {"sides": sides, "scores": scores, "played_at": f"{day}T20:00:00Z"}
    api.send("POST", f"/tournaments/{pk}/matches", match)


def test_an_edited_round_moves_its_match_to_a_free_table(store, api):
    store(LIGA)
    correct(api, scores=[100, 9])
    edited = LIGA.replace(",2,", ",1,")
    assert counts(store(edited)) == (0, 1, 0, 1)
    assert (last(api)["round"], last(api)["table"], last(api)["scores"]) == (1, 2, [100, 9])
    assert counts(store(edited)) == (0, 0, 0, 2)


def test_equal_matches_of_two_rounds_may_change_places_in_the_file(store):
    head, rows = "round,home,away,score\n", ["1,Ana,Ben,2-1\n", "2,Ana,Ben,2-1\n"]
    store(head + "".join(rows))
    assert counts(store(head + "".join(reversed(rows)))) == (0, 0, 0, 2)


def test_another_game_is_a_change_and_no_game_is_none(store):
    store(LIGA, game="block")
    assert counts(store(LIGA, game="draw")) == (0, 2, 0, 0)
    assert counts(store(LIGA)) == (0, 0, 0, 2)
    assert set(Match.objects.values_list("game", flat=True)) == {"draw"}


def test_an_edited_export_changes_the_game_and_target_and_keeps_the_hands(store, api):
    pk = api.create([], format="ladder")["id"]
    api.send("POST", f"/tournaments/{pk}/matches", {"sides": ["Ana", "Ben"], "hands": [[120, 0]]})
    text = api.client.get("/api/v1/leagues/club/exports/results.csv").content.decode("utf-8-sig")
    assert counts(store(text.replace("block", "draw").replace(",100,", ",110,"))) == (0, 1, 0, 0)
    match = Match.objects.detailed().get()
    assert (match.game, match.rules["target"], match.result.hands) == ("draw", 110, [[120, 0]])


@pytest.mark.parametrize(
    ("correction", "scores"), [({"scores": [100, 9]}, [100, 9]), ({"void": True}, None)]
)
def test_a_corrected_date_keeps_a_correction_made_on_the_site(store, api, correction, scores):
    store(LIGA)
    correct(api, **correction)
    edited = LIGA.replace("03-21", "03-22")
    assert counts(store(edited)) == (0, 1, 0, 1)
    assert counts(store(edited)) == (0, 0, 0, 2)
    assert (last(api)["played_on"], last(api)["scores"]) == ("2026-03-22", scores)
    assert Match.objects.count() == 2


def test_a_corrected_score_keeps_a_date_that_was_corrected_on_the_site(store, api):
    store(LIGA)
    correct(api, scores=[100, 90], played_at="2026-03-22T20:00:00Z")
    edited = LIGA.replace(",90", ",95")
    assert (store(edited).warnings, counts(store(edited))) == ([], (0, 0, 0, 2))
    assert (last(api)["played_on"], last(api)["scores"]) == ("2026-03-22", [100, 95])


@pytest.mark.parametrize("edit", [(",90", ",95"), ("Cleo", "Dev")])
def test_replacing_a_score_that_was_corrected_on_the_site_gets_a_warning(store, api, edit):
    store(LIGA)
    correct(api, scores=[100, 9])
    (warning,) = store(LIGA.replace(*edit)).warnings
    assert warning == "This file replaces 1 score that was corrected on the site."


def test_every_date_may_be_corrected_but_one_equal_score_does_not_make_the_same_file(store):
    store(LIGA)
    assert counts(store(LIGA.replace("2026", "2025"))) == (0, 2, 0, 0)
    with pytest.raises(Conflict, match="already holds 2 other matches"):
        store(LIGA.replace(",90", ",95"))


def test_a_copy_is_known_by_its_scores_from_before_a_correction_and_by_its_byes(store, api):
    text = LIGA.replace("2026-03-21", "2026-03-14,1,Cleo,BYE,100,0\n2026-03-21")
    store(text)
    correct(api, scores=[100, 9])
    report = store(text, "Liga (1).csv", skip_repeats=True)
    assert (counts(report), report.overlap.earlier.name) == ((0, 0, 0, 0), "Liga")


@pytest.mark.parametrize(("day", "added"), [("03-27", 1), ("03-28", 0), ("03-30", 0), ("04-04", 1)])
def test_a_logged_match_may_be_dated_a_few_days_after_its_row(store, api, day, added):
    store(LIGA)
    log(api, f"2026-{day}")
    report = store(LIGA + "2026-03-28,3,Cleo,Ana,7,100\n", skip_repeats=True)
    assert (counts(report), report.overlap.earlier) == ((added, 0, 0, 2), None)


@pytest.mark.slow
def test_one_logged_match_stands_for_one_of_two_equal_rows_at_every_import(store, api):
    log(api, "2026-03-28")
    text = LIGA + "2026-03-28,3,Ana,Cleo,100,7\n" * 2
    assert counts(store(text, skip_repeats=True)) == (3, 0, 0, 0)
    assert counts(store(text, skip_repeats=True)) == (0, 0, 0, 3)


def test_other_scores_on_the_same_day_are_added_with_a_warning(store, api):
    log(api, "2026-03-14", ["Ben", "Ana"], [55, 100])
    report = store(LIGA, skip_repeats=True)
    assert counts(report) == (2, 0, 0, 0)
    assert report.warnings == [
        "Row 2 is added as another match, but “Ladder” has the same players on the same day, "
        "with the score 100–55."
    ]


def test_without_dates_one_equal_score_is_chance_and_most_of_them_are_a_copy(store):
    store(UNDATED)
    other = store("home,away,score\nAna,Ben,2-1\nAna,Dev,2-0\n", "Week 2.csv", skip_repeats=True)
    assert (counts(other), other.warnings) == ((2, 0, 0, 0), [])
    copy = store(UNDATED.replace("Cleo,2-0", "Cleo,0-2"), "Liga (1).csv", skip_repeats=True)
    assert (counts(copy), copy.overlap.earlier.name) == ((1, 0, 0, 0), "Liga")


def test_a_renamed_tournament_is_still_found(store, api):
    store(LIGA)
    api.send("PATCH", f"/tournaments/{Tournament.objects.get().pk}", {"name": "Spring"})
    assert store(LIGA, skip_repeats=True).overlap.earlier.name == "Spring"


def test_a_copy_of_a_file_of_records_is_found(league):
    data = (RECORDS / "block-match.dom").read_bytes()
    for name in ("night.dom", "copy.dom"):
        batch = batches.from_record_file(data, name, Destination())
        importing.store(league, batch, skip_repeats=True)
    assert Match.objects.count() == 1
