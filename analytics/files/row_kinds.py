"""Joins the rows that belong to one match, as `Columns.row_is` says.

| a row is | so |
| --- | --- |
| `match` | It stands alone |
| `hand` | It is added to the rows above it, back to a total, a title or another date |
| `game` | It joins those rows too, as a game of a best-of |
| `total` | It holds the running totals of those rows, so the last one counts |
| `report` | Each side, or each sheet, may list the match. It counts once |
| `copy` | All the rows with the same date, sides and scores are one match |
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import lru_cache

from analytics.files.model import MAX_SIDES, too_many_sides
from analytics.files.roster import Players
from analytics.files.table import CheckedRow, ResultsTable
from analytics.names import plain

Days = Mapping[str, date | None]
Meeting = frozenset[frozenset[str]]
Outcome = frozenset[tuple[frozenset[str], int]]

MATCH_NUMBER = re.compile(r"(game|match|fixture|partid[ao]|juego|jogo)([ _]?(no?|id|#)\.?)?")


@lru_cache(maxsize=4096)
def _in_any_order(side: Players) -> frozenset[str]:
    return frozenset(side)


def meeting(match: CheckedRow) -> Meeting:
    """Return who played, in no order."""
    return frozenset(map(_in_any_order, match.sides))


def outcome(match: CheckedRow) -> Outcome:
    return frozenset(zip(map(_in_any_order, match.sides), match.scores, strict=True))


def occasion(match: CheckedRow, days: Days) -> Hashable:
    """Return the match's date, or else its round, together with its division."""
    return days.get(match.date) or match.date or match.round, match.division


def merge(tables: list[ResultsTable], days: Days) -> None:
    kind = tables[0].columns.row_is
    counted: Counter[Hashable] = Counter()
    listed: Counter[Hashable] = Counter()
    for number, table in enumerate(tables if kind and kind != "match" else ()):
        kept = []
        if kind in ("hand", "game"):
            kept = [_added_up(rows, as_games=kind == "game") for rows in pads(table)]
            if crowded := next((each for each in kept if len(each.sides) > MAX_SIDES), None):
                raise table.sheet.refusal(crowded.row, too_many_sides(len(crowded.sides)))
        elif kind == "total":
            kept = [replace(rows[-1], row=rows[0].row, date=rows[0].date) for rows in pads(table)]
        else:
            for match in table.matches:
                if kind == "copy" and kept and _is_another_leg(kept[-1], match):
                    continue
                same = occasion(match, days), outcome(match)
                # One side may list two equal matches. Then there were two.
                listed[source := (same, number, *match.sides)] += 1
                if counted[same] < (listed[source] if kind == "report" else 1):
                    counted[same] += 1
                    kept.append(match)
        table.merged = sorted({each.row for each in table.matches} - {each.row for each in kept})
        # The winner of a hand or of a game need not have won the match.
        agreed = table.merged if kind in ("report", "copy") else table.disputed
        table.disputed = sorted(set(table.disputed).difference(agreed))
        table.matches = kept


def _is_another_leg(above: CheckedRow, match: CheckedRow) -> bool:
    """Say whether only the round tells two rows apart, as it does when it numbers the legs."""
    return replace(match, row=above.row, round=above.round) == above


def pads(table: ResultsTable, most_rows: int | None = None) -> Iterator[list[CheckedRow]]:
    """Yield each run of rows that would be the hands of one match."""
    layout, rows = table.layout, table.sheet.rows
    numbered = match_numbers(table)
    breaks = {row for row in table.passed_over if not _is_a_hand_to_come(table, row)}
    run: list[CheckedRow] = []
    known: dict[object, object] = {}
    for match in table.matches[:most_rows]:
        row = rows[match.row - 1]
        said: dict[object, object] = {i: row[i].strip() for i in numbered if i < len(row)}
        said["date"] = match.date
        if layout.name != "player-columns":  # There, a blank is a hand without points.
            said["sides"] = meeting(match)
        said = {key: value for key, value in said.items() if value}
        if run and (
            any(known.get(key, value) != value for key, value in said.items())
            or _is_another_round(run, match)
            or not breaks.isdisjoint(range(run[-1].row, match.row))
        ):
            yield run
            run, known = [], {}
        run.append(match)
        known |= said
    if run:
        yield run


def match_numbers(table: ResultsTable) -> list[int]:
    """Find the first column that numbers the matches. In "Match, Game", the second counts games."""
    found = [
        i for i, each in enumerate(table.layout.headings) if MATCH_NUMBER.fullmatch(plain(each))
    ]
    return found[:1]


def _is_another_round(run: list[CheckedRow], match: CheckedRow) -> bool:
    """Say whether the round shows a new match. It may count the hands, or be the same for all."""
    if len(run) < 2 or match.round is None:
        return False
    return (match.round == run[0].round) != (run[0].round == run[1].round)


def _is_a_hand_to_come(table: ResultsTable, number: int) -> bool:
    """Say whether a row has a hand's number, and no score."""
    cells = [cell.strip() for cell in table.sheet.rows[number - 1] if cell.strip()]
    return len(cells) == 1 and cells[0].isdecimal()


def _added_up(rows: list[CheckedRow], *, as_games: bool) -> CheckedRow:
    if len(rows) == 1:
        return rows[0]
    sides: dict[frozenset[str], Players] = {}
    for side in (side for row in rows for side in row.sides):
        sides.setdefault(frozenset(side), side)
    parts = [tuple(dict(outcome(row)).get(side, 0) for side in sides) for row in rows]
    gone = {frozenset(row.sides[index]) for row in rows for index in row.forfeits}
    return replace(
        rows[0],
        sides=list(sides.values()),
        scores=tuple(map(sum, zip(*parts, strict=True))),
        round=rows[0].round if rows[0].round == rows[1].round else None,
        games=tuple(parts) if as_games else (),
        forfeits=tuple(index for index, side in enumerate(sides) if side in gone),
    )
