"""How a room's match ended, in words for one seat or for a watcher."""

from django.utils.translation import gettext as _

from engine.records import Record
from tournaments.models import Room
from tournaments.replay import words
from tournaments.rooms import standings


def of(room: Room, game: Record, seat: int | None) -> str:
    """Say who won. It is empty while the match goes on."""
    if not (room.is_finished or room.is_void):
        return ""
    standing = standings.of(room)
    if standing and standing.stage is standings.Stage.VOID:
        return _("This game no longer counts.")
    if standing and standing.best_of > 1 and room.forfeiter is None:
        return _winner_of_a_game(game, seat, standing.game)
    return f"{_forfeit(room, game, seat)} {_winner(game, seat)}".strip()


def _forfeit(room: Room, game: Record, seat: int | None) -> str:
    if room.forfeiter is None:
        return ""
    has_resigned = room.forfeit == Room.Forfeit.RESIGNED
    if room.forfeiter == seat:
        return _("You resigned.") if has_resigned else _("You ran out of time.")
    text = _("%(name)s resigned.") if has_resigned else _("%(name)s ran out of time.")
    return text % {"name": game.name_at(room.forfeiter)}


def _winner(game: Record, seat: int | None) -> str:
    side = game.match.side_ahead
    if side is None:
        return _("The match is a draw.")
    if seat is not None and seat in game.match.rules.sides[side]:
        partner = words.partner_of(game, seat)
        return _("You and %(name)s win!") % {"name": partner} if partner else _("You win!")
    first, *others = game.sides[side]
    if others:
        return _("%(name)s and %(partner)s win.") % {"name": first, "partner": others[0]}
    return _("%(name)s wins.") % {"name": first}


def _winner_of_a_game(game: Record, seat: int | None, number: int) -> str:
    side = game.match.side_ahead
    if side is None:
        return _("Game %d is a draw.") % number
    if seat is not None and seat in game.match.rules.sides[side]:
        if partner := words.partner_of(game, seat):
            return _("You and %(name)s win game %(game)d!") % {"name": partner, "game": number}
        return _("You win game %d!") % number
    return _("Game %(game)d goes to %(name)s.") % {"name": game.side_names[side], "game": number}
