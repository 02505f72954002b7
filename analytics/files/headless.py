"""Recognises a sheet that has no headings, and works out from its cells what they would be."""

from collections.abc import Sequence

from analytics.files.dates import is_date
from analytics.files.header import Header
from analytics.files.layout import Layout
from analytics.files.scores import scores_or_none
from analytics.names import name_key


def implied_header(rows: list[list[str]]) -> Header:
    """Return the headings of rows that have none. The columns are named by their positions."""
    width = max(map(len, rows))
    blank = Header([""] * width, rows)
    dates = [i for i in range(width) if _holds_dates(blank.cells(i))]
    rest = [index for index in range(width) if index not in dates]
    together = [i for i in rest if blank.holds_figures(i, together=True)]
    numbers = [i for i in rest if blank.holds_scores(i)]
    names = [i for i in rest if blank.holds_names(i)]
    if len(names) == 3 and len(numbers) != 3:  # One may be a venue, or notes.
        names = [index for index in names if _shares_names(blank, index, names)]
    if names and len(numbers) == len(names) + 1 and _counts_up(blank, numbers[0], names[0]):
        del numbers[0]
    cells = ["?"] * width
    for heading, indexes in (("Date", dates), ("Team", names), ("Score", together or numbers)):
        for index in indexes:
            cells[index] = heading
    return blank.reworded([cell if blank.cells(i) else "" for i, cell in enumerate(cells)])


def is_a_match(row: Sequence[str], layout: Layout, below: list[list[str]]) -> bool:
    """Say whether the row that passed for headings is the first match."""
    seats = sum(layout.sides, ())
    if set(seats) & set(layout.scores):
        return False
    names = {name_key(each[i]) for each in below for i in seats if i < len(each)} - {""}
    plays_again = any(name_key(row[index]) in names for index in seats)
    if not layout.scores:
        return (plays_again and layout.winner is None) or any(map(_is_a_full_date, row))
    count = len(layout.sides) if len(layout.scores) == 1 else 1
    scores = sum((scores_or_none(row[index], count) or () for index in layout.scores), ())
    only_numbered = scores == tuple(range(1, len(scores) + 1))
    return len(scores) > 1 and (plays_again or not only_numbered or any(map(_is_a_full_date, row)))


def _is_a_full_date(cell: str) -> bool:
    return sum(map(str.isdigit, cell)) > 3 and is_date(cell) and not scores_or_none(cell, 2)


def _holds_dates(cells: list[str]) -> bool:
    return 2 * sum(map(_is_a_full_date, cells)) > len(cells)


def _shares_names(header: Header, index: int, columns: list[int]) -> bool:
    others = {name_key(cell) for other in columns if other != index for cell in header.cells(other)}
    return any(name_key(cell) in others for cell in header.cells(index))


def _counts_up(header: Header, index: int, first_name: int) -> bool:
    numbers = header.scores((index,), 1, together=False)
    return index < first_name and numbers == sorted(numbers)
