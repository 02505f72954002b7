"""All that the table's page is told of a room, as JSON."""

from typing import Any

from django.utils.translation import gettext as _

from engine.hand import End
from engine.records import Record
from tournaments.models import Room, RoomSeat
from tournaments.replay import words
from tournaments.rooms import (
    choices,
    names,
    opening,
    playing,
    readers,
    scenes,
    stored_rooms,
    verdicts,
)


def of(room: Room, seat: RoomSeat | None, after: int | None) -> dict[str, Any]:
    """Describe the room and its scenes since the step `after`. A watcher has no `seat`."""
    game = Record(names.of(room), stored_rooms.match_of(room))
    if room.is_finished and room.forfeiter is None:  # The limit on hands leaves one more dealt.
        game = playing.record_of(room)
    number = seat.number if seat else None
    verdict = verdicts.of(room, game, number)
    reader = readers.of(seat)
    labelled = words.labelled(game, reader)
    return playing.public_state(room) | {
        "is_over": room.is_finished,
        "names": [game.name_at(each) for each in range(room.players)],
        "awaited": [guest.number for guest in opening.invitations(seat)] if seat else [],
        "present": [each.number for each in room.seated if each.came_at],
        "bots": [_level(room, each) for each in room.seated],
        "rematch": _rematch(room, seat, game) if seat else "",
        "labels": labelled.players,
        "sides": labelled.side_names,
        "earlier": [
            hand.scores for hand in game.match.hands if hand.over and hand.end is not End.FORFEIT
        ],
        "hands": [] if room.is_waiting else scenes.hands_since(game, reader, after, verdict),
    }


def _level(room: Room, seat: RoomSeat) -> str:
    """Say that a bot plays the seat, and how well."""
    if seat.number in room.stand_ins:
        return _("away")
    return choices.bot_title(seat.bot) if seat.bot else ""


def _rematch(room: Room, seat: RoomSeat, game: Record) -> str:
    """Say who else has gone on to the rematch."""
    if room.rematch_id is None or room.match_state:
        return ""
    come = stored_rooms.seats().filter(room=room.rematch_id, came_at__isnull=False)
    numbers = come.exclude(number=seat.number).values_list("number", flat=True)
    text = _("%(name)s wants a rematch.")
    return " ".join(text % {"name": game.name_at(number)} for number in numbers)
