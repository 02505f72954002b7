"""How a room's match ended, in words for one seat or for a watcher."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.records import Record
from tournaments.models import Room
from tournaments.replay import words
from tournaments.rooms import standings


class _Sentences(NamedTuple):
    draw: str
    you: str
    you_and_partner: str
    another: str
    another_pair: str


def of(room: Room, game: Record, seat: int | None) -> str:
    """Say who won. It is empty while the match goes on."""
    if not room.is_finished and not room.is_void:
        return ""
    standing = standings.of(room)
    if standing and standing.stage is standings.Stage.VOID:
        return _("This room no longer counts.")
    # A forfeit gives up all the games of a match.
    if standing and standing.is_one_of_several and room.forfeiter is None:
        return _game_winner(game, seat, standing.game)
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
    sentences = _Sentences(
        draw=_("The match is a draw."),
        you=_("You win!"),
        you_and_partner=_("You and %(name)s win!"),
        another=_("%(name)s wins."),
        another_pair=_("%(name)s and %(partner)s win."),
    )
    return _choose(sentences, game, seat)


def _game_winner(game: Record, seat: int | None, number: int) -> str:
    sentences = _Sentences(
        draw=_("Game %(number)d is a draw."),
        you=_("You win game %(number)d!"),
        you_and_partner=_("You and %(name)s win game %(number)d!"),
        another=_("%(name)s wins game %(number)d."),
        another_pair=_("%(name)s and %(partner)s win game %(number)d."),
    )
    return _choose(sentences, game, seat, number=number)


def _choose(sentences: _Sentences, game: Record, seat: int | None, **facts: int) -> str:
    side = game.match.side_ahead
    if side is None:
        return sentences.draw % facts
    if seat is not None and seat in game.match.rules.sides[side]:
        partner = words.partner_of(game, seat)
        sentence = sentences.you_and_partner if partner else sentences.you
        return sentence % {"name": partner, **facts}
    name, *partners = game.sides[side]
    if partners:
        return sentences.another_pair % {"name": name, "partner": partners[0], **facts}
    return sentences.another % {"name": name, **facts}
