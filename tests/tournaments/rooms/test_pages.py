import re

import pytest

from engine.games import GAMES
from engine.moves import Draw, Play
from engine.records import read_records
from engine.tiles import tiles_in
from tests.tournaments.pages import form_with, press
from tests.tournaments.seat_page import finished_seat, news, now, play_out
from tests.tournaments.worker import work
from tournaments.models import Match, Room
from tournaments.rooms import choices, matches, opening, stored_rooms

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def the_same_deals(monkeypatch):
    create = Room.objects.create
    monkeypatch.setattr(Room.objects, "create", lambda **given: create(**given | {"seed": "7"}))


def start(client, game, **chosen):
    return client.post("/play/", {"game": game, **chosen}, follow=True)


def bots():
    return stored_rooms.bots_of(Room.objects.latest("pk"))


@pytest.mark.parametrize("game", GAMES)
def test_one_tap_starts_any_game_and_so_does_a_short_match(client, game):
    form = form_with(client.get("/play/", {"game": game}), GAMES[game].title())
    label, sent = next(iter(form.buttons.items()))
    assert sent == {"game": game}
    assert 'id="rack"' in form.send(label).text
    assert bots()[0] == ""
    assert set(bots()[1:]) == {"tidy"}
    start(client, game, is_short="on")
    usual, short = Room.objects.order_by("pk")
    assert usual.options != short.options


@pytest.mark.parametrize(
    ("game", "chosen", "seated"),
    [
        ("block", {"level": "easy", "players": 3}, ["", "random", "random"]),
        ("block", {"friends": 2}, ["", "", ""]),
        ("partners", {"friends": 1}, ["", "", "tidy", "tidy"]),
        ("partners", {"friends": 1, "as_partners": "on"}, ["", "tidy", "", "tidy"]),
    ],
)
def test_who_is_seated(client, game, chosen, seated):
    start(client, game, **chosen)
    assert bots() == seated


@pytest.mark.parametrize(
    ("chosen", "error"),
    [({"players": 2, "friends": 2}, "need 3 seats"), ({"friends": 4}, "2 to 4 players, not 5")],
)
def test_a_table_that_cannot_be_is_refused_and_the_name_is_kept(client, chosen, error):
    page = start(client, "block", name="Eva", **chosen)
    assert error in page.text
    assert 'value="Eva"' in page.text
    assert not Room.objects.exists()


def test_a_friends_link_is_shown_to_the_host_until_the_friend_comes(client):
    page = start(client, "block", friends=1, name="<b>Eva")
    host, friend = Room.objects.get().seated
    assert friend.token in page.text
    theirs = client.get(friend.get_absolute_url()).text
    assert host.token not in theirs
    assert "<b>Eva" not in theirs
    assert news(host)["awaited"] == [1]  # So far, it may be only a chat's preview.
    news(friend)
    assert friend.token not in client.get(host.get_absolute_url()).text


def test_only_its_player_finds_a_room_again(visit):
    start(visit("outsider"), "draw")
    link = Room.objects.get().seated[0].get_absolute_url()
    assert link in visit("outsider").get("/play/").text
    assert link not in visit("nobody").get("/play/").text


def test_rooms_can_be_turned_off(client, settings):
    seat = finished_seat()
    settings.ROOMS_ARE_ON = False
    for path in ("/play/", seat.get_absolute_url()):
        assert client.get(path).status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_seat_is_told_every_move_once_and_no_hidden_tile(game):
    others = ["random"] * (choices.usual_players(GAMES[game]) - 1)
    options = {"hands": 2} if "hands" in GAMES[game].options else {"target": 5}
    seat = opening.open_room(game, ["person", *others], options, address="").seated[0]
    told = play_out(seat)
    seat.room.refresh_from_db()
    hands, shown = stored_rooms.match_of(seat.room).hands, []
    for sent in (each for answer in told for each in answer["hands"]):
        hand = hands[sent["number"] - 1]
        earlier = sum(len(each.history) for each in hands[: hand.number - 1])
        positions = list(hand.positions())
        for scene in sent["scenes"]:
            position = positions[scene["step"] - earlier]
            assert scene["tiles"] == [[t.high, t.low] for t in tiles_in(position.held[0])]
            assert ("left" in scene) == position.over
            shown.append((hand.number, scene["index"], scene["step"]))
        known = {move.tile for _seat, move in position.history if isinstance(move, Play)}
        assert all(len(table["tiles"]) == len(known) for table in sent["tables"].values())
        known |= {m.tile for who, m in position.history if isinstance(m, Draw) and who == 0}
        known |= set(tiles_in(hand.deal.held[0] | hand.layout.centre))
        named = {frozenset(map(int, pair)) for pair in re.findall(r"(\d+)-(\d+)", str(sent))}
        assert named <= {frozenset((tile.high, tile.low)) for tile in known}
    assert shown == sorted(set(shown))
    assert len({each[:2] for each in shown}) == sum(
        1 + sum(str(move) != "stop" for _seat, move in hand.history) for hand in hands
    )
    assert now(told[-1])["verdict"] == now(news(seat))["verdict"]
    assert news(seat, seat.room.step) is None


def test_a_hand_in_play_is_in_neither_the_replay_nor_the_record(client):
    start(client, "block")
    link = Room.objects.get().seated[0].get_absolute_url()
    assert client.get(f"{link}replay/", {"hand": 1}).url == link
    assert "holds" not in client.get(f"{link}record/").text
    assert client.get(f"{link}news/", {"after": "x"}).status_code == 404
    assert "not over yet" in client.post(f"{link}rematch/", follow=True).text


@pytest.mark.slow
def test_afterwards_come_the_record_the_review_and_one_rematch(client):
    link = finished_seat().get_absolute_url()
    [record] = read_records(client.get(f"{link}record/").text)
    assert record.match.over
    assert "A worker is reviewing" in press(client.get(link), "Review my moves").text
    work()
    assert "Points lost per decision" in client.get(f"{link}replay/").text
    own = [each for each in Room.objects.get().decisions if each["seat"] == 0]
    assert len(client.get(f"{link}replay/", {"hand": 1}).json()["remarks"]) == len(own) > 0
    first, second = (press(client.get(link), "Rematch").wsgi_request.path for _ in range(2))
    assert first == second != link


def test_a_tournaments_room_offers_no_rematch_and_no_other_seat(api, client):
    room = matches.open_for(Match.objects.get(pk=api.matches(api.start())[0]["id"]))
    page = client.get(room.seated[0].get_absolute_url()).text
    assert "Rematch" not in page
    assert room.seated[1].token not in page
