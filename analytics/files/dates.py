"""Reads dates in English, Spanish and Portuguese. It never guesses the order of day and month."""

import re
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

from analytics.files.model import YEARS, Columns, ResultsFileError, quoted
from analytics.names import plain
from analytics.translation import _

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
)
_MONTHS = {"set": 9, "setiembre": 9} | {
    name[:length]: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, None)
}
_WEEKDAYS = (
    "mon(day)?|lun(es)?|seg(unda)?",
    "tues?(day)?|martes|ter(ca)?",
    "wed(nes)?(day)?|mie(rcoles)?|qua(rta)?",
    "thu(rs?)?(day)?|jue(ves)?|qui(nta)?",
    "fri(day)?|vie(rnes)?|sex(ta)?",
    "sat(ur)?(day)?|sab(ado)?",
    "sun(day)?|dom(ingo)?",
)
_FILLER = re.compile("|".join([*_WEEKDAYS, "feira|st|nd|rd|th|of|the|at|del?|el|o"]))
_TIME = re.compile(r"(?<![\d.:/+-])(\d\d?)(?:[:h.](\d\d)(?::\d\d)?|(?= ?[aph])) ?([ap](?=\.? ?m))?")
_CLOCK = re.compile(
    r"(?:(?<=\d)t|[\s,]+)(?:\d{1,2}[:h]\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*[ap]\.? ?m\.?)?"
    r"|\d{1,2}(?:\.\d\d)? ?[ap]m)\s*(?:[a-z]{1,4})?\s*(?:[-+]\d\d?(?::?\d\d)?)?$"
)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_UNIX_EPOCH = date(1970, 1, 1)
NO_YEAR = 4  # A leap year, so that 29 February passes.
_NO_DAY = date.min

# A date read with its day first, and with its month first; None where that gives no date.
_Readings = tuple[date | None, date | None]


def today() -> date:
    return datetime.now().astimezone().date()


def is_date(cell: str) -> bool:
    return any(_readings(cell))


def looks_like_a_date(text: str) -> bool:
    """Say whether the text could be what a spreadsheet makes of a score such as 6-3."""
    parts = _parts(text)
    if len(parts) == 2:
        return sum(part in _MONTHS for part in parts) == 1 == sum(map(str.isdecimal, parts))
    return len(parts) == 3 and is_date(text)


def weekday_in(cell: str) -> int | None:
    """Return the day of the week that a date names, with Monday as 0."""
    words = re.findall(r"[a-z]+", plain(cell[:100]))
    if words[:1] == ["mar"] and _MONTHS.keys() & words[1:]:
        return 1
    named = (n for word in words for n, day in enumerate(_WEEKDAYS) if re.fullmatch(day, word))
    return next(named, None)


def time_of(time_cell: str, date_cell: str) -> time | None:
    """Read "20:00", "8pm" or "20h30" from a cell of its own, or else from the end of a date."""
    after_date = _CLOCK.search(plain(date_cell[:100]))
    found = _TIME.search(plain(time_cell[:100])) or _TIME.search(
        after_date[0] if after_date else ""
    )
    if not found:
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    if found[3]:
        hour = hour % 12 + 12 * (found[3] == "p")
    # Midnight is what a spreadsheet shows for a date that has no time.
    return time(hour, minute) if hour < 24 and minute < 60 and (hour or minute) else None


def clear_date(text: str) -> date | None:
    """Read free text, such as a record's date, if it is a likely date in one way only."""
    try:
        days, _day_first = read_dates({text: ""}, None)
    except ResultsFileError:
        return None
    day = days[text]
    return day if day and 1900 <= day.year <= today().year + 1 else None


