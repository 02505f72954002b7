"""Where matches are played, and which of them want one venue on one date.

Writes need the league's lock.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache

from django.db.models import Exists, OuterRef, QuerySet

from analytics.names import name_key
from tournaments.models import Match, Result, Seat, Team, Tournament, bulk
from tournaments.models.matches import MatchQuerySet

CLASH = "venue"
_is_marking = ContextVar("is_marking", default=True)


def sharing_with(tournament: Tournament) -> QuerySet[Tournament]:
    """Return the tournaments of its season, or itself alone if it has none."""
    if tournament.season_id:
        return Tournament.objects.filter(season=tournament.season_id)
    return Tournament.objects.filter(pk=tournament.pk)


def taking_place(tournaments: QuerySet[Tournament]) -> MatchQuerySet:
    """Keep the dated matches, without those that are forfeited or were played on another day."""
    final = Result.objects.filter(match=OuterRef("pk"), state=Result.State.FINAL)
    elsewhere = final.exclude(forfeits=[], played_on=OuterRef("date"))
    matches = Match.objects.filter(tournament__in=tournaments).exclude(date=None)
    matches = matches.exclude(status__in=(Match.Status.BYE, Match.Status.VOID))
    return matches.exclude(Exists(elsewhere))


def bookings(tournaments: QuerySet[Tournament]) -> dict[tuple[str, date], list[int]]:
    """List the matches that take place at each venue on each date."""
    matches = taking_place(tournaments).exclude(venue="")
    found, key = defaultdict(list), cache(name_key)
    for pk, venue, day in matches.values_list("pk", "venue", "date"):
        if day:
            found[key(venue), day].append(pk)
    return dict(found)


@contextmanager
def without_marking() -> Iterator[None]:
    """Mark no clashes during many writes to one season. The caller marks them once, afterwards."""
    before = _is_marking.set(False)
    try:
        yield
    finally:
        _is_marking.reset(before)


def mark_clashes(tournaments: QuerySet[Tournament]) -> None:
    """Give the flaw to the matches that share a venue and a date, and take it from all others."""
    if not _is_marking.get():
        return
    clashing = {pk for pks in bookings(tournaments).values() if len(pks) > 1 for pk in pks}
    flawed = Match.objects.filter(tournament__in=tournaments).exclude(flaw="")
    flaws = dict(flawed.values_list("pk", "flaw"))
    ended = [("", pk) for pk, flaw in flaws.items() if flaw == CLASH and pk not in clashing]
    if changes := ended + [(CLASH, pk) for pk in clashing - flaws.keys()]:
        bulk.update(Match, ["flaw"], changes)


def of_home_sides(matches: QuerySet[Match]) -> dict[int, str]:
    """Return the venue of each match's first side, where it has one."""
    seats = Seat.objects.filter(match__in=matches, side=0, entrant__team__venue__gt="")
    return dict(seats.values_list("match", "entrant__team__venue"))


def follow_home_sides(matches: QuerySet[Match], before: dict[int, str]) -> None:
    """Move matches to their home sides' venues, unless the organiser chose another.

    `before` is `of_home_sides` from before the seats or the teams' venues changed.
    """
    now, moves = of_home_sides(matches), []
    for pk, venue, status in matches.values_list("pk", "venue", "status") if now or before else ():
        if venue in ("", before.get(pk)):
            moves.append(("" if status == Match.Status.BYE else now.get(pk, ""), pk))
    if moves:
        bulk.update(Match, ["venue"], moves)


def move_team(team: Team, venue: str) -> None:
    """Give a team another venue, and take along its home matches that are still to be played."""
    at_home = Seat.objects.filter(entrant__team=team, side=0).exclude(match__status__in=Match.OVER)
    matches = Match.objects.filter(pk__in=at_home.values("match"))
    before = of_home_sides(matches)
    team.venue = venue
    team.save(update_fields=["venue"])
    if matches.exists():
        follow_home_sides(matches, before)
        mark_clashes(sharing_with(team.entries.earliest("pk").tournament))
