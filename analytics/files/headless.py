"""Recognises a sheet that has no headings, and works out from its cells what they would be."""

from collections.abc import Sequence
from itertools import zip_longest

from analytics.files.dates import is_date
from analytics.files.figures import is_forfeit
from analytics.files.header import Header
from analytics.files.headings import Kind, meaning
from analytics.files.layout import Layout
from analytics.files.scores import is_nothing, scores_or_none
from analytics.names import name_key

_SAMPLE = 30


def implied_header(rows: list[list[str]]) -> Header:
    """Return the headings of rows that have none. The columns are named by their positions."""
    width = max(map(len, rows))
    blank = Header([""] * width, rows)
    dates = [i for i in range(width) if _holds_dates(blank.cells(i))]
    rest = [index for index in range(width) if index not in dates]
    together = [i for i in rest if blank.holds_figures(i, together=True)]
    numbers = [i for i in rest if blank.holds_scores(i)]
    names = [i for i in rest if blank.holds_names(i)]
    winners = [index for index in names if _names_winners(blank, index, names)]
    names = [index for index in names if index not in winners]
    if len(names) == 3 and len(numbers) != 3:  # One may be a venue, or notes.
        names = [index for index in names if _shares_names(blank, index, names)]
    if names and len(numbers) == len(names) + 1 and _counts_up(blank, numbers[0], names[0]):
        del numbers[0]
    cells = ["?"] * width
    for heading, indexes in (("Date", dates), ("Team", names), ("Score", together or numbers)):
        for index in indexes:
            cells[index] = heading
    for index in winners:
        cells[index] = "Winner"
    for number, index in enumerate(together if len(together) > 1 else (), 1):
        cells[index] = f"Game {number}"
    return blank.reworded([cell if blank.cells(i) else "" for i, cell in enumerate(cells)])


def is_a_match(row: Sequence[str], layout: Layout, below: list[list[str]]) -> bool:
    """Say whether the row that passed for headings is the first match."""
    seats = sum(layout.sides, ())
    if set(seats) & set(layout.scores):
        return False
    names = {name_key(each[i]) for each in below for i in seats if i < len(each)} - {""}
    plays_again = any(name_key(row[index]) in names for index in seats)
    if not layout.scores:
        is_won = plays_again if layout.winner is None else names_a_winner(row)
        return is_won or any(map(_is_a_full_date, row))
    count = len(layout.sides) if len(layout.scores) == 1 else 1
    scores = sum((scores_or_none(row[index], count) or () for index in layout.scores), ())
    only_numbered = scores == tuple(range(1, len(scores) + 1))
    return len(scores) > 1 and (plays_again or not only_numbered or any(map(_is_a_full_date, row)))


def figure_columns(rows: list[list[str]]) -> set[int]:
    """Find the columns in which most cells are scores, other numbers or dates."""
    columns = ([cell for cell in each if cell.strip()] for each in zip_longest(*rows, fillvalue=""))
    return {
        index
        for index, cells in enumerate(columns)
        if cells and 2 * sum(map(_is_a_figure, cells[-_SAMPLE:])) >= len(cells[-_SAMPLE:])
    }


def is_a_row_of_data(row: Sequence[str], figures: set[int]) -> bool:
    """Say whether a row has figures, and no word, where the other rows have figures."""
    cells = [cell for index, cell in enumerate(row) if index in figures and not is_nothing(cell)]
    only_numbered = [cell.strip() for cell in cells] == [str(n + 1) for n in range(len(cells))]
    return not only_numbered and all(_is_a_figure(cell) or is_forfeit(cell) for cell in cells)


def names_players(rows: list[list[str]], index: int, figures: set[int]) -> bool:
    """Say whether a row without scores is a match, since its names play in other rows too."""
    row = {cell for cell in rows[index] if cell.strip()}
    if not any(len(above) >= len(rows[index]) and all(above) for above in rows[:index]):
        return False
    if any(not is_nothing(cell) for i, cell in enumerate(rows[index]) if i in figures):
        return False
    others = ({cell for cell in other if cell.strip()} for other in rows[1:])
    return any(row & other and other - row for other in others)


def stands_above(row: Sequence[str], figures: set[int]) -> bool:
    """Say whether a row may be headings: it has no figure, and it is no title or unplayed match."""
    filled = {index for index, cell in enumerate(row) if not is_nothing(cell)}
    is_wide = len(filled) > 2 and 2 * len(filled) > len(row)
    return is_wide and bool(not figures or filled & figures) and not any(map(_is_a_figure, row))


def names_a_winner(row: Sequence[str]) -> bool:
    """Say whether a row is two names, and one of the two again."""
    keys = [name_key(cell) for cell in row if any(map(str.isalpha, cell[:200]))]
    return len(keys) == 3 and len(set(keys)) == 2 and meaning(keys[2]).kind is Kind.OTHER


def _is_a_figure(cell: str) -> bool:
    text = cell[:200]
    if not any(map(str.isdigit, text)):
        return False
    return not any(map(str.isalpha, text)) or bool(scores_or_none(text, 2)) or _is_a_full_date(text)


def _names_winners(header: Header, index: int, columns: list[int]) -> bool:
    """Say whether a column repeats, in nearly every row, one of the names to the left of it."""
    earlier = [other for other in columns if other < index]
    rows = [row for row in header.sample if not is_nothing(row[index])]
    found = sum(name_key(row[index]) in [name_key(row[i]) for i in earlier] for row in rows)
    return len(earlier) > 1 and 3 * found >= 2 * len(rows)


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
