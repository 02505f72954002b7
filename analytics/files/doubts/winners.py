"""Notices that a sheet says who won, and that the reading has somebody else win."""

import re
from collections import Counter
from dataclasses import replace
from math import factorial, prod

from analytics.files.account import row_numbers
from analytics.files.doubts.evidence import RARE, Evidence, by_chance
from analytics.files.headings import LOSER, WINNER, heading_words, meaning
from analytics.files.model import Columns, doubt, quoted
from analytics.files.outcome import DRAW, named_winner
from analytics.files.places import place_in
from analytics.files.table import CheckedRow, ResultsTable
from analytics.names import name_key
from analytics.outcomes import winner as winner_of
from analytics.results import Wins
from analytics.translation import _

_OUTCOME = re.compile(
    r"^(result(ado)?|res|outcome|w l( d)?|1 x 2)$|^(?!.*\b(pts|points?|scores?|legs|games|prob)\b)"
    r".*\b(won|win|winner|gano|gana|ganador|vencedor)\b"
)
_NO_WINNER = re.compile(
    r"\b(start\w*|first|lead\w*|led|break|broke|open\w*|dealer|sali\w+|sale|mano|saida"
    r"|toss|host|prev\w*|last|pick|predict\w*|lag|hand|set|round"
    r"|venue|country|city|table|board|mesa|paid|pays|by|lost|group|grupo|leg|frame|no|id|half|ht)\b"
)
_LEAST_ROWS = 3


def check(evidence: Evidence) -> None:
    table, layout = evidence.table, evidence.layout
    if evidence.columns.winner is not None:
        return
    if table.disputed and layout.winner is not None:
        _refuse_dispute(evidence, layout.winner, table.disputed, table.lowest_won)
    if table.strangers and layout.winner is not None:
        _check_strangers(evidence, layout.winner)
    if layout.winner is None and layout.wins_by:
        _check_first_side_won(evidence)
    elif layout.winner is None and not layout.winner_first:
        _check_unused_columns(evidence)
        _check_losers(evidence)
        _check_order(evidence)


def remedies(tables: list[ResultsTable]) -> list[Columns]:
    """List the options that would mend the rows which are bad because of their winner."""
    readings = []
    if any(table.misspelt_winners for table in tables):
        readings.append(Columns(nearest_winner=True))
    if table := next((table for table in tables if table.low_winners), None):
        if table.lowest_won > len(table.matches):
            readings.append(Columns(lowest_wins=True))
        readings += _who_decides(table, table.layout.sides[0][0])
    return readings


def _who_decides(table: ResultsTable, column: int) -> list[Columns]:
    return [Columns(winner=table.layout.headings[column]), Columns(winner="")]


def _refuse_dispute(evidence: Evidence, column: int, rows: list[int], lowest_won: int) -> None:
    table = evidence.table
    cause = _(
        "The winner under {column} does not have the best score in {rows}.",
        column=quoted(table.layout.headings[column]),
        rows=row_numbers(rows),
    )
    judged = len(table.matches) if column == table.layout.winner else len(evidence.rows)
    lowest = [Columns(lowest_wins=True)] if 2 * lowest_won > judged else []
    raise doubt(cause, [*lowest, *_who_decides(table, column)])


def _check_strangers(evidence: Evidence, column: int) -> None:
    """Stop if the winner plays in other rows, and not in the row that names them."""
    table = evidence.table
    players = {key for match in table.matches for side in match.sides for key in side}
    if rows := sorted(row for key, row in table.strangers.items() if key in players):
        cause = _(
            "The winner under {column} is not in the match in {rows}.",
            column=quoted(table.layout.headings[column]),
            rows=row_numbers(rows),
        )
        raise doubt(cause, _who_decides(table, column))


def _check_losers(evidence: Evidence) -> None:
    """Stop if a column of losers names the side with the best score."""
    headings, wins = evidence.layout.headings, evidence.columns.wins
    for column in evidence.unused:
        if meaning(headings[column]).marks != (LOSER,) or not evidence.header.holds_names(column):
            continue
        named = _sides_named(evidence, column)
        if rows := [match.row for match, side in named if side == _leader(match, wins) != DRAW]:
            cause = _(
                "The loser under {column} has the best score in {rows}.",
                column=quoted(headings[column]),
                rows=row_numbers(rows),
            )
            is_lowest = wins is Wins.HIGHEST and 2 * len(rows) > len(named)
            raise doubt(cause, [*[Columns(lowest_wins=True)] * is_lowest, Columns(winner="")])


