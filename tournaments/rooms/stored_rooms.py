"""Finding rooms, and adding moves to them."""

from collections.abc import Iterator
from contextlib import nullcontext
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.live import MatchInPlay
from tournaments import limits
from tournaments.errors import Gone
from tournaments.jobs import queue
from tournaments.models import Job, Room, RoomSeat, prepared_queries
from tournaments.rooms import positions

KEPT_UNFINISHED = timedelta(days=7)
KEPT_FINISHED = timedelta(days=30)


def check_enabled() -> None:
    if not settings.ROOMS_ARE_ON:
        raise Gone(_("Playing is turned off on this site."))


def seats() -> QuerySet[RoomSeat]:
    """Return the seats of rooms that have not expired."""
    return RoomSeat.objects.filter(room__expires_at__gt=timezone.now()).select_related("room")


def seat_with(token: str) -> RoomSeat | None:
    """Find a seat with its room. Pages ask several times a second, so the SQL is written out."""
    own_room = "SELECT room_id FROM tournaments_roomseat WHERE token = %s"
    query = f"SELECT * FROM tournaments_roomseat WHERE room_id = ({own_room}) ORDER BY number"
    seated = list(RoomSeat.objects.raw(query, [token])) if token.isalnum() else []
    for seat in seated:
        if seat.token == token:
            seat.room = room = prepared_queries.row_or_404(
                Room, prepared_queries.BY_ID, seat.room_id
            )
            room.seated = seated
            return seat if room.expires_at > timezone.now() else None
    return None


def unwanted() -> Iterator[QuerySet[Room]]:
    """Yield the rooms that have expired, and then visitors' oldest finished ones past a limit."""
    for is_finished in (False, True):  # Each kind has its own index.
        yield Room.objects.filter(is_finished=is_finished, expires_at__lte=timezone.now())
    finished, most = Room.objects.filter(is_finished=True), limits.FINISHED_ROOMS_AT_AN_ADDRESS
    counts = finished.values_list("opened_from").annotate(count=Count("pk"))
    for address, _count in list(counts.filter(count__gt=most)):
        yield _all_but_the_latest(finished.filter(opened_from=address), most)
    if finished.count() > limits.FINISHED_ROOMS:
        yield _all_but_the_latest(finished, limits.FINISHED_ROOMS)


def _all_but_the_latest(rooms: QuerySet[Room], most: int) -> QuerySet[Room]:
    rooms = rooms.filter(match=None).exclude(seats__user__isnull=False)
    moved_at = rooms.order_by("-moved_at").values_list("moved_at", flat=True)[most:].first()
    return rooms.filter(moved_at__lte=moved_at) if moved_at else rooms.none()


def gone() -> Gone:
    return Gone(_("There is no such room. A room that is left is removed after some days."))


def match_of(room: Room) -> MatchInPlay:
    """Return the room's match. It holds every tile, so show only what a seat's view has."""
    return positions.after(room.rules, room.seed, room.moves)


def bots_of(room: Room) -> list[str]:
    return [seat.bot for seat in room.seated]


def reload(room: Room) -> None:
    try:
        room.refresh_from_db()
    except Room.DoesNotExist:
        raise gone() from None


def add_moves(room: Room, moves: str) -> bool:
    """Store the next moves, unless others were stored first. Either way, `room` is up to date."""
    now, text = timezone.now(), room.moves + moves
    is_finished = positions.is_finished(positions.after(room.rules, room.seed, text))
    changes = {
        "moves": text,
        "step": room.step + moves.count(" "),
        "is_finished": is_finished,
        "moved_at": now,
        "expires_at": max(
            room.expires_at, now + (KEPT_FINISHED if is_finished else KEPT_UNFINISHED)
        ),
    }
    has_result = is_finished and room.match_id
    # A lone statement holds SQLite's lock for far less time than a transaction does.
    with transaction.atomic() if has_result else nullcontext():
        is_stored = Room.objects.filter(pk=room.pk, step=room.step).update(**changes)
        if is_stored and has_result:
            # A worker enters the result, since that needs the league's lock.
            share = f"room {room.pk}"
            queue.enqueue(Job.Kind.ROOM_RESULT, room.pk, Job.Priority.SOMEONE_WAITS, share)
    if is_stored:
        vars(room).update(changes)
    else:
        reload(room)
    return bool(is_stored)
