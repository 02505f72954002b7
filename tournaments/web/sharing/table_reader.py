"""Reads a grid from a rendered table, so that a picture cannot differ from its page."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple

from tournaments.web.sharing.contents import Cell, Grid, Mark, Row

_WITHOUT_END = ("br", "img", "input", "wbr")


class _Element(NamedTuple):
    tag: str
    classes: tuple[str, ...]


@dataclass
class _OpenCell:
    classes: tuple[str, ...]
    text: str = ""
    note: str = ""
    marks: list[Mark] = field(default_factory=list)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.head: list[Cell] = []
        self.rows: list[Row] = []
        self._open: list[_Element] = []
        self._cells: list[Cell] = []
        self._cell: _OpenCell | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = tuple((dict(attrs).get("class") or "").split())
        if tag not in _WITHOUT_END:
            self._open.append(_Element(tag, classes))
        if tag in ("td", "th"):
            self._cell = _OpenCell(classes)

    def handle_endtag(self, tag: str) -> None:
        if tag in _WITHOUT_END:
            return
        element = self._open.pop()
        if tag in ("td", "th") and (cell := self._cell):
            text, note = " ".join(cell.text.split()), " ".join(cell.note.split())
            self._cells.append(Cell(text, cell.classes, note, tuple(cell.marks)))
            self._cell = None
        elif tag == "tr":
            if self._is_in_tag("thead"):
                self.head = self._cells
            else:
                self.rows.append(Row(self._cells, element.classes))
            self._cells = []

    def handle_data(self, data: str) -> None:
        if self._cell is None or self._is_in_class("visually-hidden"):
            return
        if self._is_in_tag("details") and not self._is_in_tag("summary"):
            return
        if "name" in self._cell.classes and self._is_in_class("form"):
            return  # A phone's copy of what has a column of its own.
        if self._is_in_class("form-guide") or self._is_in_class("move"):
            kinds = ("won", "drawn", "lost", "rose", "fell")
            kind = next(filter(self._is_in_class, kinds), "")
            if kind and data.strip():
                self._cell.marks.append(Mark(kind, data.strip()))
        elif self._is_in_tag("small") and "name" in self._cell.classes:
            self._cell.note += f" {data}"
        else:
            self._cell.text += data

    def _is_in_tag(self, tag: str) -> bool:
        return any(each.tag == tag for each in self._open)

    def _is_in_class(self, name: str) -> bool:
        return any(name in each.classes for each in self._open)


def read(html: str) -> Grid | None:
    """Read the first table, if there is one that has rows."""
    start, end = html.find("<table"), html.find("</table>")
    if start < 0:
        return None
    reader = _Reader()
    reader.feed(html[start:end])
    return Grid(reader.head, reader.rows) if reader.rows else None
