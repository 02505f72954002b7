"""Gathers the tables of a file's sheets into its results and fixtures, with dates and names."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from analytics.files import account, bad_rows, doubts, nil_nil, row_kinds
from analytics.files.dates import NO_YEAR, read_dates, time_of
from analytics.files.doubts import hands, winners
from analytics.files.fixtures import readable_dates
from analytics.files.model import (
    MAX_BAD_ROWS,
    Columns,
    FixtureRow,
    ResultsFile,
    ResultsFileError,
)
from analytics.files.roster import NameIndex
from analytics.files.table import CheckedRow, ResultsTable
from analytics.files.years import Yearless, with_years
from analytics.outcomes import sides as decided_sides
from analytics.results import MatchResult, Side, Wins
from analytics.translation import _


def gather(
    tables: list[ResultsTable],
    sheet_count: int,
    columns: Columns,
    notes: list[str],
    warnings: list[str],
    with_fixtures: bool,
) -> ResultsFile:
    """Join the tables, or raise `ResultsFileError`. This adds to `notes` and `warnings`."""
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
        about = table.sheet.about if sheet_count > 1 else str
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
