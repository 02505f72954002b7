"""Letting a tournament's match be played in a room, and entering how it went."""

from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.games import GAMES
from engine.rules import rules_for_sides
from tournaments import limits, questions
from tournaments.errors import Conflict, Refusal
from tournaments.games import without_wins
from tournaments.leagues import overtaken_rooms
from tournaments.leagues.lock import lock_league
from tournaments.models import Match, Room, RoomSeat
from tournaments.results import entering
from tournaments.results.entries import check_outcome, is_decided
from tournaments.rooms import clocks, opening, standings, stored_rooms


def why_no_room(match: Match) -> str:
    """Say why the match cannot be given a room now, or nothing if it can."""
    if match.game not in GAMES:
        return _("The site does not know this game's rules, so it cannot be played in a room.")
    if match.tournament.is_team_event or match.tournament.is_for_bots:
        return _("A fixture of teams, or a match between bots, cannot be played in a room.")
    if match.status not in Match.IN_PLAY or not all(match.sides):
        return _("Only a match that is ready and has no result can be played in a room.")
    return ""


def room_of(match: Match) -> Room | None:
    """Find the room in which the match is being played, as it is now seated."""
    rooms = Room.objects.filter(
        match=match, match_state=match.room_state, expires_at__gt=timezone.now()
    )
    return rooms.order_by("pk").last()


def open_for(match: Match, clock: clocks.Clock | None = None) -> Room:
    """Return the match's room, which is opened if it has none."""
    stored_rooms.check_enabled()
    with lock_league(match.tournament.league_id):
        match = entering.reload_match(match.pk)
        if reason := why_no_room(match):
            raise Conflict(reason)
        rules = rules_for_sides(match.game, len(match.sides), without_wins(match.rules))
        timing = clocks.fields(clock, rules.players)
        if room := room_of(match):
            if clock and clock != clocks.of(room):
                raise Conflict(_("This match already has a room. Close it to change its clock."))
            return room
        opening.check_space()
        # Partners sit opposite each other. A named team has both seats of its side.
        names = {
            number: str((seat or side[0]).player)
            for numbers, side in zip(rules.sides, match.sides, strict=True)
            for number, seat in zip_longest(numbers, side)
        }
        seats = [RoomSeat(number=number, name=names[number]) for number in range(rules.players)]
        overtaken_rooms.void(Room.objects.filter(match=match))
        Match.objects.filter(pk=match.pk).update(error="")
        return opening.create(rules, seats, match=match, match_state=match.room_state, **timing)


def close_for(match: Match) -> None:
    """Remove the rooms of a match that has no result, but for games that accounts keep."""
    with lock_league(match.tournament.league_id):
        match = entering.reload_match(match.pk)
        if match.status in Match.OVER:
            raise Conflict(_("This match already has a result."))
        if entering.is_being_played_in_a_room(match):
            text = _("The players have begun. If you close the room, all their moves are lost.")
            questions.double_check(text, _("Close the room"))
        rooms = Room.objects.filter(match=match)
        overtaken_rooms.void(rooms.filter(is_finished=True, seats__user__isnull=False))
        rooms.delete()


def enter_result(room_id: int) -> Callable[[], None]:
    """Make a finished room's outcome the result of its match, or open the next game, as a job."""

    def store() -> None:
        rooms = Room.objects.filter(pk=room_id, rematch=None)
        for league in rooms.exclude(match=None).values_list("match__tournament__league", flat=True):
            with suppress(Conflict), lock_league(league):  # The league may have been removed.
                if (room := rooms.first()) and room.match_id:
                    _settle(room, entering.reload_match(room.match_id))
                    stored_rooms.touch(room)

    return store


def give_up(room_id: int, reason: str) -> None:
    Match.objects.filter(rooms=room_id).update(error=reason)


def _settle(room: Room, match: Match) -> None:
    if not room.decides(match):
        return
    series, best_of = standings.series_of(room), match.tournament.best_of
    games = standings.games_that_count(series, match)
    # A forfeit gives up the whole match, and not only this game.
    is_open = not (
        room.forfeit or is_decided([game.match.scores for game in games], best_of, match.wins)
    )
    if is_open and (len(games) < best_of or match.key) and len(series) < limits.GAMES:
        opening.follow(room, match=match, match_state=room.match_state)
        return
    try:
        with transaction.atomic():
            result = standings.result_of(games, match)
            if not match.date:  # It was played just now, whatever day was announced.
                result.played_on = match.tournament.league.today
            check_outcome(match, result)
            entering.make_final(match, result)
    except Refusal as refusal:
        give_up(room.pk, str(refusal))
