"""Names all the rows that cannot be read, in a refusal or in a warning."""

from collections.abc import Iterator

from analytics.files.layout import listed
from analytics.files.model import MAX_BAD_ROWS, BadRow, Columns, ResultsFileError, offer
from analytics.translation import _

SKIP_ADVICE = "\nTo go on without the bad rows, give --skip-bad-rows."
_MOST_EXPLAINED = 20


def refusal(
    rows: list[BadRow], headings: list[str], readings: list[Columns], *, may_skip: bool
) -> ResultsFileError:
    """Refuse the file. `readings` are the options under which some of the rows would be good."""
    lines, advice = list(_lines(rows)), offer(readings) if readings else ""
    if len(rows) > MAX_BAD_ROWS:
        lines.append(_("Reading stopped after {count:,} bad rows.", count=MAX_BAD_ROWS))
    elif may_skip:
        advice += SKIP_ADVICE
    error = ResultsFileError("\n".join(lines), headings, advice, readings)
    error.bad_rows = rows
    return error


def warnings(rows: list[BadRow]) -> Iterator[str]:
    return (_("Skipped as bad. {message}", message=line) for line in _lines(rows))


def _lines(rows: list[BadRow]) -> Iterator[str]:
    yield from (each.message for each in rows[:_MOST_EXPLAINED])
    if rest := rows[_MOST_EXPLAINED:MAX_BAD_ROWS]:
        places = [f"{each.sheet} {each.row}".strip() for each in rest]
        yield _("More bad rows: {rows}.", rows=listed(places, MAX_BAD_ROWS))
