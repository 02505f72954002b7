"""A player who leaves in mid-round costs their partner nothing, unless the organiser says so."""

import pytest

from tests.tournaments.club import names
from tests.tournaments.pages import asked, press
from tournaments.models import Entrant, Player


@pytest.fixture
def night(api):
    return api.start(names(9), format="rotating", game="partners")


def leave(api, pk, name, choice):
    path = f"/tournaments/{pk}/withdrawals"
    (question,) = api.send("POST", path, {"name": name}, 409)["questions"]
    (answer,) = (key for key, label in question["choices"].items() if choice in label)
    api.send("POST", path, {"name": name, "answers": {question["id"]: answer}})


def come_back(api, pk, name):
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": [name]})


def played(api, pk):
    return {row["name"]: row["played"] for row in api.table(pk) if row["played"]}


def test_a_resting_player_takes_the_seat_and_nobody_keeps_the_rest(api, visit, night):
    match, ((resting,),) = api.matches(night, "ready")[0], api.matches(night, "bye")[0]["sides"]
    (leaver, partner), opponents = match["sides"]
    page = visit("organiser").get(f"/tournaments/{night}/organise/")
    page = press(page, "Withdraw", player=Player.objects.get(name=leaver).pk)
    assert f"{leaver} is due to play with {partner} at table 1" in asked(page)[0]
    press(page, f"{resting} takes the seat")
    assert api.again(match)["sides"] == [[resting, partner], opponents]
    assert played(api, night) == {}
    api.put(match, 409, scores=[200, 0], revision=match["revision"])
    api.play_out(night)
    assert played(api, night) == {name: 1 for name in names(9) if name != leaver}
    api.next_round(night)
    assert len(api.matches(night, "ready")) == 2


@pytest.mark.parametrize(("choice", "status"), [("by forfeit", "finished"), ("is void", "void")])
def test_coming_back_in_the_same_round_reopens_the_match(api, night, choice, status):
    match = api.matches(night, "ready")[0]
    leave(api, night, leaver := match["sides"][0][0], choice)
    assert api.again(match)["status"] == status
    come_back(api, night, leaver)
    assert (api.again(match)["status"], api.again(match)["forfeit"]) == ("ready", None)


def test_coming_back_a_round_later_leaves_the_forfeit(api, night):
    match = api.matches(night, "ready")[0]
    leave(api, night, leaver := match["sides"][0][0], "by forfeit")
    api.play_out(night)
    api.next_round(night)
    come_back(api, night, leaver)
    assert api.again(match)["forfeit"] == [0]


def test_a_swiss_player_who_comes_back_plays_the_match_after_all(api):
    pk = api.start(names(4), format="swiss")
    match = api.matches(pk)[0]
    api.withdraw(pk, leaver := match["sides"][0][0])
    come_back(api, pk, leaver)
    assert api.again(match)["status"] == "ready"


def test_of_two_who_left_the_one_who_comes_back_wins_their_match(api):
    pk = api.start(names(4))
    match = api.matches(pk)[0]
    (one,), (other,) = match["sides"]
    api.withdraw(pk, one)
    api.withdraw(pk, other)
    come_back(api, pk, one)
    assert api.again(match)["forfeit"] == [1]


def test_checking_out_a_partner_threatens_no_forfeit_before_it_offers_a_stand_in(api, visit, night):
    match, ((resting,),) = api.matches(night, "ready")[0], api.matches(night, "bye")[0]["sides"]
    leaver = Entrant.objects.get(player__name=match["sides"][0][0])
    page = visit("organiser").post(f"/tournaments/{night}/hall/check-in/{leaver.pk}/")
    assert asked(page)[0].endswith("withdrawn. Next you choose what happens at their table.")
    press(press(page, "Withdraw"), f"{resting} takes the seat")
    assert api.again(match)["sides"][0][0] == resting