def read_dates(
    places: Mapping[str, str], day_first: bool | None, *, yearless: bool = False
) -> tuple[dict[str, date | None], bool | None]:
    """Return the date for each text (None if it is incomplete), and whether days come first.

    `places` says where each text is first found. With `yearless`, a date that lacks only its year
    is put in the year `NO_YEAR`.
    """
    readings = {text: _readings(text) for text in places}
    for text, both in readings.items():
        if not any(both):
            raise ResultsFileError(
                _("{place}: {text} is not a date.", place=places[text], text=quoted(text))
            )
    if day_first is None:
        day_first = _settle(readings, places, yearless)
    days: dict[str, date | None] = {}
    for text, both in readings.items():
        day = both[1] if day_first is False else both[0]
        if day is None:
            where = {"place": places[text], "text": quoted(text)}
            raise ResultsFileError(
                _("{place}: {text} is not a date with the day first.", **where)
                if day_first
                else _("{place}: {text} is not a date with the month first.", **where)
            )
        days[text] = None if day == _NO_DAY or (day.year == NO_YEAR and not yearless) else day
    return days, day_first


def _settle(
    readings: Mapping[str, _Readings], places: Mapping[str, str], yearless: bool
) -> bool | None:
    by_day = next((text for text, both in readings.items() if not both[1]), None)
    by_month = next((text for text, both in readings.items() if not both[0]), None)
    if by_day and by_month:
        raise ResultsFileError(
            _(
                "{place}: {text} has the month first, but {other} ({other_place}) has the day "
                "first. Write all dates one way.",
                place=places[by_month],
                text=quoted(by_month),
                other=quoted(by_day),
                other_place=places[by_day],
            )
        )
    if by_day or by_month:
        return bool(by_day)
    for text, (one, other) in readings.items():
        if one and other and one != other and (yearless or one.year != NO_YEAR):
            raise ResultsFileError(
                _(
                    "{place}: the date {text} could be {one} or {other}, and no other date "
                    "settles it.",
                    place=places[text],
                    text=quoted(text),
                    one=str(one).removeprefix(f"{NO_YEAR:04}-"),
                    other=str(other).removeprefix(f"{NO_YEAR:04}-"),
                ),
                advice=" Give --day-first or --month-first.",
                readings=[Columns(day_first=True), Columns(day_first=False)],
            )
    return None


def _parts(cell: str) -> list[str]:
    words = re.findall(r"\d+|[^\W\d]+", _CLOCK.sub("", plain(cell[:100])))
    parts = [word for word in words if not _FILLER.fullmatch(word)]
    # "mar" is Tuesday as well as March.
    is_tuesday = parts[:1] == ["mar"] and (len(parts) == 4 or _MONTHS.keys() & parts[1:])
    return parts[1:] if is_tuesday else parts


def _readings(cell: str) -> _Readings:
    if number := re.fullmatch(r"(\d{5}|\d{8}|\d{9,10}|\d{12,13})([.,]\d+)?", cell.strip()):
        day = _from_number(number[1])
        return day, day
    parts = _parts(cell)
    numbers = [part for part in parts if part.isdecimal()]
    words = [part for part in parts if not part.isdecimal()]
    if len(parts) not in (2, 3) or len(words) > 1:
        return None, None
    if words:
        if len(numbers[0]) == 4:
            numbers.reverse()
        day = _date(str(_MONTHS.get(words[0], 0)), *numbers)
        if day is None and len(numbers) == 1 and len(numbers[0]) == 4 and words[0] in _MONTHS:
            day = _NO_DAY  # "March 2026" names no day.
        return day, day
    if len(numbers[0]) == 4 and len(numbers) == 3:
        day = _date(numbers[1], numbers[2], numbers[0])
        return day, day
    first, second, *year = numbers
    return _date(second, first, *year), _date(first, second, *year)


def _from_number(digits: str) -> date | None:
    if len(digits) == 5:
        return _SPREADSHEET_EPOCH + timedelta(days=int(digits))
    if len(digits) == 8:
        return _date(digits[4:6], digits[6:], digits[:4])
    return _UNIX_EPOCH + timedelta(seconds=int(digits[:-3] if len(digits) > 10 else digits))


def _date(month: str, day: str, year: str | None = None) -> date | None:
    if year is None:
        number = NO_YEAR
    elif len(year) == 2:
        number = int(year) + (2000 if int(year) < 69 else 1900)
    elif (number := int(year)) not in YEARS:
        return None
    try:
        return date(number, int(month), int(day))
    except (ValueError, OverflowError):
        return None
