"""Defines what every layout gives the reader: its columns, its matches and how sure it is."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import lru_cache, reduce
from typing import ClassVar, NamedTuple, TypedDict

from analytics.files.dates import is_date
from analytics.files.fixtures import DIVISION, TIME, VENUE, column_headed
from analytics.files.header import Group, Header, written
from analytics.files.headings import WINNER, Kind, heading_words
from analytics.files.model import Columns, ResultsFileError
from analytics.translation import _

Rows = Iterable[tuple[int, list[str]]]
# A match: its row's number, its cells or why it is bad, and what those cells hold.
Entry = tuple[int, list[str] | ValueError, "Layout"]
_WINNER = re.compile(
    r"(id )?(winner|ganador|vencedor|victor|won by|who won|quien gano|quem ganhou|sieger|gewinner"
    r"|gagnant|vainqueur|vincitore|winnaar|guanyador)( id)?"
)


class Sureness(IntEnum):
    POSSIBLE = auto()  # The cells fit. It is taken only if no row has better headings.
    FAIR = auto()
    PROBABLE = auto()
    LIKELY = auto()  # The headings name sides and scores.
    CERTAIN = auto()  # They do, and they say more than a plain reading would use.


@dataclass(frozen=True)
class Layout:
    """Gives the columns by index. There is a score column for each side, or one for them all.

    A best-of has such columns for each of its `games`. A sheet may say who won as well: by putting
    that side first, or by name in a `winner` column. Without scores, that side `wins_by` 1–0.
    """

    name: ClassVar[str] = "match-rows"  # As `--layout` has it.

    headings: list[str]
    sides: tuple[Group, ...]
    scores: Group
    date: int | None = None
    round: int | None = None
    winner: int | None = None
    venue: int | None = None
    time: int | None = None
    division: int | None = None
    winner_first: bool = False
    games: tuple[Group, ...] = ()
    wins_by: int = 0

    def entries(self, rows: Rows) -> Iterator[Entry]:
        return ((number, row, self) for number, row in rows)

    def as_columns(self, given: Columns) -> Columns:
        return replace(
            given,
            sides=written(self.headings, self.sides),
            scores=written(self.headings, self.scores),
            date=given.date if self.date is None else self.headings[self.date],
            division=given.division if self.division is None else self.headings[self.division],
        )

    def as_reading(self) -> Columns:
        """Name the sides, the scores and the layout, and leave the details to be found."""
        return replace(self.as_columns(Columns()), layout=self.name, date=None, division=None)

    def used(self) -> set[int | None]:
        return {
            *sum(self.sides, ()),
            *self.scores,
            *sum(self.games, ()),
            self.date,
            self.round,
            self.division,
        }

    def notes(self) -> Iterator[str]:
        sides = [" + ".join(self.headings[index] for index in side) for side in self.sides]
        opposed = reduce(lambda one, other: _("{one} against {other}", one=one, other=other), sides)
        yield _("Sides: {sides}.", sides=opposed)
        if self.scores:
            yield _("Scores: {columns}.", columns=self.named(sum(self.games, ()) or self.scores))

    def named(self, indexes: Iterable[int]) -> str:
        return listed([self.headings[index] for index in indexes])

    def cells_about(self, row: list[str]) -> list[str]:
        """Return the details, from the date to the division, that begin a `gathered` match."""
        details = (self.date, self.round, self.winner, self.venue, self.division)
        return ["" if index is None else row[index] for index in details]


class Guess(NamedTuple):
    """Says how sure a layout is of a row of headings, and how to read the sheet or why not to."""

    sureness: Sureness
    found: Layout | ResultsFileError


FindLayout = Callable[[Header, Columns], Guess]


class Details(TypedDict):
    date: int | None
    round: int | None
    winner: int | None
    venue: int | None
    time: int | None
    division: int | None


def details(header: Header, columns: Columns, used: Collection[int]) -> Details:
    """Find the columns that are neither sides nor scores."""
    rounds = [index for index in header.of_kind(Kind.ROUND) if index not in used]
    if columns.round is not None:
        rounds = [header.index(columns.round, "--round")] if columns.round else []
    named = header.of_kind(Kind.BARE, Kind.TEAM, Kind.PLAYER)
    winners = [i for i in named if header.marks(i) == (WINNER,) and i not in used] or [
        index
        for index in header.of_kind(Kind.OTHER)
        if index not in used and _WINNER.fullmatch(" ".join(heading_words(header.written[index])))
    ]
    if columns.winner:
        winners = [header.index(columns.winner, "--winner")]
    division = column_headed(header, DIVISION, used)
    if columns.division is not None:
        division = header.index(columns.division, "--division") if columns.division else None
    return Details(
        date=_date(header, columns.date),
        round=min(rounds, default=None),
        winner=min(winners, default=None),
        venue=column_headed(header, VENUE, used),
        time=column_headed(header, TIME, used),
        division=division,
    )


@lru_cache(maxsize=256)
def gathered(sizes: tuple[int, ...], heading: str) -> Layout:
    """Lay out a match that was put together: `cells_about`, then each side's names and score."""
    sides, at = [], 5
    for size in sizes:
        sides.append(tuple(range(at, at + size)))
        at += size + 1
    scores = tuple(side[-1] + 1 for side in sides)
    return Layout(
        [heading] * at, tuple(sides), scores, date=0, round=1, winner=2, venue=3, division=4
    )


def total_entry(number: int) -> Entry:
    """Stand in for a row of totals, which the reader lists as passed over."""
    layout = gathered((1, 1), "")
    return number, ["Total", *[""] * (len(layout.headings) - 1)], layout


def listed(items: Sequence[object], most: int = 10) -> str:
    shown, more = ", ".join(map(str, items[:most])), len(items) - most
    return _("{listed} and {more} more", listed=shown, more=more) if more > 0 else shown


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
