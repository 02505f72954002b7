"""CSV and TSV: finding the encoding and the separator."""

import codecs
import csv
import io
import re
from itertools import islice

from analytics.files.model import MAX_CELLS, MAX_ROWS, ResultsFileError, Sheet
from analytics.translation import _

_SEPARATORS = "\t;|,"  # On a tie the comma loses, as it is the likeliest inside a name.
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel writes for English and Spanish: on Windows, on a Mac, and as "CSV (MS-DOS)".
_WESTERN = ("cp1252", "mac-roman", "cp850")
_WINDOWS_ELSEWHERE = [*(f"cp{n}" for n in range(1250, 1258)), "cp932", "cp949", "gb18030", "big5"]
_LIKELY_IN_A_WORD = re.compile(
    r"(?<=[A-Za-z])[áéíóúñüçàèòïãõâêôöäëøåßºª](?![A-Z])|(?<![^\W\d])[ÁÉÍÓÚÑáéíóúñ](?=[A-Za-z])"
    r"|(?<=[A-Z])[ÁÉÍÓÚÑÜÇ](?![a-z])|(?<=[A-Za-z])’(?=s\b|[A-Z]|\W)|(?<=\b[DLOdl])’"
)
_NOT_WESTERN = re.compile(r"[^\x00-\x7f]{4}|[A-Za-z][³¹¿¾¼½£¥±¶][a-z]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")
_SAMPLE = 200_000


def read_text(data: bytes) -> tuple[Sheet, list[str]]:
    """The file's one sheet, and a note if its encoding had to be worked out."""
    text, guessed = _decode(data)
    if len(_BINARY.findall(text[:2000])) > 4 or text.startswith("%PDF-"):
        raise ResultsFileError(_("This is not a CSV, TSV, xlsx, xls or ods file."))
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
    notes = (
        [_("Encoding: {encoding}. If names look wrong, save as UTF-8.", encoding=guessed)]
        if guessed
        else []
    )
    return Sheet("", _split(text, separator)), notes


def _decode(data: bytes) -> tuple[str, str | None]:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return _decode_wide(data, encoding), None
    even, odd = data[:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return _decode_wide(data, "utf-16-le"), None
    if even.count(0) > len(even) / 2 > odd.count(0):
        return _decode_wide(data, "utf-16-be"), None
    try:
        return data.decode(), None
    except UnicodeDecodeError:
        pass
    # Rows added by another program can leave a file half UTF-8, so lines are decoded one by one.
    lines = data.removeprefix(codecs.BOM_UTF8).split(b"\n", MAX_ROWS + 1)
    others = b"\n".join(islice((line for line in lines if _utf8(line) is None), 1000))
    encoding = _legacy_encoding(others[:_SAMPLE])
    text = "\n".join([_utf8(line) or line.decode(encoding, "replace") for line in lines])
    return text, re.sub(r"^cp(?=125)", "Windows-", encoding)


def _decode_wide(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        row = data[: error.start].decode(encoding, "ignore").count("\n") + 1
        raise ResultsFileError(
            _("Row {row}: the {encoding} text is damaged.", row=row, encoding=encoding.upper())
        ) from None


def _utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _legacy_encoding(sample: bytes) -> str:
    """A general detector mistakes a few Spanish names for Baltic or Czech, so it comes last."""
    readings = {encoding: sample.decode(encoding, "replace") for encoding in _WESTERN}
    best = max(readings, key=lambda each: len(_LIKELY_IN_A_WORD.findall(readings[each])))
    if not _NOT_WESTERN.search(readings[best]):
        return best
    from charset_normalizer import from_bytes  # Slow to import, and seldom needed.

    detected = from_bytes(sample, cp_isolation=_WINDOWS_ELSEWHERE).best()
    return detected.encoding if detected else best


def _unwrapped(text: str) -> str:
    """A spreadsheet that opened a CSV with the wrong separator saves each row as one cell."""
    lines = text[:_SAMPLE].split("\n")[:20]
    if len(lines) > 1 and all(re.fullmatch(r'"([^"]|"")+";*', line) for line in lines):
        return "\n".join(row[0] if row else "" for row in _split(text, ";"))
    return text


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How many of the first rows it cuts into enough cells for a match, or cuts at all."""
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
