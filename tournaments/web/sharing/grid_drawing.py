"""Draws a table or a list of matches."""

from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.web.sharing import canvas as c
from tournaments.web.sharing.canvas import Canvas, Type
from tournaments.web.sharing.contents import MOST_ROWS, Cell, Grid, Mark

WIDEST = 3000
_HEAD, _ROW, _TALLEST_ROW, _GAP, _SQUARE = 48, 50, 76, 30, 30
_NARROWEST_NAME, _WIDEST_NAME, _WIDEST_HEADING = 300, 620, 150
_HEADING, _NOTE, _MOVE = Type(23, True), Type(21), Type(21, True)
_MARKS = {"won": c.AHEAD, "rose": c.AHEAD, "drawn": c.MUTED, "lost": c.BEHIND, "fell": c.BEHIND}
_BOLD = {"points", "decides"}
_GROUNDS = {"up": c.TINT, "down": c.BAD_TINT, "won": c.TINT, "self": c.LINE}


class _Column(NamedTuple):
    place: int
    width: float
    is_name: bool
    is_minor: bool

    @property
    def least(self) -> float:
        return min(self.width, _NARROWEST_NAME) if self.is_name else self.width


def draw(grid: Grid, is_preview: bool) -> tuple[Canvas, str]:
    """Return the canvas, and a remark that says what had no room."""
    room = c.PREVIEW_HEIGHT - c.HEADER - c.FOOTER - (_HEAD if grid.head else 0)
    most = room // _ROW if is_preview else MOST_ROWS
    first = max(0, min(grid.focus - most // 2, len(grid.rows) - most))
    rows = grid.rows[first : first + most]
    columns = _columns(grid._replace(rows=rows))
    wanted = ceil(sum(each.width for each in columns)) + 2 * c.MARGIN
    width = c.WIDTH if is_preview else min(max(wanted, c.WIDTH), WIDEST)
    step = min(room // len(rows), _TALLEST_ROW) if is_preview else _ROW
    top = c.HEADER + (_HEAD if grid.head else 0)
    canvas = Canvas(width, c.PREVIEW_HEIGHT if is_preview else top + step * len(rows) + c.FOOTER)
    columns = _fitted(columns, width - 2 * c.MARGIN)
    for number, row in enumerate(rows):
        y = top + number * step
        ground = _ground(row.classes) or (c.PANEL if number % 2 else c.PAGE)
        canvas.pen.rectangle((0, y, width, y + step), ground)
        _line(canvas, row.cells, columns, y, step, is_head=False)
    _line(canvas, grid.head, columns, c.HEADER, _HEAD, is_head=True)
    if len(rows) == len(grid.rows):
        return canvas, ""
    shown = {"first": first + 1, "last": first + len(rows), "all": len(grid.rows)}
    return canvas, _("%(first)s–%(last)s of %(all)s") % shown


def _ground(classes: tuple[str, ...]) -> str | None:
    return next((colour for name, colour in _GROUNDS.items() if name in classes), None)


def _type(cell: Cell) -> Type:
    return Type(24) if "when" in cell.classes else Type(30, not _BOLD.isdisjoint(cell.classes))


def _is_square(mark: Mark) -> bool:
    return mark.kind in ("won", "drawn", "lost")


def _width_of_marks(cell: Cell) -> float:
    return sum(_SQUARE + 4 if _is_square(m) else _MOVE.width(m.text) + 8 for m in cell.marks)


def _columns(grid: Grid) -> list[_Column]:
    columns = []
    for place in range(min(len(row.cells) for row in grid.rows)):
        cells = [row.cells[place] for row in grid.rows]
        is_name = "name" in cells[0].classes
        width = max(_type(cell).width(cell.text) + _width_of_marks(cell) for cell in cells)
        if place < len(grid.head):
            width = max(width, min(_HEADING.width(grid.head[place].text), _WIDEST_HEADING))
        width = min(width, _WIDEST_NAME) if is_name and grid.head else width
        is_minor = "minor" in cells[0].classes and "form" not in cells[0].classes
        columns.append(_Column(place, ceil(width) + _GAP, is_name, is_minor))
    return columns


def _fitted(columns: list[_Column], room: float) -> list[_Column]:
    """Drop what a phone drops, and then the last columns. The names share the room that is left."""
    while len(columns) > 1 and sum(each.least for each in columns) > room:
        dropped = next((each for each in reversed(columns) if each.is_minor), columns[-1])
        columns = [each for each in columns if each != dropped]
    names = sum(each.is_name for each in columns)
    left = room - sum(each.width for each in columns if not each.is_name)
    return [each._replace(width=left / names) if each.is_name else each for each in columns]


def _line(
    canvas: Canvas, cells: list[Cell], columns: list[_Column], top: int, height: int, is_head: bool
) -> None:
    left: float = c.MARGIN
    for column in columns:
        if column.place < len(cells):
            cell = cells[column.place]
            if "name" not in cell.classes and _is_of_a_cross_table(cell):
                box = (left, top + 2, left + column.width - 2, top + height - 2)
                canvas.pen.rectangle(box, _ground(cell.classes))
            _cell(canvas, cell, left + _GAP / 2, column.width - _GAP, top + height / 2, is_head)
        left += column.width


def _is_of_a_cross_table(cell: Cell) -> bool:
    """In standings, `won` is a column of counts. In a cross-table it marks a score."""
    return "self" in cell.classes or ("won" in cell.classes and not cell.text.isdecimal())


def _cell(canvas: Canvas, cell: Cell, left: float, room: float, y: float, is_head: bool) -> None:
    type = _HEADING if is_head else _type(cell)
    colour = c.MUTED if is_head or "when" in cell.classes else c.INK
    marks = _width_of_marks(cell)
    room -= marks
    if "home" in cell.classes:
        x, align = left + room, "r"
    elif "name" in cell.classes or "when" in cell.classes or cell.marks:
        x, align = left, "l"
    else:
        x, align = left + room / 2, "m"
    used = canvas.write((x, y), cell.text, type, colour, align=align, room=room + 1)
    if cell.note and used + 14 + _NOTE.width(cell.note) <= room:
        canvas.write((left + used + 14, y + 2), cell.note, _NOTE, c.MUTED)
    x = left + room + 4
    for mark in cell.marks:
        if _is_square(mark):
            box = (x, y - _SQUARE / 2, x + _SQUARE, y + _SQUARE / 2)
            canvas.pen.rounded_rectangle(box, 5, _MARKS[mark.kind])
            canvas.write((x + _SQUARE / 2, y), mark.text, _MOVE, c.PANEL, align="m")
            x += _SQUARE + 4
        else:
            x += canvas.write((x + 2, y), mark.text, _MOVE, _MARKS[mark.kind]) + 4
