"""To whom a room's match is told."""

from tournaments.models import RoomSeat
from tournaments.replay.words import ONLOOKER, Reader
from tournaments.rooms import positions, stored_rooms


def of(seat: RoomSeat | None) -> Reader:
    """Describe the person in a seat. A watcher has none."""
    if seat is None:
        return ONLOOKER
    stood_in = set()
    if steps := positions.made_by_stand_ins(seat.room.moves):
        hands = stored_rooms.match_of(seat.room).hands
        places = [(hand.number, index) for hand in hands for index in range(len(hand.history))]
        stood_in = {places[step] for step in steps}
    return Reader(seat.number, not seat.name, stood_in)
