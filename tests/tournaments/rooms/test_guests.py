import pytest

from tests.tournaments.pages import press
from tests.tournaments.rooms.seats import Chair, open_room, play_out
from tests.tournaments.seat_page import news
from tournaments.errors import Conflict
from tournaments.models import Match, Room
from tournaments.rooms import guests, matches, opening

pytestmark = pytest.mark.django_db
PEOPLE = ["person", "person"]


def name(chair, text, status=None):
    return chair.send("PUT", f"/rooms/{chair.room}/name", {"name": text}, status)


def test_a_friend_gives_a_name_and_the_host_hears_of_it_and_of_their_coming(client):
    host, friend = opening.open_room("block", PEOPLE, address="", names=["Ana"]).seated
    before = news(host)
    assert (before["present"], before["awaited"]) == ([0], [1])
    link = friend.get_absolute_url()
    assert "give-name" in client.get(link).text
    page = client.post(f"{link}name/", {"name": " <b>Ben "}, follow=True).text
    assert "give-name" not in page
    assert "<b>Ben" not in page
    news(friend)
    query = {"after": before["step"], "revision": before["revision"]}
    after = client.get(f"{host.get_absolute_url()}news/", query).json()
    assert (after["names"], after["present"], after["awaited"]) == (["Ana", "<b>Ben"], [0, 1], [])


@pytest.mark.parametrize(
    ("text", "error"), [("ANA", "already called"), (" ", "Give a name"), ("x" * 101, "longer than")]
)
def test_a_name_that_will_not_do(text, error):
    chairs = open_room(PEOPLE, names=["Ana"])
    assert error in name(chairs[1], text, 422)["detail"]
    assert name(chairs[1], "Ben")["name"] == "Ben"


def test_names_and_links_are_fixed_in_tournaments_at_open_tables_and_after_the_end(api):
    played = matches.open_for(Match.objects.get(pk=api.matches(api.start())[0]["id"]))
    listed = opening.open_room("block", ["person", "open"], address="")
    for room in (played, listed):
        host = Chair(room.pk, room.seated[0].token)
        name(host, "Eva", 409)
        host.post("links", {"seat": 1}, 422)
        assert host.get(f"/rooms/{room.pk}/links") == {"seats": []}
    chairs = open_room(rules={"target": 1})
    play_out(chairs)
    name(chairs[0], "Eva", 409)


def test_a_new_link_ends_the_old_one(client):
    host, friend = opening.open_room("block", PEOPLE, address="").seated
    page = press(client.get(host.get_absolute_url()), "Make a new link").text
    renewed = Room.objects.get().seated[1]
    assert renewed.token in page
    assert client.get(friend.get_absolute_url()).status_code == 404
    assert client.get(renewed.get_absolute_url()).status_code == 200


def test_only_the_host_gets_a_link_and_only_until_the_friend_has_seen_the_tiles():
    chairs = open_room(["person"] * 3)
    host, links = chairs[0], f"/rooms/{chairs[0].room}/links"
    assert [each["seat"] for each in host.get(links)["seats"]] == [1, 2]
    assert chairs[1].get(links) == {"seats": []}
    chairs[1].post("links", {"seat": 2}, 422)
    host.post("links", {"seat": 0}, 422)
    chairs[1].look()
    host.post("links", {"seat": 1}, 409)
    token = host.post("links", {"seat": 2})["token"]
    assert [each["token"] for each in host.get(links)["seats"]] == [token] != [chairs[2].token]


def test_a_friend_who_comes_while_the_link_is_being_renewed_keeps_it():
    host, friend = opening.open_room("block", PEOPLE, address="").seated
    token = friend.token
    news(friend)
    with pytest.raises(Conflict, match="already come"):
        guests.renew_link(host, 1)
    assert Room.objects.get().seated[1].token == token


def test_a_rematch_is_announced_to_the_others(client):
    chairs = open_room(PEOPLE, names=["Ana", "Ben"])
    chairs[0].post("resignation")
    ana, ben = Room.objects.get().seated
    before = news(ana)
    assert before["rematch"] == ""
    chairs[1].post("rematch")
    query = {"after": before["step"], "revision": before["revision"]}
    after = client.get(f"{ana.get_absolute_url()}news/", query).json()
    assert (after["rematch"], news(ben)["rematch"]) == ("Ben wants a rematch.", "")
