"""Finding rooms, and writing to them."""

from collections.abc import Collection
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.live import MatchInPlay
from tournaments.errors import Conflict, Gone
from tournaments.jobs import queue
from tournaments.models import Job, Room, RoomSeat
from tournaments.rooms import clocks, positions

KEPT_FINISHED = timedelta(days=30)
FOREVER = datetime(9000, 1, 1, tzinfo=UTC)
"""When a room expires that a tournament or an account keeps."""
STAND_IN = "tidy"


def check_enabled() -> None:
    if not settings.ROOMS_ARE_ON:
        raise Gone(_("Playing is turned off on this site."))


def seats() -> QuerySet[RoomSeat]:
    """Return the seats of rooms that have not expired."""
    return RoomSeat.objects.filter(room__expires_at__gt=timezone.now()).select_related("room")


def seat_with(token: str) -> RoomSeat | None:
    """Find a seat with its room. Pages ask several times a second, so the SQL is written out."""
    if not token.isalnum():
        return None
    # The room is read first, so that its seats are never older than its revision.
    own_room = "SELECT room_id FROM tournaments_roomseat WHERE token = %s"
    rooms = Room.objects.raw(f"SELECT * FROM tournaments_room WHERE id = ({own_room})", [token])
    for room in rooms:
        query = "SELECT * FROM tournaments_roomseat WHERE room_id = %s ORDER BY number"
        room.seated = list(RoomSeat.objects.raw(query, [room.pk]))
        for seat in room.seated:
            if seat.token == token and room.expires_at > timezone.now():
                seat.room = room
                return seat
    return None


def gone() -> Gone:
    text = _(
        "There is no such room. Its host may have closed it or made a new link, so ask them. "
        "A room that is left is also removed after some days."
    )
    return Gone(text)


def void() -> Conflict:
    return Conflict(
        _("This room no longer counts: its match has a result or other players, or was removed.")
    )


def match_of(room: Room) -> MatchInPlay:
    """Return the room's match. It holds every tile, so show only what a seat's view has."""
    match = positions.after(room.rules, room.seed, room.moves)
    if room.forfeiter is not None:
        match.forfeit(room.forfeiter)
    return match


def bots_of(room: Room, stand_ins: Collection[int] | None = None) -> list[str]:
    """Name the bot that moves at once for each seat, or "" where the room waits.

    When every person is away, their stand-ins wait for the clock, or the match would be over before
    anybody came back.
    """
    away = room.stand_ins if stand_ins is None else stand_ins
    if len(away) == len(room.people):
        away = ()
    return [STAND_IN if seat.number in away else seat.bot for seat in room.seated]


def reload(room: Room) -> None:
    try:
        room.refresh_from_db()
    except Room.DoesNotExist:
        raise gone() from None
    vars(room).pop("seated", None)


def change(room: Room, **fields: Any) -> bool:
    """Write to a room, unless it has changed since it was read. Either way, it is up to date."""
    fields["revision"] = room.revision + 1
    if not Room.objects.filter(pk=room.pk, revision=room.revision).update(**fields):
        reload(room)
        return False
    for name, value in fields.items():
        setattr(room, name, value)
    return True


def touch(room: Room) -> None:
    """Tell the room's pages that one of its seats has changed, and bring `room` up to date."""
    Room.objects.filter(pk=room.pk).update(revision=F("revision") + 1)
    reload(room)


def add_moves(room: Room, moves: str, stand_ins: list[int] | None = None) -> bool:
    """Store the next moves as `change` does. `stand_ins` replaces the room's, before the moves."""
    now, away = timezone.now(), room.stand_ins if stand_ins is None else stand_ins
    text = room.moves + positions.marked(moves, away)
    match = positions.after(room.rules, room.seed, text)
    fields = {
        "moves": text,
        "step": room.step + moves.count(" "),
        "stand_ins": away,
        "reserves": clocks.reserves_at(room, positions.first_mover(moves), now),
    }
    if positions.is_finished(match):
        return finish(room, match, **fields)
    return begin_turn(room, match, **fields)


def begin_turn(room: Room, match: MatchInPlay, **fields: Any) -> bool:
    """Store these fields as `change` does, and give the seat in turn its time from now."""
    now, away = timezone.now(), fields.get("stand_ins", room.stand_ins)
    due_at = None
    is_timed = clocks.has_started(room, fields.get("moves", room.moves), away)
    if is_timed and not bots_of(room, away)[match.hand.turn]:
        due_at = clocks.due_at(room, match, fields.get("reserves", room.reserves), now)
    expires_at = FOREVER if room.match_id else max(room.expires_at, now + Room.KEPT_UNFINISHED)
    return change(room, due_at=due_at, moved_at=now, expires_at=expires_at, **fields)


def finish(room: Room, match: MatchInPlay, **fields: Any) -> bool:
    """End the room as `change` does, with the outcome of `match`."""
    now = timezone.now()
    is_kept = room.match_id or any(seat.user_id for seat in room.seated)
    fields |= {
        "is_finished": True,
        "scores": match.scores,
        "winner": match.side_ahead,
        "due_at": None,
        "moved_at": now,
        "expires_at": FOREVER if is_kept else now + KEPT_FINISHED,
    }
    has_result = room.match_id or room.is_rated
    # A lone statement holds SQLite's lock for far less time than a transaction does.
    with transaction.atomic() if has_result else nullcontext():
        is_stored = change(room, **fields)
        if is_stored and has_result:
            # A worker enters the result, since that needs the league's lock.
            share = f"room {room.pk}"
            queue.enqueue(Job.Kind.ROOM_RESULT, room.pk, Job.Priority.SOMEONE_WAITS, share)
    return is_stored
