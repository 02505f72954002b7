"""Turns a file's bytes into results, with notes on how it was read."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from analytics import collector
from analytics.files import account, trials
from analytics.files.doubts import pairs
from analytics.files.export_reader import read_export
from analytics.files.gathering import gather
from analytics.files.header import NotUnderstood
from analytics.files.header_row import find_header, grid_below
from analytics.files.headings import heading_key
from analytics.files.layout import FindLayout
from analytics.files.layouts import best_guess, fixture_list
from analytics.files.loading import LoadedFile, load_file
from analytics.files.model import (
    NIL_NILS,
    ROW_KINDS,
    Columns,
    Grid,
    ResultsFile,
    ResultsFileError,
    Sheet,
    doubt,
    quoted,
)
from analytics.files.roles import roles_of
from analytics.files.roster import NameIndex
from analytics.files.table import ResultsTable
from analytics.names import clean_name
from analytics.translation import _

_TOP_ROWS, _TOP_COLUMNS, _TOP_LETTERS = 6, 40, 40


def read_results(
    data: bytes,
    filename: str,
    columns: Columns = Columns(),  # noqa: B008
    *,
    fixtures: bool = False,
) -> ResultsFile:
    """Read every result in a CSV, TSV, xlsx, xls or ods file, or raise `ResultsFileError`."""
    return read_loaded(load_file(data, filename, columns.encoding), columns, fixtures=fixtures)


def read_loaded(loaded: LoadedFile, columns: Columns, *, fixtures: bool = False) -> ResultsFile:
    """Read every result in a file that is loaded, or raise `ResultsFileError`.

    With `fixtures`, rows without a score are read too, and no column need hold scores.
    """
    sheets, guess = loaded.sheets, loaded.guessed_encoding
    read = partial(_read, with_fixtures=fixtures)
    try:
        with collector.paused():  # Rows hold no cycles, and the search took a third of a read.
            found = read(sheets, columns)
        found.notes[:0] = loaded.notes
        if columns.split is None and not found.export:
            found = _advising_on_pairs(found, partial(trials.works, read, sheets, columns))
        if columns.lowest_wins:
            found.notes.append(_("The lowest score wins."))
        if guess:
            names = (name for each in found.results for side in each.sides for name in side.players)
            found.notes[:0] = account.encoding_note(guess, names)
        return replace(found, top=_top(sheets))
    except ResultsFileError as error:
        trials.keep_what_works(error, read, sheets, columns)
        error.cause, error.top = f"{clean_name(loaded.filename)}: {error.cause}", _top(sheets)
        raise


def _read(sheets: list[Sheet], columns: Columns, with_fixtures: bool) -> ResultsFile:
    for value, known in ((columns.row_is, ROW_KINDS), (columns.nil_nil, NIL_NILS)):
        if value and value not in known:
            cause = _("{value} is not one of {known}.", value=quoted(value), known=", ".join(known))
            raise ResultsFileError(cause)
    notes: list[str] = []
    sheets = _wanted(sheets, columns, notes)
    found = None if columns.sides or columns.scores else read_export(sheets, columns, notes)
    return found or _read_sheets(sheets, columns, notes, with_fixtures)


def _advising_on_pairs(found: ResultsFile, works: Callable[[Columns], bool]) -> ResultsFile:
    """Say how to read the names as pairs, if every one of them has a mark such as "/"."""
    played = (side.players for result in found.results for side in result.sides)
    due = (side for fixture in found.fixtures for side in fixture.sides)
    names = (name for side in chain(played, due) for name in side)
    first = next(names, "")
    if not (mark := pairs.mark_in_all(first, names)) or not works(reading := Columns(split=mark)):
        return found
    found.notes.append(_("{name} is taken as one name, not as a pair.", name=quoted(first)))
    return replace(found, advice=f"To read the names as pairs, give {reading.as_flags()}")


def _wanted(sheets: list[Sheet], columns: Columns, notes: list[str]) -> list[Sheet]:
    """Leave out the sheets that the options name."""
    names = [name for name in (columns.skip_sheets or "").split(",") if name.strip()]
    for name in names:
        kept = [sheet for sheet in sheets if heading_key(sheet.name) != heading_key(name)]
        if len(kept) == len(sheets):
            raise ResultsFileError(_("There is no sheet {name} to leave out.", name=quoted(name)))
        notes.append(_("Sheet {name} was left out.", name=quoted(name)))
        sheets = kept
    return sheets


def _top(sheets: list[Sheet]) -> list[list[str]]:
    rows = max((sheet.rows for sheet in sheets), key=len, default=[])
    return [
        [clean_name(cell[:_TOP_LETTERS]) for cell in row[:_TOP_COLUMNS]]
        for row in islice(filter(any, rows), _TOP_ROWS)
    ]


def _read_sheets(
    sheets: list[Sheet], columns: Columns, notes: list[str], with_fixtures: bool
) -> ResultsFile:
    roster = NameIndex(columns.split)
    try:
        tables, warnings = _tables(sheets, columns, roster, best_guess)
    except NotUnderstood as error:
        tables = []
        with suppress(NotUnderstood if with_fixtures else ResultsFileError):
            tables, warnings = _tables(sheets, columns, roster, fixture_list)
        if not any(table.dated for table in tables):
            raise
        if not with_fixtures:
            error.cause = _("This is a list of fixtures: it has no columns of scores.")
            error.advice, error.readings = " `doublesix import` adds them to a league.", []
            raise
    grid = _grid(tables[0], columns)
    try:
        return replace(
            gather(tables, len(sheets), columns, notes, warnings, with_fixtures), grid=grid
        )
    except ResultsFileError as error:
        error.headings, error.grid = grid.headings, grid
        raise


def _grid(table: ResultsTable, given: Columns) -> Grid:
    layout = table.layout
    columns = layout.as_columns(given)
    if layout.round is not None:
        columns = replace(columns, round=layout.headings[layout.round])
    grid = grid_below(table.sheet, table.start.row, layout.headings)
    return replace(grid, roles=roles_of(layout.headings, columns))


def _tables(
    sheets: list[Sheet], columns: Columns, roster: NameIndex, find: FindLayout
) -> tuple[list[ResultsTable], list[str]]:
    tables: list[ResultsTable] = []
    others: list[tuple[Sheet, NotUnderstood]] = []
    for sheet in sheets:
        try:
            tables.append(ResultsTable(sheet, find_header(sheet, columns, find), roster, columns))
        except NotUnderstood as error:
            others.append((sheet, error))
        except ResultsFileError as error:
            if len(sheets) > 1:
                error.cause = sheet.about(error.cause)
            raise
    # Beside a sheet of plain results, one that only may hold matches is likelier to be a summary.
    if any(table.start.is_sure for table in tables):
        others += [(table.sheet, NotUnderstood("")) for table in tables if not table.start.is_sure]
        tables = [table for table in tables if table.start.is_sure]
    elif len(sheets) > 1:
        # A sheet with a player in doubt is as likely to hold results as those that were read.
        for sheet, reason in others:
            if any(each.players for each in reason.readings):
                raise doubt(sheet.about(reason.cause), reason.readings)
    if not tables:
        if not others:
            raise ResultsFileError(_("The file is empty."))
        raise max(others, key=lambda other: (len(other[1].headings) > 2, len(other[0].rows)))[1]
    for table in tables:
        table.read()
    return tables, [
        _(
            "Skipped the sheet {name}: no columns of sides and scores were found in it.",
            name=quoted(sheet.name),
        )
        for sheet, _error in others
    ]
