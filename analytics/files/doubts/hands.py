"""Notices a score pad, whose rows are the hands of one match."""

import re
from bisect import bisect_right
from itertools import islice

from analytics.files.model import Columns, doubt, quoted
from analytics.files.row_kinds import MATCH_NUMBER, match_numbers, outcome, pads
from analytics.files.scores import scores_or_none
from analytics.files.table import CheckedRow, ResultsTable
from analytics.names import plain
from analytics.translation import _

_HAND = re.compile(r"(hand|deal|mano|mao|dou?ble|duplo|carroca|mula|engine)s?\W*(no?\.?|\d*)")
_MOST_RUNS = 50
_MATCH = re.compile(rf"{MATCH_NUMBER.pattern}\W*\d+")


def check(tables: list[ResultsTable]) -> None:
    columns = tables[0].columns
    for table in () if columns.row_is else tables:
        if cause := _sign_of_hands(table):
            lowest = [] if columns.lowest_wins else [Columns(row_is="hand", lowest_wins=True)]
            readings = [Columns(row_is="hand"), *lowest, Columns(row_is="match")]
            raise doubt(table.sheet.about(cause), readings)
        if cause := _shared_number(table):
            readings = [Columns(row_is=kind) for kind in ("game", "hand", "match")]
            raise doubt(table.sheet.about(cause), readings)


def _shared_number(table: ResultsTable) -> str:
    """Notice that most matches' numbers have several rows, with the same sides and other scores."""
    numbered = match_numbers(table)
    if not numbered or table.layout.games or table.layout.name == "blocks":
        return ""
    runs, rows, (column,) = list(islice(pads(table), _MOST_RUNS)), table.sheet.rows, numbered
    numbers = ["".join(rows[run[0].row - 1][column : column + 1]) for run in runs]
    shared = [
        run
        for run, number in zip(runs, numbers, strict=True)
        if len(run) > 1 and any(map(str.isdigit, number))
    ]
    # Where the score stays the same, the rows are copies. Where the number does, it is no number.
    scores_differ = any(len(set(map(outcome, run))) > 1 for run in shared)
    if 2 * len(shared) <= len(runs) or not scores_differ or len(set(numbers)) < min(len(runs), 2):
        return ""
    return _(
        "Rows {first} and {second} have the same number under {column}, so they may be parts of "
        "one match.",
        first=shared[0][0].row,
        second=shared[0][1].row,
        column=quoted(table.layout.headings[column]),
    )


def _sign_of_hands(table: ResultsTable) -> str:
    layout = table.layout
    if layout.wins_by or layout.games or layout.winner is not None or layout.name == "blocks":
        return ""
    first = table.sheet.rows[table.matches[0].row - 1] if table.matches else []
    used = {*sum(layout.sides, ()), *layout.scores}
    labels = [
        plain(cell[:80])
        for row in (layout.headings, first)
        for index, cell in enumerate(row)
        if index not in used
    ]
    is_labelled = any(map(_HAND.fullmatch, labels))
    totals = [row for row in table.passed_over if _has_scores(table, row)]
    if not is_labelled and (not totals or any(map(_MATCH.fullmatch, labels))):
        return ""
    # Rows in which only one side scored are bad as matches, and usual as hands.
    if layout.name == "player-columns" and len(table.bad) > len(table.matches):
        return _by_total(totals[0]) if totals else _by_label(table.bad[0].row)
    runs = list(islice(pads(table), _MOST_RUNS))
    long = [run for run in runs if len(run) > 1]
    if 2 * len(long) <= len(runs):
        return ""
    closing = [row for run in long if (row := _total_below(table, run, totals))]
    if 2 * len(closing) >= len(long):
        return _by_total(closing[0])
    return _by_label(long[0][0].row) if is_labelled else ""


def _has_scores(table: ResultsTable, number: int) -> bool:
    row = table.sheet.rows[number - 1]
    cells = [row[index] for index in table.layout.scores if index < len(row)]
    return any(scores_or_none(cell, 1) or scores_or_none(cell, 2) for cell in cells)


def _total_below(table: ResultsTable, run: list[CheckedRow], totals: list[int]) -> int | None:
    """Return the total that follows these rows, if no other match is between."""
    last = run[-1].row
    following = table.matches[bisect_right(table.matches, last, key=lambda match: match.row) :][:1]
    total = min(totals[bisect_right(totals, last) :], default=None)
    return total if total and all(total < match.row for match in following) else None


def _by_total(row: int) -> str:
    return _("Row {row} is a total, so the rows above it may be the hands of one match.", row=row)


def _by_label(row: int) -> str:
    return _("From row {row} on, the rows seem to be the hands of a match.", row=row)
