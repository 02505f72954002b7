"""The day that a result gets when none is stated."""

from datetime import date, datetime, time, timedelta

from django.db.models import Q

from tournaments.models import Result, Tournament


def by_default(tournament: Tournament) -> date:
    """Return today or, for a night that is typed up late, the day on which it was held.

    A cup may run for weeks from that day. It shows this by a result with a later day, or by one
    that was entered on time, which is by the end of the next day.
    """
    league, held_on = tournament.league, tournament.held_on
    today = league.today
    if not held_on or held_on >= today or tournament.is_ladder or tournament.is_for_bots:
        return today
    if tournament.matches.exclude(date=None).exists():
        return today
    late = datetime.combine(min(held_on + timedelta(2), today), time.min, league.zone)
    stated = Result.objects.filter(match__tournament=tournament, is_walkover=False)
    runs_on = Q(entered_at__lt=late) | Q(state=Result.State.FINAL, played_on__gt=held_on)
    return today if stated.exclude(played_on=None).filter(runs_on).exists() else held_on
