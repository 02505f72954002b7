"""What a picture shows: a grid, a result or a bracket, as plain values."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.formats import date_format, time_format
from django.utils.translation import gettext as _

from tournaments.models import Match
from tournaments.rankings import lines
from tournaments.rankings.lines import SideLine
from tournaments.standings.drawings import Column

MOST_ROWS = 100


class Mark(NamedTuple):
    """A square of a form guide, or a change of place. `kind` is its class on the page."""

    kind: str
    text: str


class Cell(NamedTuple):
    """`classes` are those of the page: a `name` may be shortened, and `points` are bold."""

    text: str
    classes: tuple[str, ...] = ()
    note: str = ""
    marks: tuple[Mark, ...] = ()


class Row(NamedTuple):
    cells: list[Cell]
    classes: tuple[str, ...] = ()


class Grid(NamedTuple):
    """A picture that has no room for every row keeps the one at `focus` in view."""

    head: list[Cell]
    rows: list[Row]
    focus: int = 0


class Score(NamedTuple):
    sides: list[SideLine]


class Round(NamedTuple):
    title: str
    matches: list[list[SideLine]]
    merges: bool


class Stage(NamedTuple):
    title: str
    rounds: list[Round]


class Bracket(NamedTuple):
    stages: list[Stage]


Body = Grid | Score | Bracket
Brackets = Sequence[tuple[str, list[Column]]]


def sides_of(match: Match) -> list[SideLine]:
    nobody = _("To be decided") if match.status == Match.Status.WAITING else _("Bye")
    return [replace(each, name=each.name or nobody) for each in lines.sides_of(match)]


def score_text(side: SideLine) -> str:
    if side.has_forfeited:
        return _("Forfeit")
    if side.is_sanctioned:
        return _("Sanction") if side.score is None else _("%d (sanction)") % side.score
    return "" if side.score is None else str(side.score)


def of_brackets(brackets: Brackets) -> Bracket:
    def round_of(column: Column) -> Round:
        return Round(str(column.title), [sides_of(each) for each in column.matches], column.merges)

    return Bracket([Stage(str(title), [*map(round_of, columns)]) for title, columns in brackets])


def of_matches(matches: Sequence[Match]) -> Grid:
    """List matches. The focus is on the first that is still to be played."""
    are_duels = all(len(match.sides) <= 2 for match in matches)
    rows = [
        Row([Cell(occasion(match), ("when",)), *(_duel if are_duels else _table)(sides_of(match))])
        for match in matches
    ]
    coming = (index for index, match in enumerate(matches) if match.status not in Match.OVER)
    return Grid([], rows, next(coming, 0))


def occasion(match: Match) -> str:
    """Say when the match is, or else which round it is in."""
    if match.awaits_new_date:
        return _("Postponed")
    if match.status == Match.Status.VOID:
        return match.get_status_display()
    if not match.day:
        return _("Round %(round)s") % {"round": match.round}
    time = match.start_time if match.status not in Match.OVER else None
    return date_format(match.day) + (f" · {time_format(time)}" if time else "")


def _duel(sides: list[SideLine]) -> list[Cell]:
    nobody = SideLine(_("Bye"), None, False, False)
    first, second = [*sides, nobody, nobody][:2]
    return [
        Cell(first.name, ("name", "home", "points" if first.has_won else "")),
        Cell(f"{score_text(first)} – {score_text(second)}".strip(), ("score", "points")),
        Cell(second.name, ("name", "points" if second.has_won else "")),
    ]


def _table(sides: list[SideLine]) -> list[Cell]:
    return [Cell(" · ".join(f"{s.name} {score_text(s)}".strip() for s in sides), ("name",))]
