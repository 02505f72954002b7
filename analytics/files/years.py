"""Gives a year to dates that were written without one, such as "Tue 19th January"."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from analytics.files import dates
from analytics.files.model import YEARS, Columns, ResultsFileError, doubt, quoted
from analytics.translation import _

# A row may be this much earlier than the row above it. Anything earlier is in the next year.
_OUT_OF_ORDER = timedelta(days=120)
_MOST_OFFERED = 3


class Yearless(NamedTuple):
    """Holds one row's date. Each `calendar`, such as a sheet or a division, starts afresh."""

    text: str
    calendar: object
    place: str


def with_years(
    rows: Sequence[Yearless], days: Mapping[str, date | None], year: int | None
) -> list[date]:
    """Return each row's date, given the year of the first. `days` has the months and the days."""
    if year is not None and year not in YEARS:
        raise ResultsFileError(_("{year} is not a year like 2026.", year=year))
    weekdays = {text: dates.weekday_in(text) for text in {row.text for row in rows}}
    found = [] if year is None else _fitting(rows, days, weekdays, year)
    if len(found) == len(rows):
        return found
    now, row = dates.today().year, rows[len(found)]
    nearest = sorted(range(now - 12, now + 3), key=lambda each: abs(each - now))
    likely = [y for y in nearest if len(_fitting(rows, days, weekdays, y)) == len(rows)]
    where = {"place": row.place, "text": quoted(row.text)}
    if not likely:
        row = rows[max(len(_fitting(rows, days, weekdays, each)) for each in nearest)]
        cause = _(
            "{place}: no year fits both {text} and the dates above it. Correct it, or write "
            "its year.",
            place=row.place,
            text=quoted(row.text),
        )
        raise ResultsFileError(cause)
    if year is None:
        cause = _("{place}: the date {text} has no year.", **where)
    else:
        cause = _("{place}: there is no {text} if the first date is in {year}.", **where, year=year)
    raise doubt(cause, [Columns(year=each) for each in likely[:_MOST_OFFERED]])


def _fitting(
    rows: Sequence[Yearless],
    days: Mapping[str, date | None],
    weekdays: Mapping[str, int | None],
    year: int,
) -> list[date]:
    """Date the rows, as far as the first one whose day or weekday does not fit."""
    found: list[date] = []
    latest: dict[object, date] = {}
    for row in rows:
        earliest = date(year, 1, 1)
        if found:
            earliest = latest.get(row.calendar, found[0]) - _OUT_OF_ORDER
        day, written = None, days[row.text]
        assert written, "Only dates that could be read are given a year."
        is_past = (written.month, written.day) < (earliest.month, earliest.day)
        with suppress(ValueError):  # 29 February
            day = written.replace(year=earliest.year + is_past)
        if day is None or weekdays[row.text] not in (None, day.weekday()):
            break
        found.append(day)
        latest[row.calendar] = day
    return found
