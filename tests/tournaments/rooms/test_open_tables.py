from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from tests.tournaments.club import Api
from tests.tournaments.rooms.seats import Chair, open_room, play_out
from tournaments.accounts import throttle, users
from tournaments.errors import Conflict
from tournaments.models import Room, RoomSeat
from tournaments.rooms import open_tables

pytestmark = pytest.mark.django_db


def join(host, by=None, status=201, **body):
    answer = (by or Api()).send("POST", f"/rooms/{host.room}/seats", body, status)
    return Chair(host.room, answer["token"]) if status == 201 else answer


def listed(status="waiting"):
    return Api().get(f"/tables?status={status}")["items"]


def let_pass(seconds):
    gone = timedelta(seconds=seconds)
    Room.objects.update(listed_until=F("listed_until") - gone)
    RoomSeat.objects.update(came_at=F("came_at") - gone)


def test_a_stranger_joins_and_the_match_is_played():
    chairs = open_room(["person", "open"], names=["Ana"])
    (host,) = chairs.values()
    waiting = host.look()
    assert (waiting["status"], waiting["view"]) == ("waiting", None)
    (table,) = listed()
    assert (table["open_seats"], table["clock"]) == ([1], {"seconds": 30, "reserve": 120})

    guest = join(host, name="Ben")
    state = guest.look()
    assert (state["status"], state["names"]) == ("playing", ["Ana", "Ben"])
    assert state["clock"]["left"] > 0
    assert (listed(), [each["id"] for each in listed("playing")]) == ([], [host.room])
    assert play_out({0: host, 1: guest})["status"] == "finished"
    assert listed("playing") == []


def test_nobody_is_shown_another_seats_token():
    chairs = open_room(["person", "person", "open", "open"], game="partners")
    host, friend = chairs.values()
    guest = join(host)
    watch_url = listed()[0]["watch_url"]
    public = ["/play/", "/rooms/tables/", f"/rooms/tables/{host.room}/join/", "/api/v1/tables"]
    for path in [*public, watch_url, f"{watch_url}news/"]:
        text = Client().get(path).text
        assert not [each for each in (host, friend, guest) if each.token in text]
    own = Client().get(f"/rooms/{host.token}/").text + str(host.get(f"/rooms/{host.room}/links"))
    assert friend.token in own
    assert guest.token not in own


def test_of_two_who_saw_the_last_seat_free_one_gets_it():
    open_room(["person", "open"])
    first, second = Room.objects.get(), Room.objects.get()
    assert second.seated[1].is_open
    seat = open_tables.join(first, None, "Ben", "")
    with pytest.raises(Conflict, match="That table is full"):
        open_tables.join(second, None, "Cleo", "")
    assert RoomSeat.objects.values_list("name", "token").get(number=1) == ("Ben", seat.token)


def test_a_table_is_listed_only_while_its_host_looks_at_it():
    host = open_room(["person", "open", "open"])[0]
    guest = join(host)
    let_pass(60)
    host.look()
    let_pass(60)
    guest.look()
    assert len(listed()) == 1
    let_pass(40)
    assert listed() == []
    assert "gone away" in str(join(host, status=409))
    host.look()
    assert join(host).look()["status"] == "playing"


def test_an_account_cannot_sit_twice_and_is_not_named_by_its_address():
    ana = Api(users.ensure_user("ana@example.org"))
    host = open_room(["person", "open", "open"])[0]
    join(host, ana)
    assert "already have a seat" in str(join(host, ana, 409))
    assert "example.org" not in str(listed()) + Client().get("/play/").text


def test_a_room_that_was_never_open_cannot_be_found():
    host = open_room(["person", "person"])[0]
    join(host, status=404)
    assert Client().get(f"/rooms/tables/{host.room}/join/").status_code == 404
    assert listed() == listed("playing") == []


def test_only_the_host_gives_the_open_seats_to_bots():
    host = open_room(["person", "open", "open"])[0]
    guest = join(host)
    guest.post("bots", {}, 409)
    assert "not a level" in str(host.post("bots", {"level": "best"}, 422))
    assert host.post("bots", {"level": "easy"})["status"] == "playing"
    again = host.client.generic("POST", f"/api/v1/rooms/{host.room}/bots")  # It needs no body.
    assert again.status_code == 200
    assert list(RoomSeat.objects.values_list("bot", flat=True)) == ["", "", "random"]
    join(host, status=409)
    assert play_out({0: host, 1: guest})["status"] == "finished"


