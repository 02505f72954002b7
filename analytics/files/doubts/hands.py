"""Notices rows that are only parts of a match: its hands, its legs or its running totals."""

import re
from bisect import bisect_right
from itertools import islice, pairwise

from analytics.files.doubts.evidence import sample_size
from analytics.files.model import Columns, doubt, quoted
from analytics.files.row_kinds import MATCH_NUMBER, match_numbers, outcome, pads
from analytics.files.scores import is_nothing, scores_or_none
from analytics.files.table import CheckedRow, ResultsTable
from analytics.names import plain
from analytics.translation import _

_Runs = list[list[CheckedRow]]

_HAND = re.compile(r"(hand|deal|mano|mao|dou?ble|duplo|carroca|mula|engine)s?\W*(no?\.?|\d*)")
_LEG = re.compile(r"(leg|frame|set|manga|chico)([ _]?(no?|id|#|number)\.?)?")
_MATCH = re.compile(rf"{MATCH_NUMBER.pattern}\W*\d+")
_LEAST_RISES = 4


def check(tables: list[ResultsTable]) -> None:
    columns = tables[0].columns
    for table in () if columns.row_is else tables:
        if table.layout.games or table.layout.name == "blocks":
            continue
        runs = list(pads(table, sample_size(len(tables)) // 2))
        # Rows that only repeat a match's score are copies, and are checked as such.
        long = [run for run in runs if len(set(map(outcome, run))) > 1]
        long = long if 2 * len(long) > len(runs) else []
        kinds: tuple[str, ...] = ()
        if cause := _running_totals(table, long):
            kinds = ("total",)
        elif cause := _sign_of_hands(table, long):
            kinds = ("hand",)
        elif cause := _sign_of_legs(table, runs, long):
            kinds = ("game",) if table.layout.wins_by else ("game", "hand")
        if kinds:
            readings = [Columns(row_is=kind) for kind in kinds]
            if not columns.lowest_wins and len(kinds) == 1 and not table.layout.wins_by:
                readings.append(Columns(row_is=kinds[0], lowest_wins=True))
            raise doubt(table.sheet.about(cause), [*readings, Columns(row_is="match")])


def _running_totals(table: ResultsTable, long: _Runs) -> str:
    steps = [(dict(outcome(a)), dict(outcome(b))) for run in long for a, b in pairwise(run)]
    only_rise = all(a != b and all(b.get(side, -1) >= a[side] for side in a) for a, b in steps)
    if len(steps) < _LEAST_RISES or not only_rise or table.layout.name != "match-rows":
        return ""
    # In a list of matches to a target, the winner's score stays the same.
    if any(max(run[0].scores) == max(run[-1].scores) for run in long):
        return ""
    return _("From row {row} on, the scores seem to be running totals.", row=long[0][0].row)


def _sign_of_hands(table: ResultsTable, long: _Runs) -> str:
    layout = table.layout
    if layout.wins_by:
        return ""
    first = table.sheet.rows[table.matches[0].row - 1] if table.matches else []
    used = {*sum(layout.sides, ()), *layout.scores}
    labels = [
        plain(cell[:80])
        for row in (layout.headings, first)
        for index, cell in enumerate(row)
        if index not in used
    ]
    is_labelled = any(map(_HAND.fullmatch, labels)) or _counts_doubles(table)
    totals = [row for row in table.passed_over if _is_a_final_score(table, row)]
    if not is_labelled and (not totals or any(map(_MATCH.fullmatch, labels))):
        return ""
    # Rows in which only one side scored are bad as matches, and usual as hands.
    if layout.name == "player-columns" and len(table.bad) > len(table.matches):
        return _by_total(totals[0]) if totals else _by_label(table.bad[0].row)
    closing = [row for run in long if (row := _total_below(table, run, totals))]
    if len(long) == len(totals) == 1 and totals[0] < long[0][0].row:
        closing = totals  # It is kept in sight, under the names.
    # One total below several nights is the season's, and rows that all reach a target are matches.
    closes_most = len(closing) >= min(len(long), 2) and 2 * len(closing) >= len(long)
    if closes_most and len({max(match.scores) for run in long for match in run}) > 1:
        return _by_total(closing[0])
    return _by_label(long[0][0].row) if long and is_labelled else ""


def _counts_doubles(table: ResultsTable) -> bool:
    """Say whether the rounds go down from a set's highest double, as in Mexican Train."""
    column, rows = table.layout.round, [table.sheet.rows[m.row - 1] for m in table.matches[:3]]
    if column is None or table.layout.name != "player-columns":
        return False
    numbers = [re.findall(r"\d{1,2}", "".join(row[column : column + 1]))[:1] for row in rows]
    return any(numbers == [[str(top - n)] for n in range(3)] for top in (6, 9, 12, 15, 18))


def _is_a_final_score(table: ResultsTable, number: int) -> bool:
    """Say whether a row has totals. If the rows above name winners, it must name one too."""
    layout = table.layout
    row = table.sheet.rows[number - 1] + [""] * len(layout.headings)
    if layout.winner is not None and is_nothing(row[layout.winner]):
        return False
    return any(scores_or_none(row[i], 1) or scores_or_none(row[i], 2) for i in layout.scores)


def _total_below(table: ResultsTable, run: list[CheckedRow], totals: list[int]) -> int | None:
    """Return the total that follows these rows, if no other match is between."""
    last = run[-1].row
    total = next(islice(totals, bisect_right(totals, last), None), None)
    after = bisect_right(table.matches, last, key=lambda match: match.row)
    is_next = all(total and total < match.row for match in table.matches[after : after + 1])
    return total if is_next else None


def _by_total(row: int) -> str:
    return _("Row {row} is a total, so the other rows may be the hands of one match.", row=row)


def _by_label(row: int) -> str:
    return _("From row {row} on, the rows seem to be the hands of a match.", row=row)


def _sign_of_legs(table: ResultsTable, runs: _Runs, long: _Runs) -> str:
    """Notice a column that numbers the legs, or a match's number that has several rows."""
    headings = table.layout.headings

    def numbers(column: int, matches: list[CheckedRow]) -> set[str]:
        cells = ("".join(table.sheet.rows[m.row - 1][column : column + 1]) for m in matches)
        return {cell for cell in cells if any(map(str.isdigit, cell))}

    legs = [index for index, name in enumerate(headings) if _LEG.fullmatch(plain(name))]
    found = [index for index in legs if long and len(numbers(index, long[0])) == len(long[0])]
    # A column that is the same in every match, such as "Game: 42", is no number.
    firsts = [run[0] for run in runs]
    found += [i for i in match_numbers(table) if len(numbers(i, firsts)) >= min(len(runs), 2)]
    if not long or not found:
        return ""
    return _(
        "By the column {column}, rows {first} and {second} may be parts of one match.",
        column=quoted(headings[found[0]]),
        first=long[0][0].row,
        second=long[0][1].row,
    )
