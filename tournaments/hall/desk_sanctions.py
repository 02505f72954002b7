"""Sanctions that are typed at the desk, as a seat's number and a code: `2 40`, `3 y`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Invalid
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Match, Sanction, User
from tournaments.results import sanctions

ABSENT = "absent"
# Any start of one of these words is a code, unless it could mean two things: "a" could be a yellow
# card or an absence. Both languages always work, since a scorer may type in either.
_WORDS = {
    **{"yellow": "yellow", "red": "red", "black": "black", "absent": ABSENT},
    **{"amarilla": "yellow", "roja": "red", "negra": "black", "ausente": ABSENT},
}
_BETWEEN = re.compile(r";|,\s*(?=[0-9]+\s)")
_ONE = re.compile(r"(?P<seat>[0-9]{1,2})\s+(?P<code>\S+)(?:\s+(?P<reason>\D.*))?")


class TypedSanction(NamedTuple):
    """Seats are numbered from 1, through the first side and then the second."""

    seat: int
    points: int = 0
    card: str = ""
    is_absence: bool = False
    reason: str = ""


def read(text: str) -> list[TypedSanction]:
    parts = (" ".join(part.split()) for part in _BETWEEN.split(text))
    return [_read_one(part) for part in parts if part]


def _read_one(text: str) -> TypedSanction:
    if not (found := _ONE.fullmatch(text)):
        raise Invalid(_("“%s” should be a seat and a sanction, such as “2 40”.") % text)
    seat, code, reason = int(found["seat"]), found["code"].lower(), found["reason"] or ""
    if re.fullmatch("[1-9][0-9]{0,5}", code):
        return TypedSanction(seat, points=int(code), reason=reason)
    meant = {meaning for word, meaning in _WORDS.items() if word.startswith(code)}
    if len(meant) != 1:
        message = _("In “%s”, give points, or y for yellow, r for red, b for black, ab for absent.")
        raise Invalid(message % text)
    if ABSENT in meant:
        return TypedSanction(seat, is_absence=True, reason=reason)
    return TypedSanction(seat, card=meant.pop(), reason=reason)


def give(
    match: Match, typed: Sequence[TypedSanction], by: User, *, may_be_a_repeat: bool
) -> list[Sanction]:
    """Give them, after asking about any that may have been given before. Lock the league first."""
    seats = dict(enumerate((seat for side in match.sides for seat in side), 1))
    given = []
    for each in typed:
        if not (seat := seats.get(each.seat)):
            place = {"table": match.table, "seat": each.seat}
            raise Invalid(_("Table %(table)d has no seat %(seat)d.") % place)
        same = match.sanctions.filter(
            player=seat.player, points=each.points, card_given=each.card, is_absence=each.is_absence
        )
        doubt = ""
        if same.exists():
            doubt = _("%s already has that sanction in this match.")
        elif may_be_a_repeat:
            doubt = _("This sanction of %s was typed long ago. It may have been given and lifted.")
        if doubt:
            questions.confirm(doubt % seat.player, _("Give it anyway"), about=match.seating)
        sanction = sanctions.give(
            match,
            PlayerRef(id=seat.player_id),
            each.reason or _("Given at the desk"),
            by,
            points=each.points,
            card=each.card,
            absent=each.is_absence,
        )
        given.append(sanction.pk)
    # A later one can change the card that an earlier one came to.
    return list(Sanction.objects.filter(pk__in=given).select_related("player"))
