"""Rooms in which a careless player makes mistakes."""

from tests.tournaments.worker import work
from tournaments import access
from tournaments.models import Room
from tournaments.rooms import opening, playing, reviews, stored_rooms


def played(game="fives", seats=("person", "tidy"), user=None, seed="7", **rules):
    """Play the first legal move at every turn, and return the first seat."""
    room = opening.open_room(game, seats, rules or {"target": 60}, address="", user=user)
    Room.objects.filter(pk=room.pk).update(seed=seed, moves="", step=0)
    tokens = [seat.token for seat in room.seated]
    while playing.state(seat := access.room_seat(tokens[0]))["status"] == "playing":
        hand = stored_rooms.match_of(seat.room).hand
        playing.play(access.room_seat(tokens[hand.turn]), seat.room.step, str(hand.legal[0]))
    return seat


def reviewed(seat):
    reviews.ask(access.room_seat(seat.token), "")
    work()
    return access.room_seat(seat.token)
