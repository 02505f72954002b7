"""What a seat sees of its room, and making its moves."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.live import MatchInPlay
from engine.match import RefereedMatch
from engine.records import Record, write_record
from engine.view import move_notation
from tournaments.errors import Conflict, Invalid
from tournaments.models import Room, RoomSeat
from tournaments.rooms import clocks, leaving, names, opening, positions, replies, stored_rooms

TIME_LEFT = 3600
"""A bot's view must give a time, even in a room that has no clock."""


class Outcome(NamedTuple):
    scores: list[int]
    winner: int | None  # A side. None for a tie, or before the end.


def state(seat: RoomSeat) -> dict[str, Any]:
    """Describe the room as this seat may see it. Bots whose turn it is are asked to reply."""
    room = seat.room
    arrive(seat)
    replies.catch_up(room)
    match = stored_rooms.match_of(room)
    shown = _public_state(room, match)
    if room.is_waiting:
        return shown | {"view": None}
    time_left: float = TIME_LEFT
    if clock := shown["clock"]:
        is_running = clock["left"] is not None and shown["turn"] == seat.number
        in_full = clock["seconds"] + clock["reserves"][seat.number]
        time_left = clock["left"] if is_running else in_full
    view = json.loads(match.views()[seat.number].as_text(time_left))
    return shown | {"view": view if room.is_in_play else view | {"legal": []}}


def public_state(room: Room) -> dict[str, Any]:
    """Describe the room as anyone who may watch it sees it. This holds no tile."""
    return _public_state(room, stored_rooms.match_of(room))


def _public_state(room: Room, match: MatchInPlay) -> dict[str, Any]:
    now, turn = timezone.now(), match.hand.turn
    return {
        "id": room.pk,
        "status": room.status,
        "turn": turn if room.is_in_play else None,
        "step": room.step,
        "revision": room.revision,
        "scores": match.scores,
        "winner": match.side_ahead if room.is_finished else None,
        "names": names.of(room),
        "clock": clocks.state(room, turn, now),
        "stand_ins": room.stand_ins,
        "may_hand_over_in": leaving.may_hand_over_in(room, turn, now),
        "forfeit": {"seat": room.forfeiter, "reason": room.forfeit} if room.forfeit else None,
    }


def outcome(room: Room) -> Outcome:
    """Return the scores and the winner. The moves are read only if these are not stored."""
    if room.scores is not None:
        return Outcome(room.scores, room.winner)
    match = stored_rooms.match_of(room)
    return Outcome(match.scores, match.side_ahead if room.is_finished else None)


def arrive(seat: RoomSeat) -> None:
    """Note that the seat's person has come. The last to come starts the match and its clock."""
    room = seat.room
    if seat.came_at is None and not room.is_finished:
        seat.came_at = timezone.now()
        RoomSeat.objects.filter(pk=seat.pk, came_at=None).update(came_at=seat.came_at)
        stored_rooms.touch(room)
    opening.keep_waiting(seat)
    if room.is_waiting and opening.is_everybody_there(room):
        begin(room)
    _start_clock(room)


def begin(room: Room) -> None:
    """Start a room that was waiting, with its clock and its bots."""
    while room.is_waiting:
        stored_rooms.change(room, is_waiting=False, listed_until=None, moved_at=timezone.now())
    _start_clock(room)
    replies.catch_up(room)


def _start_clock(room: Room) -> None:
    while room.is_in_play and not room.due_at:
        if not clocks.has_started(room, room.moves, room.stand_ins):
            return
        match = stored_rooms.match_of(room)
        if stored_rooms.bots_of(room)[match.hand.turn]:
            return
        stored_rooms.begin_turn(room, match)


def play(seat: RoomSeat, step: int, move: Mapping[str, Any] | str) -> None:
    """Make a move from the view's `legal`, or written as `6-3@L`. A repeat changes nothing."""
    room, text = seat.room, move if isinstance(move, str) else move_notation(move)
    if text is None:
        raise Invalid(_("Send one of the moves in the view's “legal”, as it is written there."))
    arrive(seat)
    while step == room.step and room.is_in_play:
        match = stored_rooms.match_of(room)
        if match.hand.turn != seat.number:
            raise Conflict(_("It is not your turn."))
        away = [number for number in room.stand_ins if number != seat.number]
        bots = stored_rooms.bots_of(room, away)
        moves = _make(match, text) + positions.replies(match, bots, None)
        if stored_rooms.add_moves(room, moves, away):
            if not seat.is_taken:
                opening.sit(seat, None)
            replies.catch_up(room)
            return
    if 0 <= step < room.step and room.moves.split()[step] == positions.written(seat.number, text):
        return
    leaving.check_in_play(room)
    message = _("The match is at step %(now)d, not %(step)d. Read the room again.")
    raise Conflict(message % {"now": room.step, "step": step})


def record_of(room: Room) -> Record:
    """Return the hands that are over, which hide nothing any more."""
    over = RefereedMatch(room.rules)
    over.hands = [hand for hand in stored_rooms.match_of(room).hands if hand.over]
    over.forfeiter = room.forfeiter
    return Record(names.of(room), over, {"Date": room.moved_at.date().isoformat()})


def record_text(room: Room) -> str:
    return write_record(record_of(room))


def _make(match: MatchInPlay, text: str) -> str:
    legal = {str(move): move for move in match.hand.legal}
    if text not in legal:
        message = _("“%(move)s” is not a legal move now. Choose from: %(legal)s.")
        raise Invalid(message % {"move": text[:30], "legal": ", ".join(legal)})
    return positions.make(match, legal[text])
