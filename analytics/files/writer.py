"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

# Text that already looks protected is protected again, so that reading undoes exactly one mark.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@－＝＋＠])")


def write_csv(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Text that could be run as a formula gets a leading apostrophe. Numbers are left alone."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_protected, headings))
    writer.writerows(map(_protected, row) for row in rows)
    return out.getvalue()


def unprotected(cell: str) -> str:
    """The text that `write_csv` was given for this cell."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _protected(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
