"""Turns a file's bytes into results, with notes on how it was read."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import chain, islice

from analytics.files import account, bad_rows, collector, doubts, nil_nil, row_kinds, trials
from analytics.files.dates import NO_YEAR, read_dates, time_of
from analytics.files.doubts import hands, pairs, winners
from analytics.files.export_reader import read_export
from analytics.files.fixtures import readable_dates
from analytics.files.header import NotUnderstood
from analytics.files.header_row import find_header, grid_below
from analytics.files.headings import heading_key
from analytics.files.layout import FindLayout
from analytics.files.layouts import best_guess, fixture_list
from analytics.files.loading import LoadedFile, load_file
from analytics.files.model import (
    MAX_BAD_ROWS,
    NIL_NILS,
    ROW_KINDS,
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
from analytics.files.table import CheckedRow, ResultsTable
from analytics.files.years import Yearless, with_years
from analytics.names import clean_name
from analytics.outcomes import sides as decided_sides
from analytics.results import MatchResult, Side, Wins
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
        with collector.paused():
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
    hands.check(tables)
    bad = [row for table in tables for row in table.bad]
    may_skip = any(table.matches for table in tables) and len(bad) <= MAX_BAD_ROWS
    if bad and not (columns.skip_bad_rows and may_skip):
        raise bad_rows.refusal(bad, headings, winners.remedies(tables), may_skip=may_skip)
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
    needs_years = with_fixtures or columns.year is not None
    due.pop("", None)
    days, day_first = _dates(places, due, columns.day_first, needs_years)
    _give_years(tables, days, columns.year)
    row_kinds.merge(tables, days)
    nil_nil.settle(tables, days, with_fixtures)
    doubts.check(tables, days)

    spellings = roster.spellings()
    matches = [match for table in tables for match in table.matches]
    results = _results(matches, spellings, days, columns.wins)
    fixtures = _fixtures(tables, roster, spellings, days)
    for table in tables:
        about = table.sheet.about if sheets > 1 else str
        notes += map(about, account.notes(table, day_first))
        warnings += map(about, account.warnings(table, days))
    due_names = (name for fixture in fixtures for side in fixture.sides for name in side)
    names = list(dict.fromkeys([*spellings.values(), *due_names]))
    understood = {table.layout.as_columns(columns) for table in tables}
    if len(understood) == 1:
        columns = understood.pop()
    has_venues = any(table.layout.venue is not None for table in tables)
    has_divisions = any(table.layout.division is not None for table in tables)
    return ResultsFile(
        results=results,
        rows=[match.row for match in matches],
        sheets=[table.sheet.name for table in tables for _ in table.matches],
        headings=headings,
        columns=replace(columns, day_first=day_first),
        notes=notes,
        warnings=[*warnings, *account.repeated_sheets(tables), *account.look_alikes(names)],
        fixtures=fixtures,
        bad_rows=bad,
        venues=[match.venue for match in matches] if has_venues else [],
        divisions=[match.division for match in matches] if has_divisions else [],
        skipped_names=frozenset().union(*(table.skipped_names for table in tables)),
        games={n: list(match.games) for n, match in enumerate(matches) if match.games},
    )


def _dates(
    played: Mapping[str, str], due: Mapping[str, str], day_first: bool | None, yearless: bool
) -> tuple[dict[str, date | None], bool | None]:
    """Read the results' dates, and the fixtures'. These may settle whether days come first."""
    if played:
        with suppress(ResultsFileError):
            days, settled = read_dates(played, day_first, yearless=yearless)
            return readable_dates(due, settled, yearless) | days, settled
    return read_dates({**due, **played}, day_first, yearless=yearless)


def _give_years(tables: list[ResultsTable], days: dict[str, date | None], year: int | None) -> None:
    """Complete the dates that have no year. The same text may fall in two years."""
    texts = {text for text, day in days.items() if day and day.year == NO_YEAR}
    if not texts:
        return
    rows = [
        (table.sheet, match)
        for table in tables
        for match in sorted([*table.matches, *(d.match for d in table.dated)], key=lambda m: m.row)
        if match.date in texts
    ]
    written = [Yearless(m.date, (sheet.name, m.division), sheet.place(m.row)) for sheet, m in rows]
    for (_sheet, match), day in zip(rows, with_years(written, days, year), strict=True):
        match.date = f"{day.year} {match.date}"
        days[match.date] = day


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
            match, day = each.match, days.get(each.match.date)
            if match.date and not day:
                table.skip_names(match.row)
            elif (day, *match.sides) not in played:
                fixture = FixtureRow(
                    sheet=table.sheet.name,
                    row=match.row,
                    sides=tuple(tuple(spelt[key] for key in side) for side in match.sides),
                    day=day,
                    round=match.round,
                    venue=match.venue,
                    time=time_of(match.time, match.date),
                    division=match.division,
                )
                found.append(fixture)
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
                error.cause = sheet.about(error.cause)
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


def _results(
    matches: list[CheckedRow],
    spellings: Mapping[str, str],
    days: Mapping[str, date | None],
    wins: Wins,
) -> list[MatchResult]:
    spell = spellings.__getitem__
    return [
        MatchResult(
            decided_sides(
                [tuple(map(spell, side)) for side in match.sides],
                match.scores,
                match.games,
                match.forfeits,
                wins,
            )
            if match.games or match.forfeits
            else tuple(map(Side, [tuple(map(spell, side)) for side in match.sides], match.scores)),
            days.get(match.date),
            match.round,
            wins=wins,
        )
        for match in matches
    ]
