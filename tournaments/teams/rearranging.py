"""Giving one fixture another date, time or venue."""

import datetime
from typing import TypedDict, Unpack

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits, questions
from tournaments.errors import Conflict
from tournaments.events import dates, venues
from tournaments.leagues.lock import lock_league
from tournaments.models import Match, Tournament, texts
from tournaments.results.entering import reload_match
from tournaments.teams import fixture_list


class Change(TypedDict, total=False):
    """Holds what changes. None clears it, and a fixture without a date is postponed."""

    date: datetime.date | None
    time: datetime.time | None
    venue: str | None


def rearrange(match: Match, **change: Unpack[Change]) -> None:
    """Move a fixture. Its revision stays, so a report that is being typed is still valid."""
    if day := change.get("date"):
        dates.check(day)
    with lock_league(match.tournament.league_id):
        match = reload_match(match.pk)
        if match.status == Match.Status.BYE:
            raise Conflict(_("A bye is not played, so it cannot be rearranged."))
        before = match.date, match.venue
        starts = change.get("time", match.time)
        dates.check_time(starts)
        Match.objects.filter(pk=match.pk).update(time=starts)
        match.date = change.get("date", match.date)
        if match.date != before[0]:
            match.is_postponed = match.date is None
        match.venue = texts.checked_line(change.get("venue", match.venue) or "", limits.NAME_LENGTH)
        if before != (match.date, match.venue):
            match.save(update_fields=["date", "venue", "is_postponed"])
            season = venues.sharing_with(match.tournament)
            confirm_clashes(match, season, _("Rearrange it anyway"))
            venues.mark_clashes(season)


def confirm_clashes(match: Match, season: QuerySet[Tournament], go_on: str) -> None:
    if match.date is None:
        return
    there = venues.bookings(season).get((name_key(match.venue), match.date), [])
    players = {seat.player_id for seat in match.seats.all()}
    that_day = venues.taking_place(season).filter(date=match.date).exclude(pk=match.pk)
    said = []
    for other in that_day.in_order().detailed():
        takes_place = not fixture_list.is_off(other)
        names = {"venue": other.venue, "fixture": " – ".join(other.side_names)}
        if other.pk in there:
            said.append(_("%(venue)s already has %(fixture)s on that date.") % names)
        elif takes_place and any(seat.player_id in players for seat in other.seats.all()):
            said.append(_("One of these teams plays on that date: %(fixture)s.") % names)
    if said:
        questions.confirm(" ".join(said), go_on)
