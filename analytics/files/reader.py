"""Turns a file's bytes into results, with notes on how it was read."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice

from analytics.files import account, bad_rows
from analytics.files.dates import read_dates
from analytics.files.export_reader import read_export
from analytics.files.fixtures import readable_dates
from analytics.files.header import NotUnderstood
from analytics.files.header_row import FindLayout, find_header, grid_below
from analytics.files.layouts import best_guess, fixture_list
from analytics.files.model import (
    MAX_BAD_ROWS,
    MAX_BYTES,
    Columns,
    FixtureRow,
    Grid,
    ResultsFile,
    ResultsFileError,
    Sheet,
    quoted,
)
from analytics.files.roles import roles_of
from analytics.files.roster import NameIndex
from analytics.files.scores import is_nothing
from analytics.files.table import CheckedRow, ResultsTable
from analytics.files.text import read_text
from analytics.files.workbooks import is_workbook, read_workbook
from analytics.names import clean_name
from analytics.outcomes import sides as decided_sides
from analytics.results import MatchResult, Side, Wins
from analytics.translation import _

_TOP_ROWS, _TOP_COLUMNS, _TOP_LETTERS = 6, 40, 40
_PAIR_MARK = re.compile(r"[^\W\d]\.? ?([/&+]| (y|and|-) ) ?[^\W\d]")


def read_results(
    data: bytes,
    filename: str,
    columns: Columns = Columns(),  # noqa: B008
    *,
    fixtures: bool = False,
) -> ResultsFile:
    """Read every result in a CSV, TSV, xlsx, xls or ods file, or raise `ResultsFileError`.

    With `fixtures`, dated rows without a score are read too, and no column need hold scores.
    """
    sheets: list[Sheet] = []
    try:
        if len(data) > MAX_BYTES:
            raise ResultsFileError(
                _("The file is larger than the limit of {limit} MB.", limit=MAX_BYTES // 10**6)
            )
        if is_workbook(data):
            (sheets, notes), guess = read_workbook(data), ""
        else:
            sheet, guess = read_text(data, columns.encoding)
            sheets, notes = [sheet], []
        found = None if columns.sides or columns.scores else read_export(sheets, columns, notes)
        found = found or _read_sheets(sheets, columns, notes, fixtures)
        if columns.lowest_wins:
            found.notes.append(_("The lowest score wins."))
        if guess:
            names = (name for each in found.results for side in each.sides for name in side.players)
            found.notes[:0] = account.encoding_note(guess, names)
        return replace(found, top=_top(sheets))
    except ResultsFileError as error:
        error.cause, error.top = f"{clean_name(filename)}: {error.cause}", _top(sheets)
        raise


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
    except NotUnderstood:
        tables = []
        if with_fixtures:
            with suppress(NotUnderstood):
                tables, warnings = _tables(sheets, columns, roster, fixture_list)
        if not any(table.dated for table in tables):
            raise
    grid = _grid(tables[0], columns)
    try:
        return replace(
            _gathered(tables, len(sheets), columns, notes, warnings, with_fixtures), grid=grid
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


def _gathered(
    tables: list[ResultsTable],
    sheets: int,
    columns: Columns,
    notes: list[str],
    warnings: list[str],
    with_fixtures: bool,
) -> ResultsFile:
    roster, headings = tables[0].roster, tables[0].layout.headings
    bad = [row for table in tables for row in table.bad]
    may_skip = any(table.matches for table in tables) and len(bad) <= MAX_BAD_ROWS
    if bad and not (columns.skip_bad_rows and may_skip):
        raise bad_rows.refusal(
            bad, headings, max(table.hint for table in tables), may_skip=may_skip
        )
    warnings += bad_rows.warnings(bad)
    for table in () if with_fixtures else tables:
        table.dated.clear()
    if not any(table.matches or table.unplayed or table.walkovers for table in tables):
        raise ResultsFileError(_("There are no results below the headings."), headings)
    places = {text: place for table in reversed(tables) for text, place in table.dates.items()}
    due = {
        each.match.date: table.sheet.place(each.match.row)
        for table in reversed(tables)
        for each in reversed(table.dated)
    }
    days, day_first = _dates(places, due, columns.day_first)

    spellings = roster.spellings()
    matches = [match for table in tables for match in table.matches]
    results = _results(matches, spellings, days, columns.wins)
    fixtures = _fixtures(tables, roster, spellings, days)
    for table in tables:
        about = partial(_about, table.sheet) if sheets > 1 else str
        notes += map(about, account.notes(table, day_first))
        warnings += map(about, account.warnings(table, days))
    due_names = (name for fixture in fixtures for side in fixture.sides for name in side)
    names = list(dict.fromkeys([*spellings.values(), *due_names]))
    understood = {table.layout.as_columns(columns) for table in tables}
    if len(understood) == 1:
        columns = understood.pop()
    may_be_pairs = names and not columns.split and all(map(_PAIR_MARK.search, names))
    if may_be_pairs:
        notes.append(_("{name} is taken as one name, not as a pair.", name=quoted(names[0])))
    return ResultsFile(
        results=results,
        rows=[match.row for match in matches],
        sheets=[table.sheet.name for table in tables for _ in table.matches],
        headings=headings,
        columns=replace(columns, day_first=day_first),
        notes=notes,
        advice="To read the names as pairs, give --split." if may_be_pairs else "",
        warnings=[*warnings, *account.repeated_sheets(tables), *account.look_alikes(names)],
        fixtures=fixtures,
        bad_rows=bad,
        games={n: list(match.games) for n, match in enumerate(matches) if match.games},
    )


def _dates(
    played: Mapping[str, str], due: Mapping[str, str], day_first: bool | None
) -> tuple[dict[str, date | None], bool | None]:
    """Read the results' dates, and the fixtures'. These may settle whether days come first."""
    if played:
        with suppress(ResultsFileError):
            days, settled = read_dates(played, day_first)
            return readable_dates(due, settled) | days, settled
    return read_dates({**due, **played}, day_first)


def _fixtures(
    tables: list[ResultsTable],
    roster: NameIndex,
    spellings: Mapping[str, str],
    days: Mapping[str, date | None],
) -> list[FixtureRow]:
    """Take the fixtures out of the unplayed rows. One that has a result elsewhere is none."""
    if not any(table.dated for table in tables):
        return []
    played = {
        (days.get(m.date), *m.sides) for table in tables if len(tables) > 1 for m in table.matches
    }
    roster.count(name for table in tables for each in table.dated for name in each.names)
    spelt, found = {**roster.spellings(), **spellings}, []
    for table in tables:
        kept = []
        for each in table.dated:
            match, venue = each.match, "" if is_nothing(each.venue) else clean_name(each.venue)
            if (day := days.get(match.date)) and (day, *match.sides) not in played:
                sides = tuple(tuple(spelt[key] for key in side) for side in match.sides)
                found.append(
                    FixtureRow(table.sheet.name, match.row, sides, day, match.round, venue)
                )
                kept.append(each)
        table.dated = kept
        table.unplayed = sorted(set(table.unplayed) - {each.match.row for each in kept})
    return found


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
                error.cause = _about(sheet, error.cause)
            raise
    # Beside a sheet of plain results, one that only may hold matches is likelier to be a summary.
    if any(table.start.is_sure for table in tables):
        others += [(table.sheet, NotUnderstood("")) for table in tables if not table.start.is_sure]
        tables = [table for table in tables if table.start.is_sure]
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


def _about(sheet: Sheet, message: str) -> str:
    return _("Sheet {name}: {message}", name=quoted(sheet.name), message=message)


def _results(
    matches: list[CheckedRow],
    spellings: Mapping[str, str],
    days: Mapping[str, date | None],
    wins: Wins,
) -> list[MatchResult]:
    sides = {side for match in matches for side in match.sides}
    spelt = {side: tuple(spellings[key] for key in side) for side in sides}
    return [
        MatchResult(
            decided_sides(
                [spelt[side] for side in match.sides],
                match.scores,
                match.games,
                match.forfeits,
                wins,
            )
            if match.games or match.forfeits
            else tuple(map(Side, [spelt[side] for side in match.sides], match.scores)),
            days.get(match.date),
            match.round,
            wins=wins,
        )
        for match in matches
    ]
