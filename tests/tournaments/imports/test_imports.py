import pytest

from tests.tournaments.club import RECORDS
from tests.tournaments.imports import doors
from tournaments.imports import batches, importing
from tournaments.imports.batches import Destination
from tournaments.models import Match, Tournament

NIGHT = ["2024-01-05,Ana,Ben,100,50", "2024-01-05,Ana,Ben,100,50", "2024-01-12,Ben,Cleo,100,90"]


@pytest.fixture
def store(league):
    def run(lines, **flags):
        text = "\n".join(["date,home,away,home score,away score", *lines])
        return doors.counts(doors.store(league, text, game="block", **flags))

    return run


def scores(api):
    return [match["scores"] for match in api.matches(Tournament.objects.get().pk)]


def test_two_equal_matches_stay_two_and_the_same_file_adds_nothing(store, api):
    assert store(NIGHT) == (3, 0, 0, 0)
    assert store(NIGHT[::-1]) == (0, 0, 0, 3)
    assert scores(api) == [[100, 50], [100, 50], [100, 90]]


def test_the_hall_shows_only_the_start_of_a_huge_round(store, client, monkeypatch):
    monkeypatch.setattr("tournaments.hall.seating.MOST_LADDER_TABLES", 2)
    store(NIGHT[:1] * 3)
    shown = client.get(f"/tournaments/{Tournament.objects.get().pk}/print/seating/").context
    assert (len(shown["tables"]), len(shown["places"])) == (2, 4)


def test_ten_more_rows_add_ten(store):
    store(NIGHT)
    assert store(NIGHT + NIGHT[:1] * 10) == (10, 0, 0, 3)


def test_a_corrected_score_corrects_its_match(store, api):
    store(NIGHT)
    assert store([NIGHT[0], "2024-01-05,ANA,Ben,100,60", NIGHT[2]]) == (0, 1, 0, 2)
    assert scores(api) == [[100, 50], [100, 60], [100, 90]]


def test_a_row_that_left_is_void_until_it_comes_back(store, api):
    store(NIGHT)
    assert store(NIGHT[:2]) == (0, 0, 0, 2)
    assert store(NIGHT[:2], replace=True) == (0, 0, 1, 2)
    assert Match.objects.last().status == "void"
    assert store(NIGHT[:2]) == (0, 0, 0, 2)
    assert store(NIGHT) == (0, 1, 0, 2)
    assert scores(api)[-1] == [100, 90]


def test_the_same_file_does_not_undo_a_correction_made_on_the_site(store, api):
    store(NIGHT)
    api.put({"id": Match.objects.last().pk}, scores=[100, 9], revision=1, reason="Misread")
    store(NIGHT)
    assert scores(api)[-1] == [100, 9]


@pytest.mark.parametrize("old", [[], NIGHT[2:]])
def test_a_file_of_this_weeks_rows_adds_them_and_voids_nothing(store, api, old):
    store(NIGHT)
    assert store([*old, "2024-01-19,Ana,Ben,100,70"]) == (1, 0, 0, len(old))
    assert scores(api) == [[100, 50], [100, 50], [100, 90], [100, 70]]
    assert [match.round for match in Match.objects.order_by("pk")] == [1, 1, 2, 3]


def test_a_row_with_its_sides_turned_is_the_same_match(store, api):
    store(NIGHT)
    assert store([*NIGHT[:2], "2024-01-12,Cleo,Ben,90,100"]) == (0, 0, 0, 3)
    assert store([*NIGHT[:2], "2024-01-12,Cleo,Ben,100,90"]) == (0, 1, 0, 2)
    assert scores(api)[-1] == [90, 100]


def test_records_keep_their_own_games(league):
    text = "\n".join((RECORDS / f"{name}-match.dom").read_text() for name in ("partners", "bergen"))
    importing.store(league, batches.from_record_file(text.encode(), "all.dom", Destination()))
    stored = [(match.game, match.side_names) for match in Match.objects.order_by("pk")]
    assert stored == [("partners", ["Ana + Cleo", "Ben + Dev"]), ("bergen", ["Ana", "Ben"])]
