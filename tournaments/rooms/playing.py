"""What a seat sees of its room, and making its moves."""

import json
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from engine.live import MatchInPlay
from engine.match import RefereedMatch
from engine.records import Record, write_record
from engine.view import move_notation
from tournaments.errors import Conflict, Invalid
from tournaments.models import Room, RoomSeat
from tournaments.rooms import opening, positions, replies, stored_rooms

TIME_LEFT = 3600
"""A room has no clock, but a bot's view must give a time."""


def state(seat: RoomSeat) -> dict[str, Any]:
    """Describe the room as this seat may see it. Bots whose turn it is are asked to reply."""
    room = seat.room
    replies.catch_up(room)
    match = stored_rooms.match_of(room)
    view = json.loads(match.views()[seat.number].as_text(TIME_LEFT))
    return {
        "id": room.pk,
        "status": "finished" if room.is_finished else "playing",
        "turn": None if room.is_finished else match.hand.turn,
        "step": room.step,
        "scores": match.scores,
        "winner": match.side_ahead if room.is_finished else None,
        "names": [str(each) for each in room.seated],
        "view": view | {"legal": []} if room.is_finished else view,
    }


def play(seat: RoomSeat, step: int, move: Mapping[str, Any] | str) -> None:
    """Make a move from the view's `legal`, or written as `6-3@L`. A repeat changes nothing."""
    room, text = seat.room, move if isinstance(move, str) else move_notation(move)
    if text is None:
        raise Invalid(_("Send one of the moves in the view's “legal”, as it is written there."))
    if step == room.step and not room.is_finished:
        match = stored_rooms.match_of(room)
        if match.hand.turn != seat.number:
            raise Conflict(_("It is not your turn."))
        moves = _make(match, text) + positions.replies(match, stored_rooms.bots_of(room), None)
        if stored_rooms.add_moves(room, moves):
            if not seat.is_taken:
                opening.sit(seat, None)
            replies.catch_up(room)
            return
    if 0 <= step < room.step and room.moves.split()[step] == positions.written(seat.number, text):
        return
    if room.is_finished:
        raise Conflict(_("This match is over."))
    message = _("The match is at step %(now)d, not %(step)d. Read the room again.")
    raise Conflict(message % {"now": room.step, "step": step})


def record_of(room: Room) -> Record:
    """Return the hands that are over, which hide nothing any more."""
    over = RefereedMatch(room.rules)
    over.hands = [hand for hand in stored_rooms.match_of(room).hands if hand.over]
    names = [str(seat) for seat in room.seated]
    return Record(names, over, {"Date": room.moved_at.date().isoformat()})


def record_text(room: Room) -> str:
    return write_record(record_of(room))


def _make(match: MatchInPlay, text: str) -> str:
    legal = {str(move): move for move in match.hand.legal}
    if text not in legal:
        message = _("“%(move)s” is not a legal move now. Choose from: %(legal)s.")
        raise Invalid(message % {"move": text[:30], "legal": ", ".join(legal)})
    return positions.make(match, legal[text])
