"""A seat's news in the stream itself, which spares the site two requests a seat for every move."""

import logging
from collections.abc import Collection
from typing import Any, NamedTuple

from django.utils import timezone, translation

from tournaments.models import Room, RoomSeat
from tournaments.rooms import table_news

logger = logging.getLogger(__name__)


class Listener(NamedTuple):
    """A seat whose page has been told of everything up to a step."""

    room: int
    token: str
    language: str
    step: int

    def __str__(self) -> str:
        return f"{self.room} {self.token} {self.language} {self.step}"

    @classmethod
    def of(cls, seat: RoomSeat) -> "Listener":
        return cls(seat.room_id, str(seat.token), translation.get_language(), seat.room.step)

    @classmethod
    def parse(cls, text: str) -> "Listener":
        room, token, language, step = text.split()
        return cls(int(room), token, language, int(step))


def for_all(listeners: Collection[Listener]) -> dict[Listener, dict[str, Any]]:
    """Give news to each listener whose token still holds a seat in a room that is in play."""
    seats, news = _seats_by_token({listener.room for listener in listeners}), {}
    for listener in sorted(listeners):  # A room's seats come together, and share its layout.
        if (seat := seats.get(listener.token)) and seat.room.is_in_play:
            try:
                with translation.override(listener.language):
                    told = table_news.of(seat.room, seat, listener.step)
            except Exception:  # One room must not cut the streams of all.
                logger.exception("The news of room %d could not be streamed", listener.room)
            else:
                news[listener] = told | {"after": listener.step}
    return news


def _seats_by_token(ids: set[int]) -> dict[str | None, RoomSeat]:
    # The rooms are read first, so that their seats are never older than their revisions.
    rooms = Room.objects.filter(expires_at__gt=timezone.now()).in_bulk(ids)
    for room in rooms.values():
        room.seated = []
    seats = list(RoomSeat.objects.filter(room__in=rooms))
    for seat in seats:
        seat.room = rooms[seat.room_id]
        seat.room.seated.append(seat)
    return {seat.token: seat for seat in seats}
