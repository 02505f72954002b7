"""Finds the headings below a sheet's titles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, islice, zip_longest
from statistics import median_low
from typing import NamedTuple

from analytics.files import unknown_headings
from analytics.files.dates import is_date
from analytics.files.header import Header, NotUnderstood
from analytics.files.headings import Kind, column_names, heading_key, meaning
from analytics.files.headless import (
    figure_columns,
    implied_header,
    is_a_match,
    is_a_row_of_data,
    names_a_winner,
    names_players,
    stands_above,
)
from analytics.files.layout import FindLayout, Layout, Sureness
from analytics.files.model import MAX_COLUMNS, Columns, Grid, ResultsFileError, Sheet
from analytics.names import clean_name
from analytics.translation import _

_SEARCHED_ROWS = 50
_SEARCHED_CELLS = 4_000
_SAMPLE_ROWS = 100

_SHOWN_ROWS, _SHOWN_LETTERS = 6, 40

_Top = list[tuple[int, list[str]]]


class Start(NamedTuple):
    """Says below which row the matches begin, and whether that row holds headings."""

    row: int
    layout: Layout
    has_headings: bool = True
    is_sure: bool = True


def find_header(sheet: Sheet, columns: Columns, find: FindLayout) -> Start:
    """Take the first row whose headings are sure, or else the best guess at any row."""
    top = _top(sheet)
    if not top:
        raise NotUnderstood(_("The file is empty."))
    if (widest := max(len(row) for _, row in top)) > MAX_COLUMNS:
        raise ResultsFileError(
            _("The file has more than the limit of {limit:,} columns.", limit=MAX_COLUMNS)
        )
    rows = [row for _, row in top]
    failures: list[tuple[tuple[bool, int], ResultsFileError]] = []
    guesses: list[tuple[Sureness, Start | ResultsFileError]] = []
    figures = figure_columns(rows)
    unknown: tuple[int, Header] | None = None
    for index, row in enumerate(rows[: min(_SEARCHED_ROWS, _SEARCHED_CELLS // widest)]):
        number = top[index][0]
        below = [each for each in rows[index + 1 :][:_SAMPLE_ROWS] if each != row]
        width = min(max(map(len, [row, *below])), len(sheet.rows[number - 1]))
        for cells in _versions(rows, index, width):
            header = Header(cells, below)
            is_data = is_a_row_of_data(cells, figures) or names_players(rows, index, figures)
            if not unknown and stands_above(cells, figures):
                unknown = number, header
            try:
                sureness, found = find(header, columns)
            except ResultsFileError as error:
                sureness, found = Sureness.LIKELY, error
            if is_data and not (isinstance(found, Layout) and is_a_match(cells, found, below)):
                continue
            if isinstance(found, ResultsFileError):
                found.grid = grid_below(sheet, number, header.names)
                if sureness < Sureness.LIKELY:
                    guesses.append((sureness, found))
                    continue
                likeness = 0 if _has_figures(row) else min(_filled(row), 3)
                failures.append(((not isinstance(found, NotUnderstood), likeness), found))
                continue
            # Teams called "A" and "B" in a match not yet played are no headings.
            unnamed = found.scores and not any(cells[score].strip() for score in found.scores)
            if unnamed and any(_filled(above) > 2 for above in rows[:index]):
                continue
            start = Start(number, found)
            if is_a_match(cells, found, below):
                dates = implied_header([cells, *below]).of_kind(Kind.DATE)
                if columns.date is None and dates:
                    found = replace(found, date=dates[0])
                start = _from_a_match(top, index, found)
            if sureness >= Sureness.LIKELY:
                return start
            guesses.append((sureness, start._replace(is_sure=sureness > Sureness.POSSIBLE)))
        if _has_figures(row) and (guesses or any(understood for (understood, _), _ in failures)):
            break
    unheaded = NotUnderstood(_("The columns of the sides were not found."))
    (understood, _likeness), failure = max(
        failures, key=lambda each: each[0], default=((False, 0), unheaded)
    )
    if understood:
        raise failure
    if not guesses:
        if unknown and (offered := unknown_headings.offer(unknown[1], columns, find)):
            offered.grid = grid_below(sheet, unknown[0], offered.headings)
            failure = _tentative(offered)
        return _without_headings(sheet, top, columns, find, failure)
    best = max(guesses, key=lambda guess: guess[0])[1]
    if isinstance(best, ResultsFileError):
        raise _tentative(best)
    return best


def is_headed_by(sheet: Sheet, headings: Sequence[str]) -> bool:
    """Say whether a sheet has these headings or, if they only number columns, is like that."""
    rows = [row[:MAX_COLUMNS] for _number, row in _top(sheet)]
    if not rows or not headings:
        return False
    if wanted := _named(headings):
        return any(
            _named(column_names(cells)) == wanted
            for index, row in enumerate(rows[:_SEARCHED_ROWS])
            for cells in _versions(rows, index, len(row))
        )
    first = next((row for row in rows if _filled(row) > 2), rows[0])
    is_data = _has_figures(first) or any(map(is_date, first)) or names_a_winner(first)
    return is_data and max(map(len, rows)) == len(headings)


def _named(headings: Sequence[str]) -> dict[int, str]:
    """Return the key of each heading that does more than number its column."""
    keys = enumerate(map(heading_key, headings), 1)
    return {number: key for number, key in keys if key != f"column{number}"}


def _top(sheet: Sheet) -> _Top:
    filled = ((n, row) for n, row in enumerate(sheet.rows, 1) if "".join(row).strip())
    return [(n, _trimmed(row)) for n, row in islice(filled, _SEARCHED_ROWS + _SAMPLE_ROWS)]


def grid_below(sheet: Sheet, row: int, headings: list[str]) -> Grid:
    filled = (cells for cells in islice(sheet.rows, row, None) if "".join(cells).strip())
    rows = [
        [
            clean_name(cell[:_SHOWN_LETTERS])
            for cell in (cells + [""] * len(headings))[: len(headings)]
        ]
        for cells in islice(filled, _SHOWN_ROWS)
    ]
    return Grid(headings, rows, [""] * len(headings))


def _from_a_match(top: _Top, index: int, layout: Layout) -> Start:
    """Begin at a match whose cells were taken for headings, or at the matches above it."""
    while index and _has_figures(top[index - 1][1]) and _filled(top[index - 1][1]) > 2:
        index -= 1
    numbered = replace(layout, headings=column_names([""] * len(layout.headings)))
    return Start(top[index][0] - 1, numbered, has_headings=False)


def _without_headings(
    sheet: Sheet, top: _Top, columns: Columns, find: FindLayout, failure: ResultsFileError
) -> Start:
    """Read a sheet whose first row, below any titles, is a match. Raise `failure` if it is not."""
    usual = median_low(_filled(row) for _, row in top)
    rows = list(dropwhile(lambda each: _filled(each[1]) < max(min(usual, 3), 2), top))
    if not rows:
        raise failure
    number, first = rows[0]
    by_position = (columns.sides or "").strip().lower().startswith("column")
    unscored = by_position and not any(_has_figures(row) for _, row in rows)
    is_unplayed = any(map(is_date, first)) or (by_position and len(first) < usual)
    if not (_has_figures(first) or unscored or is_unplayed or names_a_winner(first)):
        raise failure
    header = implied_header([row for _, row in rows[:_SAMPLE_ROWS]])
    try:
        found = find(header, columns).found
    except ResultsFileError as error:
        found = error
    if isinstance(found, Layout):
        return Start(number - 1, found, has_headings=False, is_sure=bool(columns.sides))
    found.grid = grid_below(sheet, number - 1, header.names)
    raise _tentative(found)


def _tentative(error: ResultsFileError) -> NotUnderstood:
    """Word a doubt about a guess so that the other sheets of a workbook are still read."""
    tentative = NotUnderstood(error.cause, error.headings, error.advice, error.readings)
    tentative.grid = error.grid
    return tentative


def _versions(rows: list[list[str]], index: int, width: int) -> Iterator[list[str]]:
    """Yield the row alone, then joined to the row above, whose cells may span several columns."""
    row = rows[index] + [""] * (width - len(rows[index]))
    yield row
    if index and _filled(rows[index - 1]) > 1 and not _has_figures(rows[index - 1]):
        joined, spanning = [], ""
        for upper, lower in zip_longest(rows[index - 1], row, fillvalue=""):
            spanning = upper.strip() or spanning
            apart = meaning(lower).kind in (Kind.DATE, Kind.ROUND) or not heading_key(lower)
            joined.append(
                lower if upper == lower != "" else f"{upper if apart else spanning} {lower}".strip()
            )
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
