"""Decides whether a score of 0–0 is a draw, or a match that has not been played."""

import re

from analytics.files import dates
from analytics.files.account import row_numbers
from analytics.files.model import Columns, ResultsFileError, doubt
from analytics.files.row_kinds import Days
from analytics.files.table import CheckedRow, DatedRow, ResultsTable
from analytics.names import plain
from analytics.translation import _

_LEAST_POINTS = 7  # Where every other match has this many points in all, nobody draws 0–0.
_LONG_RUN, _SAMPLE = 4, 1_000
_UNPLAYED = re.compile(
    r"scheduled|upcoming|pending|postponed|not (played|started)|unplayed|cancell?ed|tb[acd]"
    r"|(played|finished|completed?|done|jugad[oa]|jogad[oa])\W* (no|n|nao|false|0)"
    r"|pendi?ente|(programad|agendad|aplazad|adiad|cancelad|suspendid)[oa]|(por|sin) jugar"
)


def settle(tables: list[ResultsTable], days: Days, with_fixtures: bool) -> None:
    """Take out the matches that are still to be played, or stop if that is in doubt."""
    tables = [table for table in tables if not table.layout.wins_by]  # There, 0–0 is a named draw.
    if not any(_is_nil(match) for table in tables for match in table.matches):
        return
    said, now = tables[0].columns.nil_nil, dates.today()
    for table in tables:
        played = []
        for match in table.matches:
            if _is_nil(match) and (said == "unplayed" or (days.get(match.date) or now) > now):
                table.unplayed.append(match.row)
                if with_fixtures and len(match.sides) == 2 and table.layout.date is not None:
                    table.dated.append(DatedRow(match, []))
            else:
                played.append(match)
        table.matches = played
        table.unplayed.sort()
        table.dated.sort(key=lambda each: each.match.row)
    matches = [match for table in tables for match in table.matches]
    if said != "draw" and all(map(_is_nil, matches)):
        if matches or not any(table.dated for table in tables):
            raise _no_results(with_fixtures and tables[0].layout.date is not None and not said)
    elif not said:
        _check_draws(tables, matches)


def _is_nil(match: CheckedRow) -> bool:
    if any(match.scores) or len(match.sides) < 2:
        return False
    return not match.forfeits and not any(map(any, match.games))


def _no_results(may_be_fixtures: bool) -> ResultsFileError:
    cause = _(
        "Every score is 0–0, so no match has been played. If the scores are formulas, open the "
        "file in a spreadsheet, and save it."
    )
    return (
        doubt(cause, [Columns(nil_nil="unplayed")]) if may_be_fixtures else ResultsFileError(cause)
    )


def _check_draws(tables: list[ResultsTable], matches: list[CheckedRow]) -> None:
    """Stop if they are unlike every other score, fill the end, or lack what other rows have."""
    nils = [number for number, match in enumerate(matches) if _is_nil(match)]
    totals = [sum(m.scores) for m in matches if any(m.scores) and len(m.sides) > 1]
    if not nils or not totals:
        return
    is_unlike = min(totals) >= _LEAST_POINTS and (len(nils) > 1 or len(totals) > 2)
    ends_so = len(nils) >= _LONG_RUN and nils[-_LONG_RUN] == len(matches) - _LONG_RUN
    lacks_dates = all(bool(match.date) != _is_nil(match) for match in matches)
    if is_unlike or ends_so or lacks_dates or any(map(_says_unplayed, tables)):
        table = next(table for table in tables if any(map(_is_nil, table.matches)))
        cause = _(
            "The score is 0–0 in {rows}, which may be matches that have not been played.",
            rows=row_numbers([match.row for match in table.matches if _is_nil(match)]),
        )
        raise doubt(
            table.sheet.about(cause), [Columns(nil_nil="unplayed"), Columns(nil_nil="draw")]
        )


def _says_unplayed(table: ResultsTable) -> bool:
    """Say whether "scheduled", or "no" under "Played", marks a 0–0 and no row with a score."""
    rows = [(_is_nil(match), table.sheet.rows[match.row - 1]) for match in table.matches[:_SAMPLE]]
    marks = {cell for is_nil, row in rows if is_nil for cell in enumerate(row)}
    headings = dict(enumerate(table.layout.headings))
    marks = {
        (index, text)
        for index, text in marks
        if any(_UNPLAYED.fullmatch(plain(s[:80])) for s in (text, f"{headings.get(index)} {text}"))
    }
    scored = (cell for is_nil, row in rows if not is_nil for cell in enumerate(row))
    return bool(marks and marks.difference(scored))
