"""Breaks as the ranges that people think in. They are stored as a list of days."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments import questions


class Break(NamedTuple):
    first: date
    last: date

    def __str__(self) -> str:
        return " – ".join(date_format(day) for day in dict.fromkeys(self))

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]


def as_ranges(days: Iterable[date]) -> list[Break]:
    """Join the days that follow one another."""
    found: list[Break] = []
    for day in sorted(set(days)):
        if found and (day - found[-1].last).days == 1:
            found[-1] = found[-1]._replace(last=day)
        else:
            found.append(Break(day, day))
    return found


def confirm_match_nights(starts: date | None, every_days: int, days: Iterable[date]) -> None:
    """Ask about the breaks in which no round would be played anyway."""
    if starts is None:
        return
    idle = [
        each
        for each in as_ranges(days)
        if not any(day >= starts and (day - starts).days % every_days == 0 for day in each.days)
    ]
    if idle:
        text = _(
            "No match night falls on: %(breaks)s. Such a break moves nothing. "
            "The first round is on %(starts)s, and rounds are %(days)d days apart."
        )
        breaks = "; ".join(map(str, idle))
        text %= {"breaks": breaks, "starts": date_format(starts), "days": every_days}
        questions.double_check(text, _("Keep these dates"))
