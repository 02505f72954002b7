"""What the table tells a seat or a watcher: names, verdicts, earlier hands and barred tiles."""

import re

import pytest
from django.test import Client

from engine.bots import HOUSE_BOTS
from engine.moves import Play
from tests.tournaments.seat_page import news, now, play_out
from tournaments.models import Match, Room
from tournaments.rooms import (
    choices,
    leaving,
    matches,
    names,
    opening,
    playing,
    stored_rooms,
    table_news,
)

pytestmark = pytest.mark.django_db


def new_room(game, seats, given=(), **options):
    room = opening.open_room(game, seats, options, address="", names=given)
    Room.objects.filter(pk=room.pk).update(seed="7", moves="", step=0)
    stored_rooms.reload(room)
    return room


def move(room):
    stored_rooms.reload(room)
    hand = stored_rooms.match_of(room).hand
    playing.play(room.seated[hand.turn], room.step, str(hand.legal[0]))


def verdict(room, number):
    stored_rooms.reload(room)
    seat = None if number is None else room.seated[number]
    return now(table_news.of(room, seat, None)).get("verdict")


@pytest.mark.parametrize(
    ("seats", "given", "called"),
    [
        (["person", "tidy", "tidy", "tidy"], [], ["Player A", "Kit", "Sia", "Max"]),
        (["person", "tidy", "tidy", "tidy"], ["SIA"], ["SIA", "Kit", "Max", "Lou"]),
        (["person"] * 4, ["Ana", "ana", "Ana 2", "Ana"], ["Ana", "ana 3", "Ana 2", "Ana 4"]),
        (["tidy", "person", "tidy", "tidy"], ["Eva", "Eva"], ["Eva 2", "Eva", "Sia", "Max"]),
        (["person", "open", "open", "tidy"], ["Eva"], ["Eva", "Open seat", "Open seat", "Max"]),
    ],
)
def test_seats_have_the_same_distinct_names_everywhere(seats, given, called):
    room = new_room("partners", seats, given)
    assert names.of(room) == playing.public_state(room)["names"] == called
    assert list(playing.record_of(room).players) == called


def test_bots_of_a_room_from_before_they_had_names_are_numbered():
    room = new_room("partners", ["person", "tidy", "tidy", "search"])
    room.seats.update(name="")
    told = news(room.seated[0])
    assert told["names"] == ["Player A", "tidy", "tidy 2", "search"]
    assert told["bots"] == ["", "middling bot", "middling bot", "strongest bot"]


def test_the_others_sit_in_the_order_of_play_with_the_partner_opposite(client):
    room = new_room("partners", ["tidy", "person", "tidy", "tidy"])
    page = client.get(room.seated[1].get_absolute_url()).text
    assert re.findall(r'<li data-number="(\d)"', page) == ["2", "3", "0", "1"]


def test_each_side_and_a_watcher_hear_who_won():
    room = new_room("partners", ["person"] * 4, ["Ana", "Ben", "Cleo", "Dev"])
    leaving.resign(room.seated[1])
    assert [verdict(room, number) for number in (0, 1, 2, 3, None)] == [
        "Ben resigned. You and Cleo win!",
        "You resigned. Ana and Cleo win.",
        "Ben resigned. You and Ana win!",
        "Ben resigned. Ana and Cleo win.",
        "Ben resigned. Ana and Cleo win.",
    ]


def test_a_resignation_reaches_a_page_that_has_every_move_and_shows_no_tiles():
    room = new_room("block", ["person"] * 2, ["Ana", "Ben"])
    move(room)
    seen = news(room.seated[0])
    leaving.resign(room.seated[1])
    query = {"after": seen["step"], "revision": seen["revision"]}
    scene = now(Client().get(f"{room.seated[0].get_absolute_url()}news/", query).json())
    assert (scene["verdict"], scene["moves"]) == ("Ben resigned. You win!", [])
    assert "left" not in scene


def test_the_lowest_score_wins_mexican_train():
    options = {"hands": 1, "set": 9, "hand-size": 2}
    room = new_room("mexican-train", ["person"] * 2, ["Ana", "Ben"], **options)
    while not room.is_finished:
        move(room)
    low = room.scores.index(min(room.scores))
    assert verdict(room, low) == "You win!"
    assert verdict(room, 1 - low) == f"{names.of(room)[low]} wins."


def test_a_game_of_three_is_not_the_match_and_a_void_room_has_no_winner(api):
    rules = {"target": 1, "hand-size": 1, "lead": "any"}
    [match] = api.matches(api.start(["Ana", "Ben"], best_of=3, rules=rules))
    room = matches.open_for(Match.objects.get(pk=match["id"]))
    Room.objects.update(seed="7")
    move(room)
    assert verdict(room, 0) == "You win game 1!"
    assert verdict(room, 1) == f"Game 1 goes to {names.of(room)[0]}."
    api.confirming.put(match, games=[[0, 5], [0, 5]])
    assert verdict(room, 0) == "This game no longer counts."


def test_a_reload_keeps_the_end_of_a_hand_until_the_seat_moves_in_the_next():
    room = new_room("block", ["person"] * 2, **{"hand-size": 2})
    while len(stored_rooms.match_of(room).hands) < 2:
        move(room)
    match = stored_rooms.match_of(room)
    leader, other = room.seated[match.hand.turn], room.seated[1 - match.hand.turn]
    ended, dealt = news(leader)["hands"]
    assert [("left" in scene) for scene in ended["scenes"]] == [True]
    assert (dealt["number"], dealt["scenes"][0]["index"]) == (2, 0)
    move(room)
    assert [hand["number"] for hand in news(leader)["hands"]] == [2]
    assert [hand["number"] for hand in news(other)["hands"]] == [1, 2]
    assert news(leader)["earlier"] == [match.hands[0].scores]


def test_the_player_is_spoken_to():
    seat = new_room("draw", ["person", "tidy"], ["Eva"], target=1).seated[0]
    told = " ".join(play_out(seat)[-1]["hands"][-1]["told"])
    assert "Eva" not in told
    assert re.search(r"You play \d-\d on the (left|right) end\.", told)
    assert "Kit plays" in told
    assert playing.record_of(seat.room).players[0] == "Eva"


def test_each_tile_but_the_forced_lead_is_barred_with_the_reason():
    room = new_room("block", ["person"] * 2)
    hand = stored_rooms.match_of(room).hand
    scene = now(news(room.seated[hand.turn]))
    reason = f"You have the highest double, so you must lead {hand.legal[0].tile}."
    assert [each["reason"] for each in scene["barred"]] == [reason] * 6
    assert "barred" not in now(news(room.seated[1 - hand.turn]))


def test_a_watcher_is_told_of_no_tile_but_those_on_the_table():
    room = new_room("draw", ["person"] * 2, **{"hand-size": 3})
    draws = 0
    while len(stored_rooms.match_of(room).hands) == 1:
        told = table_news.of(room, None, -1)
        history = stored_rooms.match_of(room).hand.history
        laid = {str(made.tile) for _seat, made in history if isinstance(made, Play)}
        named = {
            "-".join(sorted(pair, reverse=True)) for pair in re.findall(r"(\d)-(\d)", str(told))
        }
        assert named == laid
        scenes = told["hands"][0]["scenes"]
        assert not any(scene["tiles"] or scene["moves"] or "barred" in scene for scene in scenes)
        draws += scenes[-1]["is_draw"]
        move(room)
    assert draws


def test_every_house_bot_has_a_level_of_its_own():
    assert len({choices.bot_title(bot) for bot in HOUSE_BOTS}) == len(HOUSE_BOTS)