def _sides_named(evidence: Evidence, column: int) -> list[tuple[CheckedRow, int]]:
    """Return the side that a column names in each row, or nothing if it holds something else."""
    layout = replace(evidence.layout, winner=column, winner_first=False)
    found, unclear = [], 0
    for match, row in evidence.rows:
        if (side := named_winner(row, layout, match.sides)) is not None:
            found.append((match, side))
        elif row[column].strip() and (unclear := unclear + 1) > len(evidence.rows) // 4:
            return []
    return found


def _candidates(evidence: Evidence) -> list[int]:
    headings = evidence.layout.headings
    return [
        index
        for index in evidence.unused
        if LOSER not in meaning(headings[index]).marks
        and not _NO_WINNER.search(" ".join(heading_words(headings[index])).removesuffix(" id"))
    ]


def _check_first_side_won(evidence: Evidence) -> None:
    """With no scores, the first side is taken to win. Stop if a column names the other."""
    layout = evidence.layout
    if WINNER in meaning(layout.headings[layout.sides[0][0]]).marks or not evidence.columns.sides:
        return
    for column in _candidates(evidence):
        if rows := [match.row for match, side in _sides_named(evidence, column) if side]:
            cause = _(
                "The column {column} may name the winner, and does not name the first side in "
                "{rows}.",
                column=quoted(layout.headings[column]),
                rows=row_numbers(rows),
            )
            readings = _who_decides(evidence.table, column)
            raise doubt(cause, [replace(each, layout="winners") for each in readings])


def _check_unused_columns(evidence: Evidence) -> None:
    """Stop if a column follows the scores too closely for chance, but not all the way."""
    wins, layout, disputes = evidence.columns.wins, evidence.layout, []
    for column in _candidates(evidence):
        named = _sides_named(evidence, column)
        against = [(m, side) for m, side in named if side != _leader(m, wins)]
        if len(named) >= _LEAST_ROWS and not against and len({side for _m, side in named}) > 1:
            return  # This column bears the scores out.
        lowest_won = sum(side == Wins.LOWEST.leader(m.scores) for m, side in against)
        is_outcome = _OUTCOME.search(" ".join(heading_words(layout.headings[column])))
        if against and (is_outcome or _follows(evidence, column, named, len(against), lowest_won)):
            disputes.append((column, [match.row for match, _side in against], lowest_won))
    for column, rows, lowest_won in disputes:
        _refuse_dispute(evidence, column, rows, lowest_won)


def _follows(
    evidence: Evidence, column: int, named: list[tuple[CheckedRow, int]], against: int, low: int
) -> bool:
    count, seats = len(named), Counter(side for _match, side in named)
    by_name = sum(
        any(name_key(row[column]) in side for side in match.sides) for match, row in evidence.rows
    )
    # A code may be the score at half time, and a name that keeps to one seat may be the host's.
    if count < _LEAST_ROWS or 2 * by_name < len(evidence.rows):
        return False
    if low == count:
        return len(seats) > 1
    agreeing = max(count - against, low)
    chance = max(1 / len(evidence.layout.sides), max(seats.values()) / count)
    return 4 * agreeing >= 3 * count and by_chance(agreeing, count, chance) <= RARE


def _leader(match: CheckedRow, wins: Wins) -> int:
    leader = winner_of(match.scores, match.games, match.forfeits, wins)
    return DRAW if leader is None else leader


def _check_order(evidence: Evidence) -> None:
    """Stop if the sides always stand in order of their scores, with the lowest first."""
    layout = evidence.layout
    # Two sides may well be written with the loser first, unless their headings are ordinals.
    has_ordinals = all(place_in(layout.headings[side[0]]) for side in layout.sides)
    rows = {match.scores for match in evidence.matches if has_ordinals or len(match.sides) > 2}
    if evidence.columns.lowest_wins or layout.name != "match-rows" or len(rows) < 2:
        return
    is_sorted = all(list(match.scores) == sorted(match.scores) for match in evidence.matches)
    least = 1 / RARE / (2 if has_ordinals else 1)
    firsts = {match.sides[0] for match in evidence.matches}
    if (
        is_sorted
        and (has_ordinals or len(firsts) > 1)
        and prod(factorial(len(set(row))) for row in rows) > least
    ):
        cause = _("In every row the lowest score stands first, so the columns may be places.")
        raise doubt(cause, [Columns(lowest_wins=True), Columns(winner="")])
