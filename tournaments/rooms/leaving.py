"""Resigning, running out of time, and the bots that stand in for people who are away."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict
from tournaments.models import Room, RoomSeat
from tournaments.rooms import clocks, positions, replies, stored_rooms

LONG_ABSENCE = timedelta(minutes=2)


def check_in_play(room: Room) -> None:
    if room.is_finished:
        raise Conflict(_("This match is over."))
    if room.is_waiting:
        raise Conflict(_("This match has not begun. It is waiting for its players."))
    if room.is_void:
        raise stored_rooms.void()


def resign(seat: RoomSeat) -> None:
    """Give the match up for the seat's side, in or out of turn. A repeat changes nothing."""
    room = seat.room
    while (room.forfeiter, room.forfeit) != (seat.number, Room.Forfeit.RESIGNED):
        check_in_play(room)
        questions.double_check(_what_resigning_means(room), _("Resign"))
        _forfeit(room, seat.number, Room.Forfeit.RESIGNED)


def _what_resigning_means(room: Room) -> str:
    words = [_("If you resign, you lose this match and it ends for everybody.")]
    if len(room.rules.sides) < room.players:
        words.append(_("Your partner loses with you."))
    if room.is_rated:
        words.append(_("It counts as a loss in your rating."))
    if room.match and (best_of := room.match.tournament.best_of) > 1:
        words.append(_("You give up the whole best of %d, and not only this game.") % best_of)
    elif room.match:
        words.append(_("The tournament records it as your forfeit."))
    return " ".join(words)


def run_out(room: Room, now: datetime) -> None:
    """End the turn of a seat whose time is up. A move that is stored first stands."""
    while room.due_at and room.due_at <= now:
        turn = stored_rooms.match_of(room).hand.turn
        if room.expires_at <= now:  # Its tournament or league has been removed.
            stored_rooms.change(room, due_at=None)
        elif not room.is_friendly:
            _forfeit(room, turn, Room.Forfeit.OUT_OF_TIME)
        elif _stand_in(room):
            replies.catch_up(room)
            return


def may_hand_over_in(room: Room, turn: int, now: datetime) -> float | None:
    """Return the seconds until the others may give this turn's seat to a bot, if they ever may."""
    if not (room.is_in_play and room.is_friendly) or room.due_at or len(room.people) < 2:
        return None
    if stored_rooms.bots_of(room)[turn]:
        return None
    since = max(room.moved_at, room.seated[turn].came_at or room.moved_at)
    return max(round((since + LONG_ABSENCE - now).total_seconds(), 3), 0.0)


def hand_over(seat: RoomSeat) -> None:
    """Have a bot play for the person whom this seat has long been waiting for."""
    room = seat.room
    come_back(seat)
    while True:
        check_in_play(room)
        if not room.is_friendly:
            raise Conflict(_("A bot cannot play for somebody in a rated or a tournament's match."))
        if room.due_at:
            raise Conflict(_("The clock is running. A bot takes the seat when its time is up."))
        turn = stored_rooms.match_of(room).hand.turn
        seconds = may_hand_over_in(room, turn, timezone.now())
        if seconds is None or turn == seat.number:
            raise Conflict(_("You are not waiting for another person."))
        if seconds:
            raise Conflict(_("Give them a little longer. Try again in %d s.") % (seconds + 1))
        if _stand_in(room):
            replies.catch_up(room)
            return


def come_back(seat: RoomSeat) -> None:
    """Take a seat back from its stand-in, if it has one. A reserve that was spent stays spent."""
    room = seat.room
    while room.is_in_play and seat.number in room.stand_ins:
        away = [number for number in room.stand_ins if number != seat.number]
        match = stored_rooms.match_of(room)
        if match.hand.turn in room.stand_ins:
            stored_rooms.begin_turn(room, match, stand_ins=away)
        else:  # Somebody else is thinking, and their time runs on.
            stored_rooms.change(room, stand_ins=away)
        replies.catch_up(room)


def _forfeit(room: Room, number: int, reason: Room.Forfeit) -> None:
    match = stored_rooms.match_of(room)
    reserves = clocks.reserves_at(room, match.hand.turn, timezone.now())
    match.forfeit(number)
    stored_rooms.finish(room, match, forfeiter=number, forfeit=reason.value, reserves=reserves)


def _stand_in(room: Room) -> bool:
    """Give the seat in turn to a bot, which plays that turn. Say whether this was stored."""
    match = stored_rooms.match_of(room)
    turn = match.hand.turn
    only_this = [stored_rooms.STAND_IN if each == turn else "" for each in range(room.players)]
    moves = positions.replies(match, only_this, None)
    return stored_rooms.add_moves(room, moves, sorted({*room.stand_ins, turn}))
