"""What the seats of a room are called."""

from collections.abc import Sequence
from itertools import count

from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments.models import Room, RoomSeat

BOT_NAMES = ("Ada", "Kit", "Sia", "Max", "Lou", "Rex", "Ona", "Gus", "Pia", "Teo")
"""One for each seat of the largest table."""


def of(room: Room) -> list[str]:
    """Name each seat. Of equal names a person keeps the first, and the others get a number."""
    names = [_("Former player") if has_gone(room, seat) else str(seat) for seat in room.seated]
    if room.match_state:  # These are the league's labels, by which a record's players are found.
        return names
    taken, seen = set(map(name_key, names)), set()
    for seat in sorted(room.seated, key=lambda seat: bool(seat.bot)):
        name = names[seat.number]
        if name_key(name) in seen and not seat.is_open:
            numbered = (f"{name} {number}" for number in count(2))
            names[seat.number] = next(each for each in numbered if name_key(each) not in taken)
            taken.add(name_key(names[seat.number]))
        seen.add(name_key(name))
    return names


def has_gone(room: Room, seat: RoomSeat) -> bool:
    """Say whether the account that played this seat of a rated room has been deleted."""
    return room.is_rated and bool(seat.token) and seat.user_id is None


def give_to_bots(seats: Sequence[RoomSeat]) -> None:
    """Give each bot without a name one that nobody at the table has. Nothing is saved."""
    for seat in seats:
        if seat.bot and not seat.name:
            taken = {name_key(other.name) for other in seats}
            in_turn = BOT_NAMES[seat.number :] + BOT_NAMES[: seat.number]
            seat.name = next(name for name in in_turn if name_key(name) not in taken)
