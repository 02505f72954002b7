"""Tells the user how a file was read, and what in it they should check."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from analytics.files.layout import listed
from analytics.files.model import quoted
from analytics.files.table import CheckedRow, ResultsTable
from analytics.names import near_matches
from analytics.translation import _

_MOST_LOOK_ALIKES = 20


def notes(table: ResultsTable, day_first: bool | None) -> Iterator[str]:
    layout = table.layout
    if not table.start.has_headings:
        yield _("There are no headings, so the first row is read as a match.")
    yield from layout.notes()
    if layout.date is not None:
        column = layout.headings[layout.date]
        yield {
            True: _("Date: {column}, day first.", column=column),
            False: _("Date: {column}, month first.", column=column),
            None: _("Date: {column}.", column=column),
        }[day_first]
    if layout.round is not None:
        yield _("Round: {column}.", column=layout.headings[layout.round])
    if layout.division is not None:
        yield _("Division: {column}.", column=layout.headings[layout.division])
    used = layout.used()
    if layout.winner is not None and (table.columns.winner or layout.wins_by):
        yield _("Winner: {column}.", column=layout.headings[layout.winner])
        used.add(layout.winner)
    if not table.columns.winner and any(match.games for match in table.matches):
        yield _("Games won decide each match.")
    if table.dated:
        yield _(
            "Read as fixtures: {rows}.", rows=row_numbers([each.match.row for each in table.dated])
        )
        used |= {layout.venue, layout.time}
    if unused := [index for index in range(len(layout.headings)) if index not in used]:
        yield _("Not used: {columns}.", columns=layout.named(unused))
    if table.merged and table.columns.row_is in ("hand", "game", "total"):
        yield _("Read as part of the match above: {rows}.", rows=row_numbers(table.merged))
    elif table.merged:
        yield _("Left out as repeats of another row: {rows}.", rows=row_numbers(table.merged))
    if table.passed_over:
        yield _("Passed over as titles or totals: {rows}.", rows=row_numbers(table.passed_over))


def encoding_note(guess: str, names: Iterable[str]) -> Iterator[str]:
    """Name the guessed encoding, and show the name with most accents so that it can be checked."""
    if accented := dict.fromkeys(name for name in names if not name.isascii()):
        example = max(accented, key=lambda name: len(name.encode()) - len(name))
        yield _(
            "The encoding was guessed as {encoding}. If {name} looks wrong, give the right one.",
            encoding=guess.replace("cp125", "Windows-125"),
            name=quoted(example),
        )


def warnings(table: ResultsTable, days: Mapping[str, date | None]) -> Iterator[str]:
    count, rows = len(table.unplayed), row_numbers(table.unplayed)
    if count == 1:
        yield _("Skipped 1 row with no score yet: {rows}.", rows=rows)
    elif count:
        yield _("Skipped {count} rows with no score yet: {rows}.", count=count, rows=rows)
    if byes := [match.row for match in table.matches if len(match.sides) == 1]:
        yield _("Counted as a bye: {rows}.", rows=row_numbers(byes))
    if forfeits := [match.row for match in table.matches if match.forfeits]:
        yield _("Counted as a forfeit: {rows}.", rows=row_numbers(forfeits))
    if table.walkovers:
        yield _(
            "Skipped a walkover that does not say whose it is: {rows}. Write DQ as the score of "
            "the side that forfeited.",
            rows=row_numbers(table.walkovers),
        )
    if table.disputed:
        rows = row_numbers(table.disputed)
        yield _("The named winner lacks the top score, and scores decide: {rows}.", rows=rows)
    if uneven := [m.row for m in table.matches if len(set(map(len, m.sides))) > 1]:
        yield _("The sides differ in size: {rows}.", rows=row_numbers(uneven))
    undated = [match.row for match in table.matches if days.get(match.date) is None]
    if undated and table.layout.date is not None:
        yield _(
            "Counted without a date, which is missing or incomplete: {rows}.",
            rows=row_numbers(undated),
        )


def repeated_sheets(tables: list[ResultsTable]) -> Iterator[str]:
    if len(tables) < 2:
        return
    earlier: set[tuple[object, ...]] = set()
    for table in tables:
        if repeats := [match.row for match in table.matches if _identity(match) in earlier]:
            yield (
                _(
                    "Sheet {name} repeats matches of an earlier sheet, and both were counted: "
                    "{rows}. Hide a sheet to leave it out.",
                    name=quoted(table.sheet.name),
                    rows=row_numbers(repeats),
                )
            )
        earlier.update(map(_identity, table.matches))


def _identity(match: CheckedRow) -> tuple[object, ...]:
    return (match.date, *zip(match.sides, match.scores, strict=True))


def look_alikes(names: list[str]) -> Iterator[str]:
    pairs = near_matches(names)
    for one, other in pairs[:_MOST_LOOK_ALIKES]:
        yield _(
            "{one} and {other} look alike, and are counted as two names.",
            one=quoted(one),
            other=quoted(other),
        )
    if len(pairs) > _MOST_LOOK_ALIKES:
        yield _("{count} more pairs of names look alike.", count=len(pairs) - _MOST_LOOK_ALIKES)


def row_numbers(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return _("row {number}", number=numbers[0])
    return _("rows {numbers}", numbers=listed(numbers))
