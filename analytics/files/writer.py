"""Writes CSV and xlsx files in which text stays text when a spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import date

from analytics.translation import _

# Text that already looks protected is protected again, so that reading undoes exactly one mark.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@－＝＋＠])")
_FIRST_XLSX_DAY = date(1900, 3, 1)
_MEASURED_ROWS = 200
_XLSX_ROWS, _XLSX_LETTERS = 1_048_576, 32_767


class TooLongForASheet(ValueError):
    """Refuses a table that a workbook would cut short."""


def write_csv(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Write CSV. Text that could run as a formula gets a leading apostrophe; numbers do not."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_protected, headings))
    writer.writerows(map(_protected, row) for row in rows)
    return out.getvalue()


def write_xlsx(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """Write a workbook. Text goes into text cells, which stay text even when they are edited.

    A table that does not fit on a sheet raises `TooLongForASheet`.
    """
    from xlsxwriter import Workbook  # Slow to import, and seldom needed.

    out = io.BytesIO()
    with Workbook(out, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        sheet, quoted = book.add_worksheet("Doublesix"), book.add_format({"quote_prefix": True})
        bold = book.add_format({"bold": True})
        widths = []
        for column, heading in enumerate(headings):
            sheet.write_string(0, column, heading, bold)
            widths.append(len(heading))
        for number, row in enumerate(rows, 1):
            if number >= _XLSX_ROWS:
                cause = _(
                    "A sheet of a workbook holds {limit:,} rows, and this export has more. "
                    "Export it as CSV, or one season at a time.",
                    limit=_XLSX_ROWS,
                )
                raise TooLongForASheet(cause)
            for column, value in enumerate(row):
                if value is None or value == "":
                    continue
                if isinstance(value, str) and len(value) >= _XLSX_LETTERS:
                    cause = _(
                        "Row {row} of this export has more text in one cell than a workbook can "
                        "hold. Export it as CSV.",
                        row=number + 1,
                    )
                    raise TooLongForASheet(cause)
                if number < _MEASURED_ROWS:
                    widths[column] = max(widths[column], len(str(value)))
                if isinstance(value, str) and _FORMULA.match(value):
                    text = _protected(value) if value.startswith("'") else value
                    sheet.write_string(number, column, text, quoted)
                elif isinstance(value, str) or (
                    isinstance(value, date) and value < _FIRST_XLSX_DAY
                ):
                    sheet.write_string(number, column, str(value))
                else:
                    sheet.write(number, column, value)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, min(width, 40) + 2)
        sheet.freeze_panes(1, 0)
    return out.getvalue()


def unprotected(cell: str) -> str:
    """Return the text that `write_csv` or `write_xlsx` was given for this cell."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _protected(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
