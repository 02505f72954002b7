"""Playing a room's seat as its page's script does."""

from django.test import Client

from tournaments.models import Room
from tournaments.rooms import opening, playing


def news(seat, after=None):
    query = {} if after is None else {"after": after}
    answer = Client().get(f"{seat.get_absolute_url()}news/", query)
    return answer.json() if answer.status_code == 200 else None


def now(told):
    return told["hands"][-1]["scenes"][-1]


def play_out(seat):
    """Make the first move on offer until the end, and return all that the seat was told."""
    told = [news(seat)]
    while not told[-1]["is_over"]:
        scene = now(told[-1])
        seat.room.refresh_from_db()
        playing.play(seat, scene["step"], scene["moves"][0]["move"])
        told.append(news(seat, scene["step"]))
    return told


def finished_seat(user=None):
    room = opening.open_room("block", ["person", "tidy"], {"target": 1}, address="", user=user)
    Room.objects.filter(pk=room.pk).update(seed="7")
    seat = room.seated[0]
    play_out(seat)
    return seat
