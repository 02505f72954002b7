"""How a room's match ended, in words for one seat or for a watcher."""

from django.utils.translation import gettext as _

from engine.records import Record
from tournaments.models import Room
from tournaments.replay import words


def of(room: Room, game: Record, seat: int | None) -> str:
    """Say who won. It is empty while the match goes on."""
    if not room.is_finished:
        return ""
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
    if seat in game.match.rules.sides[side]:
        partner = words.partner_of(game, seat)
        return _("You and %(name)s win!") % {"name": partner} if partner else _("You win!")
    first, *others = game.sides[side]
    if others:
        return _("%(name)s and %(partner)s win.") % {"name": first, "partner": others[0]}
    return _("%(name)s wins.") % {"name": first}
