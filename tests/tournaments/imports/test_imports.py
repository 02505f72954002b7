import pytest

from analytics.files import read_results
from tests.tournaments.club import RECORDS
from tournaments.errors import Conflict, Invalid
from tournaments.imports import batches, importing
from tournaments.imports.batches import Destination
from tournaments.models import Match, Player, Tournament

NIGHT = ["2024-01-05,Ana,Ben,100,50", "2024-01-05,Ana,Ben,100,50", "2024-01-12,Ben,Cleo,100,90"]


@pytest.fixture
def store(league):
    def run(lines, step=importing.store, game="block", **options):
        text = "\n".join(["date,home,away,home score,away score", *lines])
        found = read_results(text.encode(), "night.csv")
        batch = batches.from_results(found, "night.csv", Destination(game=game))
        return tuple(step(league, batch, **options).counts.values())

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
    assert store(NIGHT[:2]) == (0, 0, 1, 2)
    assert Match.objects.last().status == "void"
    assert store(NIGHT[:2]) == (0, 0, 0, 2)
    assert store(NIGHT) == (0, 1, 0, 2)
    assert scores(api)[-1] == [100, 90]


def test_the_same_file_does_not_undo_a_correction_made_on_the_site(store, api):
    store(NIGHT)
    api.put({"id": Match.objects.last().pk}, scores=[100, 9], revision=1, reason="Misread")
    store(NIGHT)
    assert scores(api)[-1] == [100, 9]


def test_a_preview_stores_nothing(store):
    assert store(NIGHT, importing.preview) == (3, 0, 0, 0)
    assert not Tournament.objects.exists()
    assert not Player.objects.exists()


def test_another_file_of_the_same_name_needs_consent(store):
    store(NIGHT)
    with pytest.raises(Conflict, match="already holds 3 other matches"):
        store(["2025-01-01,Dev,Eva,100,0"])
    assert store(["2025-01-01,Dev,Eva,100,0"], replace=True) == (1, 0, 3, 0)


def test_a_name_that_could_be_two_players_refuses_the_whole_file(store, api):
    api.create([{"name": "Cleo", "number": 1}, {"name": "Cleo", "number": 2}])
    with pytest.raises(Invalid, match="Row 4: “Cleo” could be"):
        store(NIGHT)
    assert not Match.objects.exists()


def test_records_keep_their_own_games(league):
    text = "\n".join((RECORDS / f"{name}-match.dom").read_text() for name in ("partners", "bergen"))
    importing.store(league, batches.from_record_file(text.encode(), "all.dom", Destination()))
    stored = [(match.game, match.side_names) for match in Match.objects.order_by("pk")]
    assert stored == [("partners", ["Ana + Cleo", "Ben + Dev"]), ("bergen", ["Ana", "Ben"])]
