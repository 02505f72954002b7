"""Finds what Calamine leaves out of a workbook.

That is errors such as #N/A, formulas that were never calculated, and an ods file's merges.
"""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from xml.parsers import expat

from analytics.files.scores import UNCALCULATED

Cell = tuple[int, int]  # Row and column, from 0.
_IN_XLSX = re.compile(rb"""\st=["']e["']|[<:]f[\s>]""")
_ASKS_TO_CALCULATE = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")
_IN_ODS = re.compile(rb"""value-type=["']error|number-rows-spanned""")
_UNKNOWN = "#VALUE!"
_MOST_REPEATS = 1_000


@dataclass
class Unseen:
    errors: dict[Cell, str] = field(default_factory=dict)
    merges: list[tuple[Cell, Cell]] = field(default_factory=list)


def unseen_cells(data: bytes) -> defaultdict[str, Unseen]:
    """Return them by the sheet's name."""
    found: defaultdict[str, Unseen] = defaultdict(Unseen)
    if not data.startswith(b"PK"):
        # Calamine has already opened the file, so a record that xlrd cannot parse is no refusal.
        with suppress(Exception):
            _scan_xls(data, found)
        return found
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        paths = set(archive.namelist())
        if "content.xml" in paths and _IN_ODS.search(xml := archive.read("content.xml")):
            _scan_ods(xml, found)
        if paths >= {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"}:
            links = _elements(archive.read("xl/_rels/workbook.xml.rels"))
            targets = {each.get("Id"): each.get("Target", "") for _tag, each in links}
            book = archive.read("xl/workbook.xml")
            is_stale = _ASKS_TO_CALCULATE.search(book) is not None
            for tag, sheet in _elements(book):
                path = posixpath.join("/xl", targets.get(sheet.get("id"), ""))[1:]
                if tag == "sheet" and path in paths and _IN_XLSX.search(xml := archive.read(path)):
                    _scan_xlsx(xml, found[sheet.get("name", "")], is_stale=is_stale)
    return found


def _scan_xls(data: bytes, found: defaultdict[str, Unseen]) -> None:
    import xlrd  # Only this old format needs it.

    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), ragged_rows=True, ignore_workbook_corruption=True
    )
    for sheet in book.sheets():
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    text = xlrd.error_text_from_code.get(sheet.cell_value(row, column), _UNKNOWN)
                    found[sheet.name].errors[row, column] = text


def _scan_xlsx(xml: bytes, unseen: Unseen, *, is_stale: bool) -> None:
    """Programs that cannot calculate save a formula with no value, or with 0 and `is_stale`."""
    row = column = -1
    kind = inside = ""
    formulas: dict[Cell, str] = {}
    for tag, values in _elements(xml):
        if tag == "row":
            row, column = int(values.get("r", row + 2)) - 1, -1
        elif tag == "c":
            letters = values.get("r", "").rstrip("0123456789")
            number = sum((ord(c) - 64) * 26**power for power, c in enumerate(reversed(letters)))
            column = number - 1 if number else column + 1
            if (kind := values.get("t", "n")) == "e":
                unseen.errors[row, column] = _UNKNOWN
        elif tag == "f" and kind == "n":
            formulas[row, column] = ""
        elif not tag and inside == "v":
            if kind == "e" and values["text"].startswith("#"):
                unseen.errors[row, column] = values["text"]
            elif (row, column) in formulas:
                formulas[row, column] += values["text"].strip()
        inside = tag or inside
    none_known = is_stale and {"", "0"}.issuperset(formulas.values())
    unseen.errors |= {cell: UNCALCULATED for cell, v in formulas.items() if none_known or not v}


def _scan_ods(xml: bytes, found: defaultdict[str, Unseen]) -> None:
    unseen, row, next_row, column = Unseen(), 0, 0, 0
    errors: list[Cell] = []
    for tag, values in _elements(xml):
        if tag == "table":
            unseen, next_row = found[values.get("name", "")], 0
        elif tag == "table-row":
            row, next_row, column = (
                next_row,
                next_row + int(values.get("number-rows-repeated", 1)),
                0,
            )
        elif tag in ("table-cell", "covered-table-cell"):
            end, errors = column + int(values.get("number-columns-repeated", 1)), []
            if values.get("value-type") == "error":
                errors = [
                    (r, c)
                    for r in range(row, next_row)[:_MOST_REPEATS]
                    for c in range(column, end)[:_MOST_REPEATS]
                ]
                unseen.errors |= dict.fromkeys(errors, _UNKNOWN)
            if (rows := int(values.get("number-rows-spanned", 1))) > 1:
                unseen.merges.append(((row, column), (row + rows - 1, column)))
            column = end
        elif values.get("text", "").startswith("#"):
            unseen.errors |= dict.fromkeys(errors, values["text"])


def _elements(xml: bytes) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each element's name and attributes, without prefixes. Text is an element of no name."""
    ready: list[tuple[str, dict[str, str]]] = []
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, values: ready.append(
        (tag.rpartition(":")[2], {key.rpartition(":")[2]: text for key, text in values.items()})
    )
    parser.CharacterDataHandler = lambda text: ready.append(("", {"text": text}))
    for start in range(0, len(xml), 1 << 16):
        parser.Parse(xml[start : start + (1 << 16)])
        yield from ready
        ready.clear()
