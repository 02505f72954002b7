"""What the people of a friendly room do about one another: names, links and a rematch."""

from django.db import transaction
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits, receipts
from tournaments.errors import Conflict, Invalid
from tournaments.models import RoomSeat, texts
from tournaments.rooms import names, opening, playing, stored_rooms


def why_no_renaming(seat: RoomSeat) -> str:
    """Say why the seat's name is fixed, or nothing if it is not."""
    room = seat.room
    if not room.is_friendly or room.is_public:  # Among strangers, new names would be a chat.
        return _("Names are fixed at an open table, and in a rated or a tournament's match.")
    return _("This match is over.") if room.is_finished else ""


def rename(seat: RoomSeat, name: str) -> None:
    if reason := why_no_renaming(seat):
        raise Conflict(reason)
    name = texts.checked_line(name, limits.NAME_LENGTH)
    if not name:
        raise Invalid(_("Give a name."))
    others = [each for number, each in enumerate(names.of(seat.room)) if number != seat.number]
    if name_key(name) in map(name_key, others):
        raise Invalid(_("Somebody at this table is already called “%s”.") % name)
    with transaction.atomic():
        stored_rooms.touch(seat.room)
        RoomSeat.objects.filter(pk=seat.pk).update(name=name)
    seat.name = name
    stored_rooms.reload(seat.room)


def of(host: RoomSeat) -> list[RoomSeat]:
    """List the seats of the friends whom this seat invited. Only the room's opener has any."""
    room = host.room
    first, *others = room.people
    if not room.is_friendly or first.pk != host.pk:
        return []
    return opening.invitations(host) if room.is_public else others  # The rest may be strangers.


def renew_link(host: RoomSeat, number: int) -> RoomSeat:
    """Give a friend's seat a new link, and end the old one.

    Once somebody has come by a link it is theirs, since a new one would show the host their tiles.
    """
    guest = next((each for each in of(host) if each.number == number), None)
    if guest is None:
        raise Invalid(_("You did not invite a friend to seat %d.") % number)
    with transaction.atomic():
        stored_rooms.touch(host.room)
        receipts.sign()
        guest.token = opening.new_token()
        unused = RoomSeat.objects.filter(pk=guest.pk, is_taken=False, came_at=None)
        if not unused.update(token=guest.token):
            raise Conflict(_("Somebody has already come by that link, so it cannot be renewed."))
    return guest


def ask_for_rematch(seat: RoomSeat, address: str) -> RoomSeat:
    """Go on to the same seat in the next room, and let those who are still here know."""
    following = opening.rematch(seat, address)
    if following.came_at is None:
        playing.arrive(following)
        stored_rooms.touch(seat.room)
    return following
