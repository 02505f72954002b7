"""The date of each round, and the settings that it follows from."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, time
from itertools import islice
from typing import Literal

from django.db.models import Count, Max
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict, Invalid
from tournaments.models import Tournament


def of_rounds(
    tournament: Tournament, count: int, breaks: Sequence[str] | None = None
) -> list[date]:
    """List the dates of the first rounds. Without `starts` there are none."""
    if tournament.starts is None:
        return []
    passed_over = set(tournament.breaks if breaks is None else breaks)
    steps = range(tournament.starts.toordinal(), date.max.toordinal(), tournament.every_days)
    days = (day for day in map(date.fromordinal, steps) if day.isoformat() not in passed_over)
    return list(islice(days, count))


def follows_calendar(tournament: Tournament, breaks: Sequence[str] | None = None) -> bool:
    """Say whether `starts` gives its rounds their dates. An imported list may have its own."""
    if tournament.starts is None:
        return False
    imported = tournament.matches.filter(draw=0).exclude(date=None).values_list("round", "date")
    due = dict(enumerate(of_rounds(tournament, limits.ROUNDS, breaks), 1))
    fits = [due.get(number) == day for number, day in imported]
    return 2 * sum(fits) >= len(fits)


def by_round(tournament: Tournament, breaks: Sequence[str] | None = None) -> dict[int, date]:
    """Return the date of each round that is drawn. In a list, it is that of most fixtures."""
    if follows_calendar(tournament, breaks):
        last = tournament.matches.aggregate(last=Max("round"))["last"] or 0
        return dict(enumerate(of_rounds(tournament, last, breaks), 1))
    rows = tournament.matches.values_list("round", "date").annotate(Count("pk")).order_by("-date")
    counts = {(number, day): count for number, day, count in rows if day}
    weekdays = Counter(day.weekday() for _number, day in counts)
    # The likeliest date of each round comes last, and so stays in the dictionary.
    return dict(sorted(counts, key=lambda each: (counts[each], weekdays[each[1].weekday()])))


def check_time(start: time | None) -> None:
    if start and start.tzinfo:
        raise Invalid(_("Give the time without a zone. It is in the league's own."))


def set_time(tournament: Tournament, start: time | Literal["none"] | None) -> None:
    """Set when its fixtures start, unless they have a time of their own."""
    if start is not None:
        tournament.time = start if isinstance(start, time) else None
        check_time(tournament.time)


def announce(tournament: Tournament, day: date | Literal["none"] | None) -> None:
    """Set the day on which it is to be held. That gives no match a date."""
    if isinstance(day, date):
        check(day)
    if day is not None:
        tournament.held_on = day if isinstance(day, date) else None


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
    """Check and set what is given, without saving it. After the start, only breaks can change."""
    before = tournament.starts, tournament.every_days, tournament.breaks
    if starts is not None:
        tournament.starts = starts if isinstance(starts, date) else None
    if every_days is not None:
        tournament.every_days = every_days
    if breaks is not None:
        tournament.breaks = sorted({day.isoformat() for day in breaks})
    if before == (tournament.starts, tournament.every_days, tournament.breaks):
        return
    is_same_rhythm = before[:2] == (tournament.starts, tournament.every_days)
    if tournament.status != Tournament.Status.OPEN and not is_same_rhythm:
        raise Conflict(_("The tournament has started. To change a date, rearrange its fixture."))
    if tournament.starts and tournament.is_ladder:
        raise Invalid(_("A ladder has no rounds to give dates to."))
    if not 1 <= tournament.every_days <= limits.DAYS_APART:
        raise Invalid(_("Rounds are from 1 to %d days apart.") % limits.DAYS_APART)
    if len(tournament.breaks) > limits.BREAKS:
        raise Invalid(_("A calendar takes at most %d breaks.") % limits.BREAKS)
    for day in filter(None, (tournament.starts, *(breaks or ()))):
        check(day)
