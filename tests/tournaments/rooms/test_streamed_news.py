"""What the stream tells a seat is what its page would have fetched, and only that seat gets it."""

import json

import pytest
from django.test import Client
from django.utils import timezone

from tests.tournaments.rooms.test_table import move, new_room
from tournaments.models import Room, RoomSeat
from tournaments.rooms import leaving, playing
from tournaments.rooms.web import streamed_news
from tournaments.rooms.web.streamed_news import Listener
from tournaments.web import live

pytestmark = pytest.mark.django_db


def fetch(seat, query="", **headers):
    return Client(headers=headers).get(f"{seat.get_absolute_url()}news/{query}")


def listen(seat, language="en"):
    answer = fetch(seat, seen_revision=live.ANY_VERSION, accept_language=language)
    return Listener.parse(answer[live.LISTENER_HEADER])


def test_each_seat_gets_its_own_news_in_its_own_language():
    rooms = [new_room("block", ["person", "person"]) for _ in range(2)]
    readers = [
        (seat, language) for room in rooms for seat in room.seated for language in ("en", "es")
    ]
    listeners = [listen(*reader) for reader in readers]
    for room in rooms:
        move(room)
    streamed = streamed_news.for_all(listeners)
    for (seat, language), listener in zip(readers, listeners, strict=True):
        fetched = fetch(seat, "?after=0", accept_language=language).json() | {"after": 0}
        told = json.loads(json.dumps(streamed[listener]))
        assert told | {"may_hand_over_in": 0} == fetched | {"may_hand_over_in": 0}


@pytest.mark.parametrize(
    "end",
    [
        lambda seat: RoomSeat.objects.filter(pk=seat.pk).update(token="renewed"),
        lambda seat: Room.objects.update(expires_at=timezone.now()),
        lambda seat: Room.objects.all().delete(),
        leaving.resign,
    ],
)
def test_nothing_is_streamed_once_the_seat_or_the_match_has_gone(end):
    seat = new_room("block", ["person", "person"]).seated[0]
    listener = listen(seat)
    assert set(streamed_news.for_all([listener])) == {listener}
    end(seat)
    assert streamed_news.for_all([listener]) == {}


@pytest.mark.parametrize(
    ("game", "options"), [("draw", {}), ("mexican-train", {"first-turn": "run"})]
)
def test_the_lines_that_come_move_by_move_make_up_the_whole_log(game, options):
    room = new_room(game, ["person", "person"], **options)
    seat, logs = room.seated[0], {}
    playing.arrive(seat)
    news = fetch(seat).json()
    for _ in range(40):
        for hand in news["hands"]:
            logs[hand["number"]] = logs.get(hand["number"], [])[: hand["told_from"]] + hand["told"]
        whole = fetch(seat).json()["hands"][-1]
        assert (0, logs[whole["number"]]) == (whole["told_from"], whole["told"])
        move(room)
        news = fetch(seat, f"?after={news['step']}").json()
        assert sum(len(hand["told"]) for hand in news["hands"]) <= 2
