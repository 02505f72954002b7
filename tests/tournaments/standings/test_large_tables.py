import pytest

from tests.tournaments.club import names, refit
from tournaments.leagues import players
from tournaments.leagues.roster import PlayerRef
from tournaments.models import League, Player, StoredTable, Tournament
from tournaments.standings import counting, stored_results, tables


@pytest.fixture(autouse=True)
def all_are_large(monkeypatch):
    monkeypatch.setattr(tables, "SMALL", 3)


def scopes():
    league = League.objects.get()
    return counting.Scope(league), counting.Scope(league, None, league.tournaments.earliest("pk"))


def check(*, is_behind):
    """A page is exact unless it says that it is behind, and the API is exact whatever it takes."""
    assert StoredTable.objects.exists()
    for scope in scopes():
        for by in ("player", "side"):
            fresh = tables.recount(scope, by, stored_results.played(scope.matches)).rows
            shown = tables.for_page(scope, by)
            assert shown.is_behind == is_behind
            assert is_behind or list(shown.rows) == fresh
            if scope.tournament:
                assert list(tables.tournament_table(scope.tournament, by)) == fresh
            else:
                assert list(tables.league_table(scope.league, by)) == fresh


def play(api, rounds, **plan):
    pk = api.start(names(9), format="rotating", game="partners", rounds=6, **plan)
    for _ in range(rounds):
        api.play_out(pk)
        api.next_round(pk)
    refit()
    return pk


@pytest.mark.slow
def test_results_byes_and_corrections_show_at_once_without_a_worker(api):
    pk = play(api, 2)
    check(is_behind=False)
    api.play_out(pk)
    api.next_round(pk)
    check(is_behind=False)
    for change in ({"scores": [1, 200]}, {"forfeit": [1]}, {"void": True}, {"scores": [7, 7]}):
        match = api.matches(pk)[0]
        api.put(match, revision=match["revision"], reason="Misread", **change)
        check(is_behind=False)
    api.send("PATCH", f"/tournaments/{pk}", {"points": [3, 1, 0], "order": ["wins", "against"]})
    check(is_behind=False)


@pytest.mark.slow
def test_what_is_no_mere_result_waits_for_a_worker(api, league):
    pk = play(api, 4)
    for _ in range(2):
        api.send("DELETE", f"/tournaments/{pk}/rounds/last?roll_back=true")
    check(is_behind=True)
    refit()
    check(is_behind=False)
    api.create(["Pone", "Ben"], name="Other")
    players.merge(league, PlayerRef("Pone"), PlayerRef("P1"))
    check(is_behind=True)
    refit()
    check(is_behind=False)


def test_an_order_that_is_no_sum_is_stored_as_rows(api):
    League.objects.update(scoring={"order": ["points", "buchholz"]})
    pk = play(api, 2)
    assert "buchholz" in Tournament.objects.get().scoring["order"]
    check(is_behind=False)
    api.play_out(pk)
    check(is_behind=True)


@pytest.mark.slow
@pytest.mark.parametrize("order", [["points"], ["points", "buchholz"]])
def test_a_stored_table_has_pairs_penalties_and_labels_and_no_bots(api, order):
    League.objects.update(scoring={"order": order})
    pk = api.start([["Ana", "Ben"], ["Cleo", "Dev"]], game="partners", matches_per_pair=4)
    api.play_out(pk)
    api.start(bots=["tidy", "heavy"], matches_per_pair=4)
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "Ben", "points": 9, "reason": "x"})
    refit()
    check(is_behind=False)
    Player.objects.filter(name="Dev").update(tag="Sur")
    for scope in scopes():
        rows = tables.for_page(scope, "side").rows[:5]
        assert [(row.name, row.points) for row in rows] == [
            ("Cleo + Dev (Sur)", 0),
            ("Ana + Ben", -1),
        ]


def test_a_forfeit_is_charged_again_when_the_worst_score_changes(api):
    pk = api.start(names(5), game="mexican-train", order=["for"])
    forfeited, *played, later, last = api.matches(pk)
    api.put(forfeited, forfeit=[0])
    for match in played:
        api.put(match, scores=[200, 300])
    refit()
    api.put(later, forfeit=[1])
    check(is_behind=False)
    api.put(last, scores=[200, 450])
    check(is_behind=True)
    refit()
    check(is_behind=False)
    api.put(last, scores=[200, 250], revision=1, reason="A slip")
    check(is_behind=True)
