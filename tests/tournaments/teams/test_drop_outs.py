import re

import pytest

from tests.tournaments.teams.weeks import FOUR, cup, division, events, link, new_cup, of_team


def withdrawn(api, pk):
    entrants = api.get(f"/tournaments/{pk}/entrants")["items"]
    return [each["names"][0] for each in entrants if each["withdrawn"]]


def bring_back(api, pk, status=201, **body):
    return api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Lion"], **body}, status)


@pytest.mark.parametrize("strike_out", [False, True])
def test_leaving_a_division_reaches_the_cups_and_the_calendar(api, client, strike_out):
    pk, drawn, undrawn = division(api), cup(api), new_cup(api, name="Shield")
    other_season = cup(api, season="Summer")
    path = f"/tournaments/{pk}/teams/{link(api, pk, 'Lion')['player_id']}/calendar.ics"
    api.send("POST", f"/tournaments/{pk}/withdrawals", {"name": "Lion", "strike_out": strike_out})
    assert [withdrawn(api, each) for each in (drawn, undrawn, other_season)] == [["Lion"]] * 2 + [
        []
    ]
    assert [each["status"] for each in events(client.get(path)).values()] == ["CANCELLED"] * 4
    bring_back(api.confirming, pk)
    assert withdrawn(api, drawn) == withdrawn(api, undrawn) == []
    assert [each["status"] for each in events(client.get(path)).values()] == ["CONFIRMED"] * 4


def test_a_cup_is_drawn_without_a_team_that_has_left(api):
    pk, knockout = division(api), new_cup(api)
    api.withdraw(pk, "Lion")
    api.next_round(knockout)
    bring_back(api, pk)
    assert (of_team(api, knockout, "Lion"), withdrawn(api, knockout)) == ([], ["Lion"])


def test_leaving_a_cup_is_only_that_and_may_outlast_a_return(api):
    pk, knockout = division(api), cup(api)
    api.withdraw(knockout, "Lion")
    assert withdrawn(api, pk) == []
    api.withdraw(pk, "Lion")
    (question,) = bring_back(api, pk, 409)["questions"]
    before = api.matches(knockout)
    bring_back(api, pk, answers={question["id"]: "out"})
    assert (withdrawn(api, pk), withdrawn(api, knockout)) == ([], ["Lion"])
    assert api.matches(knockout) == before


def test_a_return_costs_nobody_a_cup_result(api):
    pk, knockout = division(api), cup(api)
    api.withdraw(pk, "Lion")
    while ready := api.matches(knockout, "ready"):
        api.put(ready[0], scores=[1, 0])
    before = api.matches(knockout)
    bring_back(api.confirming, pk)
    assert (api.matches(knockout), withdrawn(api, knockout)) == (before, ["Lion"])
    assert (withdrawn(api, pk), api.status(knockout)) == ([], "finished")


def test_a_tie_that_awaits_an_opponent_is_cancelled_too(api, client):
    pk, knockout = division(api), cup(api, FOUR[:3])
    (final,) = api.matches(knockout, "waiting")
    assert ["Lion"] in final["sides"]
    api.withdraw(pk, "Lion")
    found = events(client.get(f"/tournaments/{knockout}/calendar.ics"))
    assert found[final["id"]]["status"] == "CANCELLED"


def test_a_walkover_weeks_ahead_is_not_the_last_result(api, client):
    pk = division(api)
    first, _second, last = of_team(api, pk, "Lion")
    api.put(first, scores=[1, 0], played_at="2020-03-03T21:00")
    api.withdraw(pk, next(name for (name,) in last["sides"] if name != "Lion"))
    page = client.get(f"/tournaments/{pk}/teams/{link(api, pk, 'Lion')['player_id']}/")
    assert page.context["last"].match.pk == first["id"]


@pytest.mark.parametrize(("strike_out", "free"), [(False, []), (True, ["Bell", "Crown", "Swan"])])
def test_a_walkover_is_no_free_week_but_a_fixture_that_is_struck_out_is(
    api, client, strike_out, free
):
    pk = division(api)
    api.send("POST", f"/tournaments/{pk}/withdrawals", {"name": "Lion", "strike_out": strike_out})
    page = client.get(f"/tournaments/{pk}/fixtures/")
    assert sorted(re.findall(r"Free week: ([^<]+)", page.text)) == free


def test_a_team_that_left_only_a_drawn_cup_can_be_put_back(api):
    _pk, knockout = division(api), cup(api)
    before = [(each["sides"], each["status"]) for each in api.matches(knockout)]
    api.withdraw(knockout, "Lion")
    assert "bracket is drawn" in bring_back(api, knockout, 409, entrants=["Lion", "Oak"])["detail"]
    bring_back(api, knockout)
    assert withdrawn(api, knockout) == []
    assert [(each["sides"], each["status"]) for each in api.matches(knockout)] == before


def test_a_team_whose_leaving_ended_the_cup_can_be_put_back(api, visit):
    _pk, knockout = division(api), cup(api, FOUR[:2])
    api.withdraw(knockout, "Lion")
    assert api.status(knockout) == "finished"
    assert "Add entrants" in visit("organiser").get(f"/tournaments/{knockout}/organise/").text
    bring_back(api, knockout)
    assert (api.status(knockout), len(api.matches(knockout, "ready"))) == ("running", 1)


def test_a_team_is_not_put_back_once_its_opponent_has_played_again(api):
    _pk, knockout = division(api), cup(api)
    api.withdraw(knockout, "Lion")
    while ready := api.matches(knockout, "ready"):
        api.put(ready[0], scores=[1, 0])
    before = api.matches(knockout)
    assert "has played again" in bring_back(api.confirming, knockout, 409)["detail"]
    assert (api.matches(knockout), withdrawn(api, knockout)) == (before, ["Lion"])
