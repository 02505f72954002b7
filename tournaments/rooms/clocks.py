"""A room's clock: time for each move, and for each seat a reserve that lasts the match.

This works out what the room's columns should be, and stores nothing.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from engine.live import MatchInPlay
from engine.match_rules import SEATS
from tournaments import limits
from tournaments.errors import Invalid
from tournaments.models import Room

READING_SECONDS = 10
"""A seat's first move of a later hand has this much more, for reading how the last one ended."""


class Clock(NamedTuple):
    seconds: int
    reserve: int


def fields(clock: Clock | None, players: int) -> dict[str, Any]:
    """Check a clock, and return the fields of a new room that has it."""
    if clock is None:
        return {}
    most = limits.CLOCK_SECONDS
    if type(clock.seconds) is not int or not 1 <= clock.seconds <= most:
        raise Invalid(_("A clock's time for each move must be from 1 to %d seconds.") % most)
    if type(clock.reserve) is not int or not 0 <= clock.reserve <= most:
        raise Invalid(_("A clock's reserve must be from 0 to %d seconds.") % most)
    reserves = [clock.reserve] * players
    return {"clock_seconds": clock.seconds, "clock_reserve": clock.reserve, "reserves": reserves}


def of(room: Room) -> Clock | None:
    if room.clock_seconds is None:
        return None
    return Clock(room.clock_seconds, room.clock_reserve or 0)


def has_started(room: Room, moves: str, stand_ins: Collection[int]) -> bool:
    """Say whether the clock applies yet. It waits for everybody, or for a friendly first move."""
    if room.clock_seconds is None or room.is_waiting:
        return False
    if room.is_rated or all(each.came_at or each.number in stand_ins for each in room.people):
        return True
    return room.is_friendly and any(f"{SEATS[each.number]}:" in moves for each in room.people)


def due_at(room: Room, match: MatchInPlay, reserves: list[float], now: datetime) -> datetime | None:
    """Return when the time runs out for a person whose turn begins now."""
    if room.clock_seconds is None:
        return None
    hand = match.hand
    seconds = room.clock_seconds + reserves[hand.turn]
    if len(match.hands) > 1 and all(mover != hand.turn for mover, _move in hand.history):
        seconds += READING_SECONDS
    return now + timedelta(seconds=seconds)


def seconds_left(room: Room, now: datetime) -> float | None:
    """Return the time for this move with the reserve, or None while the clock is not running."""
    if room.due_at is None:
        return None
    return max(round((room.due_at - now).total_seconds(), 3), 0.0)


def reserves_at(room: Room, turn: int, now: datetime) -> list[float]:
    """Return each seat's reserve, less what the seat in `turn` has spent of it on this move."""
    reserves, left = list(room.reserves), seconds_left(room, now)
    if left is not None:
        reserves[turn] = min(reserves[turn], left)
    return reserves


def state(room: Room, turn: int, now: datetime) -> dict[str, Any] | None:
    """Describe the clock. It gives no time of day, since a browser's may be wrong."""
    if (clock := of(room)) is None:
        return None
    return clock._asdict() | {
        "has_started": has_started(room, room.moves, room.stand_ins),
        "reserves": reserves_at(room, turn, now),
        "left": seconds_left(room, now),
    }
