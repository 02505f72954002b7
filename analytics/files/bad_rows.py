"""Names all the rows that cannot be read, in a refusal or in a warning."""

from collections.abc import Iterator

from analytics.files.layout import listed
from analytics.files.model import MAX_BAD_ROWS, BadRow, ResultsFileError
from analytics.translation import _

_MOST_EXPLAINED = 20


def refusal(
    rows: list[BadRow], headings: list[str], hint: str, *, may_skip: bool
) -> ResultsFileError:
    lines, advice = list(_lines(rows)), hint
    if len(rows) > MAX_BAD_ROWS:
        lines.append(_("Reading stopped after {count:,} bad rows.", count=MAX_BAD_ROWS))
    elif may_skip:
        advice += "\nTo go on without the bad rows, give --skip-bad-rows."
    error = ResultsFileError("\n".join(lines), headings, advice)
    error.bad_rows = rows
    return error


def warnings(rows: list[BadRow]) -> Iterator[str]:
    return (_("Skipped as bad. {message}", message=line) for line in _lines(rows))


def _lines(rows: list[BadRow]) -> Iterator[str]:
    yield from (each.message for each in rows[:_MOST_EXPLAINED])
    if rest := rows[_MOST_EXPLAINED:MAX_BAD_ROWS]:
        places = [f"{each.sheet} {each.row}".strip() for each in rest]
        yield _("More bad rows: {rows}.", rows=listed(places, MAX_BAD_ROWS))
