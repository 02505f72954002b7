"""Decides what each column holds, from the flags or else from its heading."""

from dataclasses import dataclass, replace

from analytics.files.dates import is_date
from analytics.files.fixtures import may_hold_scores, venue_column
from analytics.files.header import Group, Header, NotUnderstood, written
from analytics.files.headings import AWAY, WINNER, Kind
from analytics.files.model import Columns, quoted
from analytics.files.score_columns import by_mark, find_scores
from analytics.files.side_columns import Sides, find_sides, given_sides
from analytics.translation import _


@dataclass(frozen=True)
class ColumnLayout:
    """Gives the columns by index. There is a score column for each side, or one for them all.

    A sheet may say who won as well: by putting that side first, or by name in a `winner` column.
    """

    headings: list[str]
    sides: tuple[Group, ...]
    scores: Group
    date: int | None
    round: int | None
    winner: int | None
    winner_first: bool
    venue: int | None = None

    def as_columns(self, given: Columns) -> Columns:
        return replace(
            given,
            sides=written(self.headings, self.sides),
            scores=written(self.headings, self.scores),
            date=given.date if self.date is None else self.headings[self.date],
        )


def find_layout(header: Header, columns: Columns) -> ColumnLayout:
    names = columns.scores.split(",") if columns.scores else []
    given = tuple(header.index(name, "--scores") for name in names)
    sides = given_sides(header, columns.sides) if columns.sides else find_sides(header, given)
    scores = given or find_scores(header, sides)
    if len(scores) not in (1, len(sides)):
        raise header.error(
            _(
                "There are {sides} sides but {scores} score columns.",
                sides=len(sides),
                scores=len(scores),
            ),
            " Give --sides and --scores in the same order.",
        )
    if not columns.sides and len(scores) == 1:
        _refuse_away_first(header, sides)
    elif not columns.sides and given:
        sides = _in_order_of(header, given, sides)
    used = [*sum(sides, ()), *scores]
    if twice := [index for index in used if used.count(index) > 1]:
        raise header.error(
            _("The column {column} is named twice.", column=quoted(header.names[twice[0]]))
        )
    rounds = [index for index in header.of_kind(Kind.ROUND) if index not in used]
    named = header.of_kind(Kind.BARE, Kind.TEAM, Kind.PLAYER)
    winners = [i for i in named if header.marks(i) == (WINNER,) and i not in used]
    return ColumnLayout(
        headings=header.names,
        sides=tuple(sides),
        scores=scores,
        date=_date(header, columns.date),
        round=min(rounds, default=None),
        winner=min(winners, default=None),
        winner_first=not columns.sides and next(iter(sides.values())) == WINNER,
        venue=venue_column(header, used),
    )


def find_list_layout(header: Header, columns: Columns) -> ColumnLayout:
    """Find the columns of a fixture list that has none for scores."""
    sides = given_sides(header, columns.sides) if columns.sides else find_sides(header, ())
    day, rounds = _date(header, columns.date), header.of_kind(Kind.ROUND)
    used = [*sum(sides, ()), *rounds, *([] if day is None else [day])]
    names_winner = any(WINNER in each.marks for each in header.meanings)
    if day is None or columns.scores or names_winner or may_hold_scores(header, used):
        raise NotUnderstood(_("The columns of the scores were not found."))
    first_round, venue = min(rounds, default=None), venue_column(header, used)
    return ColumnLayout(header.names, tuple(sides), (), day, first_round, None, False, venue)


def _refuse_away_first(header: Header, sides: Sides) -> None:
    if sides[min(sides)] == AWAY:
        raise header.choice(
            _("The away side stands first, so either side's score could be written first"),
            (header.reading(sides=order) for order in (sorted(sides, key=min), sides)),
        )


def _in_order_of(header: Header, scores: Group, sides: Sides) -> Sides:
    """Put the sides that were found in the order of the scores that were given."""
    side_of = {mark: side for side, mark in sides.items()}
    marks = by_mark(header, scores)
    order = (
        [side_of[mark] for mark in marks]
        if marks.keys() == side_of.keys()
        else sorted(sides, key=min)
    )
    return {side: sides[side] for side in order}


def _date(header: Header, flag: str | None) -> int | None:
    if flag is not None:
        return header.index(flag, "--date") if flag else None
    for kind in (Kind.DATE, Kind.TIMESTAMP):
        found = [i for i in header.of_kind(kind) if any(map(_may_be_a_date, header.cells(i)))]
        if len({tuple(header.cells(index)) for index in found}) > 1:
            readings = (header.reading(date=[index]) for index in found)
            raise header.choice(_("More than one column holds dates"), readings)
        if found:
            return found[0]
    return None


def _may_be_a_date(cell: str) -> bool:
    """Say whether a cell may be a date. "Saturday" is not, nor is "Fecha 3", which is a round."""
    return is_date(cell) or sum(map(str.isdigit, cell)) > 3