def test_a_guest_who_leaves_frees_the_seat_and_a_host_closes_the_table():
    host = open_room(["person", "open", "open"])[0]
    guest = join(host, name="Ben")
    guest.post("resignation", status=204)
    guest.look(401)
    assert listed()[0]["open_seats"] == [1, 2]
    assert "Ben" not in host.look()["names"]
    host.post("resignation", status=204)
    assert not Room.objects.exists()


def test_a_table_that_has_just_begun_cannot_be_left_for_nothing():
    host = open_room(["person", "open"])[0]
    seat = Room.objects.get().seated[0]
    join(host)
    with pytest.raises(Conflict, match="just begun"):
        open_tables.leave(seat)
    assert host.look()["status"] == "playing"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"seats": ["open", "open"]}, "at least one person"),
        ({"seats": ["open", "person"]}, "Seat 0 is open"),
        ({"seats": ["person", "open"], "names": ["Ana", "Ben"]}, "Seat 1 is open"),
    ],
)
def test_open_seats_that_are_refused(body, words):
    assert words in str(Api().send("POST", "/rooms", {"game": "block"} | body, 422))


def test_joining_is_throttled_and_can_be_turned_off(monkeypatch, settings):
    monkeypatch.setattr(throttle, "JOIN", throttle.JOIN._replace(most=1))
    host = open_room(["person", "open", "open"])[0]
    join(host)
    join(host, status=429)
    settings.ROOMS_ARE_ON = False
    Api().get("/tables", 404)
    join(host, status=404)


def test_the_pages_open_list_and_join_a_table(client):
    opened = client.post("/play/", {"game": "block", "is_open": "on", "clock": "quick"})
    room = Room.objects.get()
    assert (room.clock_seconds, room.is_waiting) == (10, True)
    assert "Start with bots" in client.get(opened.url).text
    page, path = Client().get("/play/"), f"/rooms/tables/{room.pk}/join/"
    again = f"/rooms/tables/?seen={page.context['tables_seen']}"
    assert path in page.text
    assert Client().get(again).status_code == 204

    joined = Client().post(path, {"name": "<b>Ben"})
    assert joined.url == RoomSeat.objects.get(name="<b>Ben").get_absolute_url()
    assert "&lt;b&gt;Ben" in Client().get(again).text
    late = Client().post(path, {"name": "Cleo"}).text
    assert "That table is full" in late
    assert "Sit down" not in late


def test_a_watcher_sees_no_rack_and_no_drawn_tile_and_brings_nobody_to_the_table():
    chairs = open_room(["person", "person"], game="draw", rules={"voluntary-draw": "yes"})
    link = chairs[0].post("watch-link")
    assert chairs[0].post("watch-link") == link
    page = Client().get(link["watch_url"])
    assert "noindex" in page.text
    assert "no-store" in page["Cache-Control"]
    Client().get(f"{link['watch_url']}news/")
    path = f"/rooms/watch/{link['watch_token']}"
    Api().get(path)
    assert not RoomSeat.objects.exclude(came_at=None).exists()

    state = chairs[chairs[0].look()["turn"]].look()
    turn = chairs[state["turn"]].move(state)["turn"]
    drawn = chairs[turn].post("moves", {"step": 1, "move": "draw"})["view"]
    assert drawn["history"][1]["tile"]
    watched = Api().get(path)
    assert watched["table"] == {key: drawn[key] for key in watched["table"]} | {
        "history": [drawn["history"][0], {"seat": turn, "move": "draw"}]
    }
    assert watched["table"].keys() == {"held", "boneyard", "ends", "doubles", "history"}
    assert "view" not in watched
    Chair(chairs[0].room, link["watch_token"]).look(401)


def test_a_tournaments_room_is_watched_only_by_those_who_may_read_its_league(api, visit, person):
    (match,) = api.matches(api.start())
    room = api.send("POST", f"/matches/{match['id']}/room")
    link = Chair(room["id"], room["seats"][0]["token"]).post("watch-link")
    path, page = f"/rooms/watch/{link['watch_token']}", link["watch_url"]
    Api().get(path)
    api.confirming.send("PATCH", "/leagues/club", {"public": False})
    Api().get(path, 404)
    Api(person("player")).get(path)
    for each in (page, f"{page}news/"):
        assert [visit(who).get(each).status_code for who in ("outsider", "player")] == [404, 200]
