import pytest

from engine.records import read_records
from tests.tournaments.club import names
from tests.tournaments.pages import press
from tests.tournaments.rooms.seats import Chair, chairs_of, play_out
from tests.tournaments.worker import work
from tournaments.models import Match, Result, Room, bulk
from tournaments.rooms import matches


def start(api, *entrants, **plan):
    match = api.matches(api.start(*entrants, **{"rules": {"target": 20}} | plan), "ready")[0]
    return match, chairs_of(api.send("POST", f"/matches/{match['id']}/room"))


@pytest.mark.parametrize(
    ("entrants", "plan"),
    [
        (["Ana", "Ben"], {}),
        ([{"name": "Ana", "club": "Sur"}, {"name": "Ana", "club": "Norte"}], {"game": "fives"}),
        ([["Ana", "Ben"], ["Cleo", "Dev"]], {"game": "partners"}),
        (["Lions", "Swans"], {"game": "partners"}),
        (names(2), {"game": "mexican-train", "rules": {"set": 9, "hands": 1, "hand-size": 5}}),
    ],
)
def test_the_outcome_becomes_the_result_once(api, league, entrants, plan):
    match, chairs = start(api, entrants, **plan)
    league.refresh_from_db()
    revision = league.revision
    end = play_out(chairs)
    league.refresh_from_db()
    assert league.revision == revision  # No move took the league's lock.
    work()
    matches.enter_result(chairs[0].room)()
    result = Result.objects.get()
    assert (result.state, result.scores, result.winner) == ("final", end["scores"], end["winner"])
    (record,) = read_records(result.record)
    assert record.side_names == Match.objects.get().side_names
    assert chairs[0].post("rematch", status=409)
    api.send("POST", f"/matches/{match['id']}/room", status=409)
    api.send("DELETE", f"/matches/{match['id']}/room", status=409)


@pytest.mark.parametrize("entry", [{"scores": [7, 20]}, {"void": True}])
def test_a_result_that_was_entered_meanwhile_stands(api, entry):
    match, chairs = start(api)
    play_out(chairs)
    api.put(match, **entry)
    work()
    assert Result.objects.get().scores == entry.get("scores", [])


def test_a_room_does_not_decide_a_match_whose_players_have_changed(api):
    match, chairs = start(api, names(4), format="swiss")
    other = api.matches(Match.objects.first().tournament_id)[1]
    swapped = [match["sides"][0][0], other["sides"][0][0]]
    api.send(
        "POST", f"/tournaments/{Match.objects.first().tournament_id}/swaps", {"players": swapped}
    )
    assert play_out(chairs)["status"] == "void"
    work()
    assert not Result.objects.exists()
    assert api.send("POST", f"/matches/{match['id']}/room")["id"] != chairs[0].room


def test_the_best_of_three_goes_from_room_to_room(api):
    match, chairs = start(api, best_of=3, format="single-elimination")
    scores = []
    while True:
        scores.append(play_out(chairs)["scores"])
        work()
        following = {seat: chair.look()["rematch"] for seat, chair in chairs.items()}
        if not following[0]:
            break
        chairs = {seat: Chair(each["id"], each["token"]) for seat, each in following.items()}
    assert len(scores) > 1
    assert Result.objects.get().games == scores
    assert api.again(match)["status"] == "finished"


def test_the_organiser_hands_out_the_links_and_can_close_the_room(api, visit):
    match = api.matches(api.start())[0]
    address, browser = f"/matches/{match['id']}/", visit("organiser")
    assert f"{address}room/" in browser.get(address).text
    page = press(browser.get(f"{address}room/"), "Open the room")
    chairs = chairs_of(api.send("POST", f"{address}room"))
    assert all(chair.token in page.text for chair in chairs.values())
    assert "no-store" in page["Cache-Control"]
    assert f"{address}room/" not in visit("scorer").get(address).text
    press(page, "Close the room")
    chairs[0].look(404)


@pytest.mark.parametrize("plan", [{"game": "other"}, {"card": [1]}, {"bots": ["tidy", "heavy"]}])
def test_some_matches_cannot_have_a_room(api, plan):
    match = api.matches(api.start(**plan))[0]
    assert "in a room" in api.send("POST", f"/matches/{match['id']}/room", status=409)["detail"]


def test_a_match_that_is_removed_takes_its_room_with_it(api):
    start(api)
    bulk.delete(Match.objects.all())
    assert not Room.objects.exists()
