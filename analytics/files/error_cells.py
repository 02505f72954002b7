"""Finds what Calamine leaves out of a workbook: errors such as #N/A, and an ods file's merges."""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

Cell = tuple[int, int]  # Row and column, from 0.
_IN_XLSX = re.compile(rb"""\st=["']e["']""")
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
        return found
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        paths = set(archive.namelist())
        if "content.xml" in paths and _IN_ODS.search(xml := archive.read("content.xml")):
            _scan_ods(xml, found)
        if paths >= {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"}:
            links = _elements(archive.read("xl/_rels/workbook.xml.rels"))
            targets = {each.get("Id"): each.get("Target", "") for _tag, each in links}
            for tag, sheet in _elements(archive.read("xl/workbook.xml")):
                path = posixpath.join("/xl", targets.get(sheet.get("id"), ""))[1:]
                if tag == "sheet" and path in paths and _IN_XLSX.search(xml := archive.read(path)):
                    _scan_xlsx(xml, found[sheet.get("name", "")])
    return found


def _scan_xlsx(xml: bytes, unseen: Unseen) -> None:
    row = column = -1
    is_error = False
    for tag, values in _elements(xml):
        if tag == "row":
            row, column = int(values.get("r", row + 2)) - 1, -1
        elif tag == "c":
            letters = values.get("r", "").rstrip("0123456789")
            number = sum((ord(c) - 64) * 26**power for power, c in enumerate(reversed(letters)))
            column = number - 1 if number else column + 1
            if is_error := values.get("t") == "e":
                unseen.errors[row, column] = _UNKNOWN
        elif is_error and values.get("text", "").startswith("#"):
            unseen.errors[row, column] = values["text"]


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
