"""Open tables: rooms that wait until strangers, or else bots, have taken their open seats."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import limits, receipts
from tournaments.accounts import throttle
from tournaments.accounts.users import public_name
from tournaments.errors import Conflict, Invalid
from tournaments.models import Room, RoomSeat, User, texts
from tournaments.rooms import choices, names, opening, playing, rated_rules, stored_rooms


def listed() -> QuerySet[Room]:
    """Return the tables whose hosts are waiting, those that have waited longest first."""
    now = timezone.now()
    rooms = Room.objects.filter(listed_until__gt=now, expires_at__gt=now)
    return rooms.prefetch_related("seats").order_by("moved_at", "pk")


def why_closed(room: Room) -> str:
    """Say why nobody can join the table now, or nothing if they can."""
    if not any(seat.is_open for seat in room.seated):
        return _("That table is full.")
    if not room.listed_until or room.listed_until <= timezone.now():
        return _("That table's host has gone away.")
    return ""


def join(room: Room, user: User | None, name: str, address: str) -> RoomSeat:
    """Take the first open seat. Whoever takes the last one starts the match."""
    stored_rooms.check_enabled()
    name = texts.checked_line(name, limits.NAME_LENGTH)
    if room.is_rated:
        rated_rules.check_player(user, name)
    throttle.spend(throttle.JOIN, address)
    with _changing_seats(room):
        if user and any(each.user_id == user.pk for each in room.seated):
            raise Conflict(_("You already have a seat at that table. It is in your rooms."))
        if reason := why_closed(room):
            raise Conflict(reason)
        now, seat = timezone.now(), next(each for each in room.seated if each.is_open)
        if user and room.is_rated:
            rated_rules.check_meetings(user.pk, room.people)
        seat.token, seat.user, seat.is_taken, seat.came_at = opening.new_token(), user, True, now
        seat.name = name or (public_name(user) if user else "")
        seat.save()
        _begin_if_full(room)
    if not room.is_waiting:
        playing.begin(room)
    return seat


def may_fill(seat: RoomSeat) -> bool:
    """Say whether this is the host of a table that has open seats."""
    people = seat.room.people
    return seat.number == people[0].number and any(each.is_open for each in people)


def fill(host: RoomSeat, level: str = choices.USUAL_LEVEL) -> None:
    """Give the open seats to house bots, and start. If there are none, nothing changes."""
    room = host.room
    if level not in choices.LEVELS:
        message = _("“%(level)s” is not a level. Choose from: %(levels)s.")
        raise Invalid(message % {"level": level[:30], "levels": ", ".join(choices.LEVELS)})
    with _changing_seats(room):
        if host.number != room.people[0].number:
            raise Conflict(_("Only the table's host can give its seats to bots."))
        if not may_fill(host):
            return
        bots = choices.bots(level, is_rated=room.is_rated, seated=[s.bot for s in room.seated])
        filled = [seat for seat in room.seated if seat.is_open]
        for seat in filled:
            seat.bot = next(bots)
        names.give_to_bots(room.seated)
        RoomSeat.objects.bulk_update(filled, ["bot", "name"])
        _begin_if_full(room)
    playing.begin(room)


def leave(seat: RoomSeat) -> None:
    """Leave a room that has not begun, with no result. The seat's link stops working.

    The seat is open again, unless it was the host's or a rematch's. Then the room is removed.
    """
    room = seat.room
    with _changing_seats(room):
        if room.seated[seat.number].token != seat.token:  # It has been left already.
            return
        if not room.is_waiting:
            raise Conflict(_("The match has just begun. To leave it now, resign."))
        if room.listed_until and seat.number != room.people[0].number:
            empty = {"token": None, "user": None, "name": "", "is_taken": False, "came_at": None}
            RoomSeat.objects.filter(pk=seat.pk).update(**empty)
            return
        for earlier in Room.objects.filter(rematch=room):
            stored_rooms.touch(earlier)
        Room.objects.filter(pk=room.pk).delete()


@contextmanager
def _changing_seats(room: Room) -> Iterator[None]:
    """Open a transaction that holds the room's row, and bring `room` up to date in it."""
    with transaction.atomic():
        stored_rooms.touch(room)
        if room.expires_at <= timezone.now():
            raise stored_rooms.gone()
        receipts.sign()
        yield


def _begin_if_full(room: Room) -> None:
    """End the wait in the write that fills the table, so that nobody can leave in between."""
    if not any(seat.is_open for seat in room.seated):
        stored_rooms.change(room, is_waiting=False, listed_until=None, moved_at=timezone.now())
