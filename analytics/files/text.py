"""Reads CSV and TSV, and finds the separator."""

import csv
import io
import re

from analytics import decoding
from analytics.files.model import MAX_CELLS, MAX_ROWS, ResultsFileError, Sheet, quoted
from analytics.translation import _

_SEPARATORS = "\t;|,"  # On a tie the comma loses, as it is the likeliest inside a name.
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE = 200_000


def read_text(data: bytes, encoding: str | None) -> tuple[Sheet, str]:
    """Return the file's one sheet, and its encoding if that is a guess that can be wrong."""
    text, used = _decode(data, encoding)
    # Spreadsheets pad with empty rows, sometimes by the million.
    text = text.lstrip("\ufeff").rstrip(",;\t \r\n\x1a\0")
    if text.lstrip()[:1] == "<" and re.search(r"<(html|table|\?xml)\b", text[:2000], re.I):
        raise ResultsFileError(_("This is a web page or XML. Save it as CSV or xlsx."))
    text = re.sub(r"\r\r?\n?", "\n", text)
    if text.count("\n") > MAX_ROWS:
        raise ResultsFileError(
            _("The file has more than the limit of {rows:,} rows.", rows=MAX_ROWS)
        )
    text = _unwrapped(text)
    if declared := _SEP_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text[:_SAMPLE], each))
    if text.count(separator) > MAX_CELLS:
        raise ResultsFileError(
            _("The file has more than the limit of {cells:,} cells.", cells=MAX_CELLS)
        )
    guess = "" if encoding or used in decoding.UNICODE else used
    return Sheet("", _split(text, separator)), guess


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    try:
        return decoding.decode(data, encoding)
    except UnicodeDecodeError as error:
        row = error.object[: error.start].decode(error.encoding, "ignore").count("\n") + 1
        name = encoding or error.encoding.upper()
        cause = _("Row {row} is damaged, or is not {encoding} text.", row=row, encoding=name)
    except (LookupError, ValueError):
        cause = _("This is not a CSV, TSV, xlsx, xls or ods file.")
        if encoding:
            cause = _("The encoding {name} is not known.", name=quoted(encoding))
    raise ResultsFileError(cause)


def _unwrapped(text: str) -> str:
    """Repair a CSV that a spreadsheet opened with the wrong separator and saved as one column."""
    lines = text[:_SAMPLE].split("\n")[:20]
    if len(lines) > 1 and all(re.fullmatch(r'"([^"]|"")+";*', line) for line in lines):
        return "\n".join(row[0] if row else "" for row in _split(text, ";"))
    return text


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """Count the first rows that this separator cuts into three cells or more, and two or more."""
    lines = re.sub(r'"[^"\n]*"', "", sample).split("\n")[:200]
    cuts = [line.count(separator) for line in lines]
    return sum(count >= 2 for count in cuts), sum(count >= 1 for count in cuts)


def _split(text: str, separator: str, *, strict: bool = False) -> list[list[str]]:
    lines = io.StringIO(text + "\n\n")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error:
        raise ResultsFileError(
            _(
                "Row {row}: a quotation mark is not closed, or a cell is far too long.",
                row=len(rows) + 1,
            )
        ) from None
    # A stray quotation mark is harmless unless it swallows the lines after it.
    if reader.line_num > len(rows) and not strict:
        return _split(text, separator, strict=True)
    return rows
