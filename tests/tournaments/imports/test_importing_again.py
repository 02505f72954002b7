"""A file that was edited, copied, or given matches that the site already has."""

import pytest

from tests.tournaments.club import RECORDS
from tests.tournaments.imports import doors
from tests.tournaments.imports.doors import counts
from tournaments.imports import batches, importing
from tournaments.imports.batches import Destination
from tournaments.models import Match, Tournament
from tournaments.questions import Unanswered

LIGA = """date,round,home,away,home score,away score
2026-03-14,1,Ana,Ben,100,50
2026-03-21,2,Ben,Cleo,100,90
"""
UNDATED = "home,away,score\nAna,Ben,2-1\nBen,Cleo,2-0\nCleo,Dev,2-1\n"


@pytest.fixture
def store(league):
    return lambda text, name="Liga.csv", **flags: doors.store(league, text, name, **flags)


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


def test_where_both_changed_the_site_stands_and_is_listed_until_it_is_overwritten(store, api):
    store(LIGA)
    correct(api, scores=[100, 9])
    edited = LIGA.replace(",90", ",95")
    for _again in range(2):
        (changes,) = store(edited).changes
        assert (len(changes.conflicts), last(api)["scores"]) == (1, [100, 9])
    assert counts(store(edited, overwrite=True)) == (0, 1, 0, 1)
    assert (store(edited).changes[0].conflicts, last(api)["scores"]) == ([], [100, 95])


def test_a_match_that_the_site_corrected_is_removed_only_by_overwriting(store, api):
    store(LIGA)
    correct(api, scores=[100, 9])
    shorter = LIGA.rsplit("2026", 1)[0]
    assert counts(store(shorter, replace=True)) == (0, 0, 0, 1)
    assert counts(store(shorter, replace=True, overwrite=True)) == (0, 0, 1, 1)


def test_an_old_export_undoes_no_correction(store, api):
    store(LIGA)
    text = api.client.get("/api/v1/leagues/club/exports/results.csv").content.decode("utf-8-sig")
    correct(api, scores=[100, 9])
    assert (counts(store(text, "all.csv")), last(api)["scores"]) == ((0, 0, 0, 2), [100, 9])


def test_every_date_may_be_corrected_but_later_ones_are_asked_about(store):
    store(LIGA)
    assert counts(store(LIGA.replace("-03-", "-02-"))) == (0, 2, 0, 0)
    with pytest.raises(Unanswered):
        store(LIGA.replace("-03-", "-05-"))


def test_a_corrected_name_is_asked_about_and_leaves_no_player_behind(store, api):
    store(LIGA.replace("Cleo", "Cloe"))
    correct(api, scores=[100, 9])
    with pytest.raises(Unanswered):
        store(LIGA)
    assert counts(store(LIGA, answer="same")) == (0, 1, 0, 1)
    assert (last(api)["sides"], last(api)["scores"]) == ([["Ben"], ["Cleo"]], [100, 9])
    assert api.get("/leagues/club/players")["count"] == 3


def test_a_copy_is_known_by_its_scores_from_before_a_correction_and_by_its_byes(store, api):
    text = LIGA.replace("2026-03-21", "2026-03-14,1,Cleo,BYE,100,0\n2026-03-21")
    store(text)
    correct(api, scores=[100, 9])
    assert (counts(store(text, "Liga (1).csv")), Tournament.objects.count()) == ((0, 0, 0, 3), 1)


@pytest.mark.parametrize(("day", "added"), [("03-27", 1), ("03-28", 0), ("03-30", 0), ("04-04", 1)])
def test_a_logged_match_may_be_dated_a_few_days_after_its_row(store, api, day, added):
    store(LIGA)
    log(api, f"2026-{day}")
    report = store(LIGA + "2026-03-28,3,Cleo,Ana,7,100\n")
    assert counts(report) == (added, 0, 0, 2)


