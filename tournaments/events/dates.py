"""The date of each round, and the settings that it follows from."""

from collections.abc import Sequence
from datetime import date
from itertools import islice
from typing import Literal

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict, Invalid
from tournaments.models import Tournament


def of_rounds(tournament: Tournament, count: int) -> list[date]:
    """List the dates of the first rounds. Without `starts` there are none."""
    if tournament.starts is None:
        return []
    breaks = set(tournament.breaks)
    steps = range(tournament.starts.toordinal(), date.max.toordinal(), tournament.every_days)
    days = (day for day in map(date.fromordinal, steps) if day.isoformat() not in breaks)
    return list(islice(days, count))


def check(day: date) -> None:
    first, last = limits.YEARS
    if not first <= day.year <= last:
        message = _("The date %(date)s is not in the years %(first)d to %(last)d.")
        raise Invalid(message % {"date": day.isoformat(), "first": first, "last": last})


def check_length(tournament: Tournament, rounds: int) -> None:
    if tournament.starts and rounds > limits.ROUNDS:
        message = _("That would be %(count)d rounds, and a calendar takes at most %(most)d.")
        raise Conflict(message % {"count": rounds, "most": limits.ROUNDS})


def set_up(
    tournament: Tournament,
    starts: date | Literal["none"] | None,
    every_days: int | None,
    breaks: Sequence[date] | None,
) -> None:
    """Check and set what is given, without saving it."""
    before = tournament.starts, tournament.every_days, tournament.breaks
    if starts is not None:
        tournament.starts = starts if isinstance(starts, date) else None
    if every_days is not None:
        tournament.every_days = every_days
    if breaks is not None:
        tournament.breaks = sorted({day.isoformat() for day in breaks})
    if before == (tournament.starts, tournament.every_days, tournament.breaks):
        return
    if tournament.status != Tournament.Status.OPEN:
        raise Conflict(_("The tournament has started. To change a date, rearrange its fixture."))
    if tournament.starts and tournament.is_ladder:
        raise Invalid(_("A ladder has no rounds to give dates to."))
    if not 1 <= tournament.every_days <= limits.DAYS_APART:
        raise Invalid(_("Rounds are from 1 to %d days apart.") % limits.DAYS_APART)
    if len(tournament.breaks) > limits.BREAKS:
        raise Invalid(_("A calendar takes at most %d breaks.") % limits.BREAKS)
    for day in filter(None, (tournament.starts, *(breaks or ()))):
        check(day)
