"""Finds the headings below a sheet's titles."""

from collections.abc import Callable, Iterator
from itertools import islice, zip_longest

from analytics.files.header import Header, NotUnderstood
from analytics.files.headings import Kind, heading_key, meaning
from analytics.files.layout import ColumnLayout, find_layout
from analytics.files.model import MAX_COLUMNS, Columns, ResultsFileError, Sheet
from analytics.translation import _

_SEARCHED_ROWS = 50
_SEARCHED_CELLS = 4_000
_SAMPLE_ROWS = 100


FindLayout = Callable[[Header, Columns], ColumnLayout]


def find_header(
    sheet: Sheet, columns: Columns, find: FindLayout = find_layout
) -> tuple[int, ColumnLayout]:
    """Return the number of the row that holds the headings, and what they mean."""
    filled = ((n, row) for n, row in enumerate(sheet.rows, 1) if "".join(row).strip())
    top = [(n, _trimmed(row)) for n, row in islice(filled, _SEARCHED_ROWS + _SAMPLE_ROWS)]
    if not top:
        raise NotUnderstood(_("The file is empty."))
    if (widest := max(len(row) for _, row in top)) > MAX_COLUMNS:
        raise ResultsFileError(
            _("The file has more than the limit of {limit:,} columns.", limit=MAX_COLUMNS)
        )
    rows = [row for _, row in top]
    failures: list[tuple[tuple[bool, int], ResultsFileError]] = []
    for index, row in enumerate(rows[: min(_SEARCHED_ROWS, _SEARCHED_CELLS // widest)]):
        below = [each for each in rows[index + 1 :][:_SAMPLE_ROWS] if each != row]
        width = min(max(map(len, [row, *below])), len(sheet.rows[top[index][0] - 1]))
        for cells in _versions(rows, index, width):
            try:
                layout = find(Header(cells, below), columns)
            except ResultsFileError as error:
                likeness = 0 if _has_figures(row) else min(_filled(row), 3)
                failures.append(((not isinstance(error, NotUnderstood), likeness), error))
                continue
            # Teams called "A" and "B" in a match not yet played are no headings.
            unnamed = layout.scores and not any(cells[score].strip() for score in layout.scores)
            if not (unnamed and any(_filled(above) > 2 for above in rows[:index])):
                return top[index][0], layout
        if _has_figures(row) and any(understood for (understood, _), _ in failures):
            break
    raise max(failures, key=lambda failure: failure[0])[1]


def _versions(rows: list[list[str]], index: int, width: int) -> Iterator[list[str]]:
    """Yield the row alone, then joined to the row above, whose cells may span several columns."""
    row = rows[index] + [""] * (width - len(rows[index]))
    yield row
    if index and _filled(rows[index - 1]) > 1 and not _has_figures(rows[index - 1]):
        joined, spanning = [], ""
        for upper, lower in zip_longest(rows[index - 1], row, fillvalue=""):
            spanning = upper.strip() or spanning
            apart = meaning(lower).kind in (Kind.DATE, Kind.ROUND) or not heading_key(lower)
            joined.append(f"{upper if apart else spanning} {lower}".strip())
        if not _has_figures(row) or all(len(cell.strip()) < 2 for cell in row):
            yield joined


def _trimmed(row: list[str]) -> list[str]:
    last = len(row)
    while not row[last - 1].strip():
        last -= 1
    return row[:last]


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _has_figures(row: list[str]) -> bool:
    """Say whether a cell has digits and no letters, which is true of results but not headings."""
    return any(any(map(str.isdigit, c)) and not any(map(str.isalpha, c)) for c in row)
