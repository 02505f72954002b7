import pytest

from tests.tournaments.club import names
from tests.tournaments.pages import press
from tests.tournaments.teams.pubs import fixture, play, team
from tournaments.models import Player


def strike(api, pk, name, status=201):
    body = {"name": name, "strike_out": True}
    return api.send("POST", f"/tournaments/{pk}/withdrawals", body, status)


def win(api, pk, winner, loser):
    match = fixture(api, pk, winner, loser)
    return api.put(match, scores=[100 if side == [winner] else 50 for side in match["sides"]])


def records(api, pk, query=""):
    return {row["name"]: (row["played"], row["points"]) for row in api.table(pk, query)}


@pytest.mark.parametrize("had_withdrawn", [False, True])
def test_its_matches_count_for_nobody_and_the_history_keeps_them(api, had_withdrawn):
    pk = api.start(list("ABCD"))
    played = win(api, pk, "A", "D")
    win(api, pk, "B", "A")
    if had_withdrawn:
        api.withdraw(pk, "D")
    strike(api, pk, "D")
    strike(api, pk, "D")
    assert records(api, pk) == {"B": (1, 2), "A": (1, 0), "C": (0, 0)}
    assert "D" not in [row["name"] for row in api.get("/leagues/club/standings")["items"]]
    history = api.get(f"/matches/{played['id']}/history")["items"]
    assert [each["scores"] for each in history if each["scores"]] == [played["scores"]]
    assert "D is struck out" in api.put(played, 409, scores=[1, 2])["detail"]
    api.play_out(pk)
    assert api.status(pk) == "finished"


def test_legs_leave_the_averages_even_after_the_last_fixture(api):
    pk = api.start([team(name) for name in "ABC"], card=[1], leg_points=1)
    for winner, loser in ("AB", "AC", "CB"):
        play(api, pk, [1], winner, 1, loser)
    strike(api, pk, "C")
    assert records(api, pk) == {"A": (1, 3), "B": (1, 0)}
    averages = records(api, pk, "by=player")
    assert (averages["A 1"], "C 1" in averages) == ((1, 2), False)


def test_coming_back_restores_its_results_but_not_against_another_who_is_out(api):
    pk = api.start(list("ABCDE"))
    win(api, pk, "D", "A")
    win(api, pk, "D", "E")
    strike(api, pk, "D")
    strike(api, pk, "E")
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["D"]})
    assert (records(api, pk)["D"], len(api.matches(pk, "ready"))) == ((1, 2), 5)
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["E"]})
    assert (records(api, pk)["D"], len(api.matches(pk, "ready"))) == ((2, 4), 8)


def test_only_a_round_robin_before_its_knockout_strikes_out(api):
    swiss = api.start(names(4), format="swiss")
    assert "only in a round robin" in strike(api, swiss, "P1", 422)["detail"]
    pk = api.start(names(6), groups=2)
    strike(api, pk, "P1")
    api.play_out(pk)
    assert [row["name"] for row in api.table(pk)][:1] == ["P2"]
    assert "knockout is drawn" in strike(api, pk, "P2", 409)["detail"]


def test_the_form_asks_first(api, visit):
    pk = api.start(list("ABC"))
    page = visit("organiser").get(f"/tournaments/{pk}/organise/")
    page = press(page, "Withdraw", player=Player.objects.get(name="C").pk, strike_out="on")
    assert "C" in records(api, pk)
    assert "Struck out: C" in press(page, "Strike the results out").text
    assert "C" not in records(api, pk)