@pytest.mark.slow
def test_one_logged_match_stands_for_one_of_two_equal_rows_at_every_import(store, api):
    log(api, "2026-03-28")
    text = LIGA + "2026-03-28,3,Ana,Cleo,100,7\n" * 2
    assert counts(store(text)) == (3, 0, 0, 0)
    assert counts(store(text)) == (0, 0, 0, 3)


@pytest.mark.parametrize(("answer", "added"), [("add", 2), ("skip", 1)])
def test_other_scores_on_the_same_day_are_asked_about(store, api, answer, added):
    log(api, "2026-03-14", ["Ben", "Ana"], [55, 100])
    with pytest.raises(Unanswered):
        store(LIGA)
    assert counts(store(LIGA, answer=answer)) == (added, 0, 0, 0)


def test_without_dates_one_equal_score_is_chance_and_most_of_them_may_be_a_copy(store):
    store(UNDATED)
    other = store("home,away,score\nAna,Ben,2-1\nAna,Dev,2-0\nAna,Cleo,2-0\n", "Week 2.csv")
    assert (counts(other), other.warnings) == ((3, 0, 0, 0), [])
    assert counts(store(UNDATED, "Liga (1).csv")) == (0, 0, 0, 3)
    with pytest.raises(Unanswered):
        store(UNDATED.replace("Cleo,2-0", "Cleo,0-2"), "Liga (2).csv")


def test_next_weeks_undated_scores_do_not_replace_last_weeks_unasked(store):
    store(UNDATED)
    with pytest.raises(Unanswered):
        store(UNDATED.replace("2-1", "0-2"))
    assert counts(store(UNDATED.replace("2-1", "0-2"), answer="same")) == (0, 2, 0, 1)


def test_a_renamed_tournament_is_still_found(store, api):
    store(LIGA)
    api.send("PATCH", f"/tournaments/{Tournament.objects.get().pk}", {"name": "Spring"})
    store(LIGA.split("\n")[0] + "\n2026-03-28,3,Ana,Cleo,100,7")
    assert Tournament.objects.get(name="Spring").matches.count() == 3


def test_a_copy_of_a_file_of_records_is_found(league):
    data = (RECORDS / "block-match.dom").read_bytes()
    for name in ("night.dom", "copy.dom"):
        batch = batches.from_record_file(data, name, Destination())
        importing.store(league, batch)
    assert Match.objects.count() == 1


def test_the_next_rounds_rows_are_new_even_with_an_equal_score(store):
    store("round,home,away,score\n1,Ana,Ben,2-1\n1,Cleo,Dev,2-0\n")
    assert counts(store("round,home,away,score\n2,Ana,Ben,2-1\n2,Cleo,Dev,1-2\n")) == (2, 0, 0, 0)


@pytest.mark.parametrize(
    ("first", "second", "added"),
    [
        (
            "date,home,away,score\n2026-03-01,Ana,Ben,200-150\n2026-03-01,Cleo,Dev,200-10\n",
            "date,home,away,score\n2026-03-01,Ana,Ben,120-200\n",
            1,
        ),
        (UNDATED, "home,away,score\nAna,Ben,2-1\nAna,Dev,1-2\n", 2),
    ],
)
def test_a_possible_rematch_in_a_file_of_new_rows_is_asked_about(store, first, second, added):
    store(first)
    with pytest.raises(Unanswered) as asked:
        store(second)
    assert "and the site has Ana – Ben, 2" in asked.value.questions[0].text
    assert counts(store(second, answer="new")) == (added, 0, 0, 0)
    assert counts(store(second)) == (0, 0, 0, added)


def test_an_absent_match_that_is_ticked_by_itself_is_removed(store, api):
    store(LIGA)
    correct(api, scores=[100, 9])
    shorter = LIGA.rsplit("2026", 1)[0]
    assert counts(store(shorter, overwrite_matches=[last(api)["id"]])) == (0, 0, 1, 1)


def test_another_score_for_one_match_is_asked_about_under_any_name(store):
    store(LIGA + "2026-03-28,3,Ana,Cleo,100,7\n")
    with pytest.raises(Unanswered):
        store("date,home,away,score\n2026-03-14,Ana,Ben,60-100\n", "one.csv")
