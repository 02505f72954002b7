"""Watching a room. A watcher sees what lies face up, and changes nothing."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from engine.moves import DRAW, Draw
from engine.view import move_dict
from tournaments.models import Room
from tournaments.rooms import opening, playing, replies, stored_rooms

LIVELY = timedelta(minutes=10)
"""A public room is listed for this long after its last move."""


def listed() -> QuerySet[Room]:
    """Return the public rooms that are in play, the newest first."""
    now = timezone.now()
    rooms = Room.objects.filter(is_public=True, is_finished=False, moved_at__gt=now - LIVELY)
    rooms = rooms.filter(is_waiting=False, expires_at__gt=now)
    return rooms.prefetch_related("seats").order_by("-pk")


def allow(room: Room) -> None:
    """Give the room a link for watchers, unless it has one."""
    Room.objects.filter(pk=room.pk, watch_token=None).update(watch_token=opening.new_token())
    stored_rooms.reload(room)


def state(room: Room) -> dict[str, Any]:
    """Describe the room with its table, in the words of a bot's view."""
    replies.catch_up(room)
    about = {"game": room.game, "rules": room.rules.options(), "sides": room.rules.sides}
    return playing.public_state(room) | about | {"table": None if room.is_waiting else _table(room)}


def _table(room: Room) -> dict[str, Any]:
    hand = stored_rooms.match_of(room).hand
    return {
        "held": [tiles.bit_count() for tiles in hand.held],
        "boneyard": len(hand.boneyard),
        "ends": hand.layout.ends,
        "doubles": [end for end in hand.layout.ends if end in hand.layout.doubles],
        **hand.layout.signs(),
        "history": [
            {"seat": seat, **move_dict(DRAW if isinstance(move, Draw) else move)}
            for seat, move in hand.history
        ],
    }
