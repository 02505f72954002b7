"""Voiding the rooms whose matches a write has decided, seated anew or removed.

Every write to a league passes through here, so no feature has to remember the rooms.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Value
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.models import Match, Room

_watched: ContextVar[frozenset[int]] = ContextVar("watched", default=frozenset())


@contextmanager
def voided_afterwards(league_id: int) -> Iterator[None]:
    """Void the rooms that this block overtakes. A page asks first, if play has begun in one."""
    if league_id in _watched.get():
        yield
        return
    # Starting from the rooms, since a league may have very many matches and seldom has a room.
    is_in_play = Exists(_in_play(league_id).filter(pk=OuterRef("match")))
    of_league = Room.objects.filter(is_in_play, match__gt=0, expires_at__gt=timezone.now())
    rooms = list(of_league.only("match", "match_state", "step"))
    before = _with_seats(_in_play(league_id), {room.match_id for room in rooms if room.match_id})
    outer = _watched.set(_watched.get() | {league_id})
    try:
        yield
    finally:
        _watched.reset(outer)
    if not before or transaction.get_rollback():
        return
    after = _with_seats(Match.objects.filter(tournament__league=league_id), before)
    deciding = {room.match_id for room in rooms if room.decides(after.get(room.match_id or 0))}
    overtaken = [match for pk, match in before.items() if pk not in deciding]
    begun = {room.match_state for room in rooms if room.step}
    _ask([match for match in overtaken if match.room_state in begun])
    for match in overtaken:
        own = Room.objects.filter(match=match.pk)
        if match.pk in after and after[match.pk].seating == match.seating:
            own = own.filter(is_finished=False)  # The finished ones may have given it its result.
        void(own)


def void(rooms: QuerySet[Room]) -> None:
    """Part rooms from their matches, and tell their pages. Accounts keep the finished ones."""
    soon = Least("expires_at", Value(timezone.now() + Room.KEPT_UNFINISHED))
    rooms.filter(is_finished=False).update(expires_at=soon)
    rooms.update(match=None, due_at=None, revision=F("revision") + 1)


def void_those_of(matches: QuerySet[Match]) -> None:
    """Call this before deleting matches, which would take their rooms with them."""
    void(Room.objects.filter(match__in=matches))


def _in_play(league_id: int) -> QuerySet[Match]:
    return Match.objects.filter(tournament__league=league_id, status__in=Match.IN_PLAY)


def _with_seats(matches: QuerySet[Match], ids: Collection[int]) -> dict[int, Match]:
    return matches.prefetch_related("seats").in_bulk(list(ids))


def _ask(matches: list[Match]) -> None:
    if not matches:
        return
    text = _("The match of round %(round)d at table %(table)d is being played in a room.")
    places = sorted((match.round, match.table) for match in matches)
    words = [text % {"round": number, "table": table} for number, table in places]
    words.append(_("If you go on, play there stops, and no game played there counts."))
    questions.double_check(" ".join(words), _("Stop the game"))
