"""From a file's bytes to results, with an account of how it was read."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice

from analytics.files.dates import read_dates
from analytics.files.export_reader import read_export
from analytics.files.header import NotUnderstood
from analytics.files.header_row import find_header
from analytics.files.layout import Layout
from analytics.files.model import MAX_BYTES, Columns, ResultsFile, ResultsFileError, Sheet, quoted
from analytics.files.table import Match, Roster, Table
from analytics.files.text import read_text
from analytics.files.workbooks import is_workbook, read_workbook
from analytics.names import clean_name, near_matches
from analytics.results import Result, Side

_MOST_LISTED = 10
_TOP_ROWS, _TOP_COLUMNS, _TOP_LETTERS = 6, 40, 40
_PAIR_MARK = re.compile(r"[^\W\d]\.? ?([/&+]| (y|and|-) ) ?[^\W\d]")


def read_results(data: bytes, filename: str, columns: Columns = Columns()) -> ResultsFile:  # noqa: B008
    """Every result in a CSV, TSV, xlsx, xls or ods file, or else a `ResultsFileError`."""
    sheets: list[Sheet] = []
    try:
        sheets, notes = _open(data)
        found = None if columns.sides or columns.scores else read_export(sheets, columns, notes)
        return replace(found or _read_sheets(sheets, columns, notes), top=_top(sheets))
    except ResultsFileError as error:
        error.cause, error.top = f"{clean_name(filename)}: {error.cause}", _top(sheets)
        raise


def _top(sheets: list[Sheet]) -> list[list[str]]:
    rows = max((sheet.rows for sheet in sheets), key=len, default=[])
    return [
        [clean_name(cell[:_TOP_LETTERS]) for cell in row[:_TOP_COLUMNS]]
        for row in islice(filter(any, rows), _TOP_ROWS)
    ]


def _open(data: bytes) -> tuple[list[Sheet], list[str]]:
    if len(data) > MAX_BYTES:
        raise ResultsFileError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    if is_workbook(data):
        return read_workbook(data)
    sheet, notes = read_text(data)
    return [sheet], notes


def _read_sheets(sheets: list[Sheet], columns: Columns, notes: list[str]) -> ResultsFile:
    roster = Roster(columns.split)
    tables, warnings = _tables(sheets, columns, roster)
    headings = tables[0].layout.headings
    if not any(table.matches or table.unplayed for table in tables):
        raise ResultsFileError("There are no results below the headings.", headings)
    places = {text: place for table in reversed(tables) for text, place in table.dates.items()}
    try:
        days, day_first = read_dates(places, columns.day_first)
    except ResultsFileError as error:
        error.headings = headings
        raise

    spellings = roster.spellings()
    matches = [match for table in tables for match in table.matches]
    results = _results(matches, spellings, days)
    for table in tables:
        prefix = f"Sheet {quoted(table.sheet.name)}: " if len(sheets) > 1 else ""
        notes += [prefix + note for note in _notes(table, day_first)]
        warnings += [prefix + warning for warning in _warnings(table, days)]
    names = list(spellings.values())
    understood = {table.layout.as_columns() for table in tables}
    agreed = understood.pop() if len(understood) == 1 else columns
    may_be_pairs = names and not columns.split and all(map(_PAIR_MARK.search, names))
    if may_be_pairs:
        notes.append(f"{quoted(names[0])} is taken as one name, not as a pair.")
    return ResultsFile(
        results=results,
        rows=[match.row for match in matches],
        sheets=[table.sheet.name for table in tables for _ in table.matches],
        headings=headings,
        columns=replace(
            agreed, date=agreed.date or columns.date, day_first=day_first, split=columns.split
        ),
        notes=notes,
        advice="To read the names as pairs, give --split." if may_be_pairs else "",
        warnings=[*warnings, *_repeated_sheets(tables), *_near_matches(names)],
    )


def _tables(sheets: list[Sheet], columns: Columns, roster: Roster) -> tuple[list[Table], list[str]]:
    tables: list[Table] = []
    others: list[tuple[Sheet, NotUnderstood]] = []
    for sheet in sheets:
        try:
            tables.append(Table(sheet, *find_header(sheet, columns), roster))
        except NotUnderstood as error:
            others.append((sheet, error))
        except ResultsFileError as error:
            if len(sheets) > 1:
                error.cause = f"Sheet {quoted(sheet.name)}: {error.cause}"
            raise
    if not tables:
        if not others:
            raise ResultsFileError("The file is empty.")
        raise max(others, key=lambda other: (len(other[1].headings) > 2, len(other[0].rows)))[1]
    for table in tables:
        table.read()
    return tables, [
        f"Skipped the sheet {quoted(sheet.name)}: no columns of sides and scores were found in it."
        for sheet, _ in others
    ]


def _results(
    matches: list[Match], spellings: Mapping[str, str], days: Mapping[str, date | None]
) -> list[Result]:
    sides = {side for match in matches for side in match.sides}
    spelt = {side: tuple(spellings[key] for key in side) for side in sides}
    return [
        Result(
            tuple(map(Side, [spelt[side] for side in match.sides], match.scores)),
            days.get(match.date),
            match.round,
        )
        for match in matches
    ]


def _notes(table: Table, day_first: bool | None) -> Iterator[str]:
    layout = table.layout
    sides = [" + ".join(layout.headings[index] for index in side) for side in layout.sides]
    yield f"Sides: {' against '.join(sides)}."
    yield f"Scores: {_named(layout, layout.scores)}."
    if layout.date is not None:
        order = {True: ", day first", False: ", month first", None: ""}[day_first]
        yield f"Date: {layout.headings[layout.date]}{order}."
    if layout.round is not None:
        yield f"Round: {layout.headings[layout.round]}."
    used = {*sum(layout.sides, ()), *layout.scores, layout.date, layout.round}
    if unused := [index for index in range(len(layout.headings)) if index not in used]:
        yield f"Not used: {_named(layout, unused)}."
    if table.passed_over:
        yield f"Passed over as titles or totals: {_rows(table.passed_over)}."


def _warnings(table: Table, days: Mapping[str, date | None]) -> Iterator[str]:
    if table.unplayed:
        count = len(table.unplayed)
        rows = "1 row" if count == 1 else f"{count} rows"
        yield f"Skipped {rows} with no score yet: {_rows(table.unplayed)}."
    if byes := [match.row for match in table.matches if len(match.sides) == 1]:
        yield f"Counted as a bye: {_rows(byes)}."
    if table.disputed:
        yield f"The named winner lacks the top score, and scores decide: {_rows(table.disputed)}."
    if uneven := [m.row for m in table.matches if len(set(map(len, m.sides))) > 1]:
        yield f"The sides differ in size: {_rows(uneven)}."
    undated = [match.row for match in table.matches if days.get(match.date) is None]
    if undated and table.layout.date is not None:
        yield f"Counted without a date, which is missing or incomplete: {_rows(undated)}."
    seen = Counter(_identity(match) for match in table.matches if len(match.sides) == 2)
    if len(seen) > 2 and all(seen[(day, *sides[::-1])] == n for (day, *sides), n in seen.items()):
        yield "Every match seems to be listed twice, once for each side. Both rows were counted."


def _repeated_sheets(tables: list[Table]) -> Iterator[str]:
    if len(tables) < 2:
        return
    earlier: set[tuple[object, ...]] = set()
    for table in tables:
        if repeats := [match.row for match in table.matches if _identity(match) in earlier]:
            yield (
                f"Sheet {quoted(table.sheet.name)} repeats matches of an earlier sheet, and both "
                f"were counted: {_rows(repeats)}. Hide a sheet to leave it out."
            )
        earlier.update(map(_identity, table.matches))


def _identity(match: Match) -> tuple[object, ...]:
    return (match.date, *zip(match.sides, match.scores, strict=True))


def _near_matches(names: list[str]) -> Iterator[str]:
    pairs = near_matches(names)
    for one, other in pairs[: 2 * _MOST_LISTED]:
        yield f"{quoted(one)} and {quoted(other)} look alike, and are counted as two names."
    if len(pairs) > 2 * _MOST_LISTED:
        yield f"{len(pairs) - 2 * _MOST_LISTED} more pairs of names look alike."


def _named(layout: Layout, indexes: Sequence[int]) -> str:
    return _listed([layout.headings[index] for index in indexes])


def _rows(numbers: Sequence[int]) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {_listed(numbers)}"


def _listed(items: Sequence[object]) -> str:
    more = f" and {len(items) - _MOST_LISTED} more" if len(items) > _MOST_LISTED else ""
    return ", ".join(map(str, items[:_MOST_LISTED])) + more
