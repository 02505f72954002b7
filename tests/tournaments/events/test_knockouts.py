import pytest

from tests.tournaments.club import names
from tests.tournaments.worker import work
from tournaments.hall.submissions import submit
from tournaments.models import Match
from tournaments.results.entries import Entry

KNOCKOUT = {"format": "single-elimination"}


def first_round(api, pk, status):
    return sorted(m["sides"] for m in api.matches(pk, status) if m["round"] == 1)


def test_six_give_byes_to_the_top_two(api):
    pk = api.start(names(6), **KNOCKOUT)
    assert first_round(api, pk, "bye") == [[["P1"]], [["P2"]]]
    assert first_round(api, pk, "ready") == [[["P3"], ["P6"]], [["P4"], ["P5"]]]


def test_of_ten_only_four_play_the_first_round(api):
    pk = api.start(names(10), **KNOCKOUT)
    assert first_round(api, pk, "ready") == [[["P7"], ["P10"]], [["P8"], ["P9"]]]


def test_the_table_is_the_order_of_finishing(api):
    pk = api.start(names(7), third_place=True, **KNOCKOUT)
    api.play_out(pk)
    assert api.status(pk) == "finished"
    assert len(api.matches(pk, "finished")) == 7
    ranks = {row["name"]: row["rank"] for row in api.table(pk)}
    assert ranks == {"P1": 1, "P2": 2, "P3": 3, "P4": 4, "P5": 5, "P6": 5, "P7": 5}
    assert "No round" in api.next_round(pk, 409)["detail"]


def test_a_draw_is_refused(api):
    (final,) = api.matches(api.start(**KNOCKOUT))
    assert "cannot be drawn" in api.put(final, 422, scores=[80, 80])["detail"]


def test_a_match_cannot_be_scored_before_its_sides_are_known(api):
    (final,) = api.matches(api.start(names(3), **KNOCKOUT), "waiting")
    assert final["sides"] == [["P1"], []]
    api.put(final, 409, scores=[100, 0])


def test_when_both_forfeit_nobody_advances_and_the_bracket_ends(api):
    pk = api.start(names(4), **KNOCKOUT)
    api.confirming.put(api.matches(pk)[0], forfeit=[0, 1])
    api.play_out(pk)
    final = api.matches(pk)[-1]
    assert (final["status"], final["sides"]) == ("bye", [["P2"]])
    assert api.status(pk) == "finished"


@pytest.fixture
def played(api):
    pk = api.start(names(8), **KNOCKOUT)
    api.play_out(pk)
    return pk


def test_a_correction_that_keeps_the_winner_changes_nothing_else(api, played):
    first, *rest = api.matches(played)
    api.put(first, scores=[100, 51], revision=1, reason="Misread")
    assert api.matches(played)[1:] == rest


def test_a_correction_under_later_results_lists_them_and_waits_for_consent(api, played):
    before = api.matches(played)
    correction = {"scores": [50, 100], "revision": 1, "reason": "Swapped"}
    detail = api.put(before[0], 409, **correction)["detail"]
    assert "round 2, P1 – P4 (100–50); round 3, P1 – P2 (100–50)" in detail
    assert api.matches(played) == before

    api.put(before[0], roll_back=True, **correction)
    semi_final, other, final = api.matches(played)[4:]
    assert (semi_final["sides"], semi_final["scores"]) == ([["P8"], ["P4"]], None)
    assert other == before[5]
    assert (final["status"], final["sides"]) == ("waiting", [[], ["P2"]])
    assert api.status(played) == "running"
    api.play_out(played)
    assert api.table(played)[0]["name"] == "P2"


def test_bots_play_a_knockout_of_several_games_to_its_end(api):
    pk = api.start(bots=["tidy", "heavy", "random"], best_of=3, **KNOCKOUT)
    work()
    assert api.status(pk) == "finished"
    for match in api.matches(pk, "finished"):
        won = [game.index(max(game)) for game in match["games"]]
        assert won.count(match["winner"]) == 2
        assert won[-1] == match["winner"]


def test_a_result_that_players_have_only_sent_in_is_not_lost_unasked(api):
    pk = api.start(names(4), **KNOCKOUT)
    first, second, final = api.matches(pk)
    for match in (first, second):
        api.put(match, scores=[100, 0])
    submit(Match.objects.get(pk=final["id"]), Entry(hands=[[100, 0]], revision=0), "phone")
    assert "Sent in" in api.put(first, 409, scores=[0, 100], revision=1, reason="x")["detail"]
