"""Defines the reader's options, its output, its errors and its limits."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, time
from decimal import Decimal

from analytics.files.export import Export
from analytics.files.teams import TeamEvent
from analytics.results import MatchResult, Wins
from analytics.translation import _

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_ROWS = 1_000_000
MAX_CELLS = 25_000_000
MAX_COLUMNS = 1_000
MAX_SHEETS = 200
MAX_NAME_LENGTH = 200
MAX_BAD_ROWS = 1_000
MAX_SIDES = 10
YEARS = range(1800, 2200)
LAYOUTS = ("match-rows", "games", "winners", "blocks", "player-columns", "player-rows")


@dataclass(frozen=True)
class Columns:
    """Says how to read a file, as the command line's flags do. None leaves it to the reader.

    An empty `date`, `round`, `team` or `division` says that no column holds it, and an empty
    `winner` lets the scores decide. `layout` is one of `LAYOUTS`. `match` and `team` group the rows
    of a file that has a row for each player. `year` is that of the first date which has none.
    """

    sides: str | None = None
    scores: str | None = None
    date: str | None = None
    day_first: bool | None = None
    split: str | None = None
    encoding: str | None = None
    lowest_wins: bool | None = None
    winner: str | None = None
    skip_bad_rows: bool | None = None
    layout: str | None = None
    round: str | None = None
    match: str | None = None
    team: str | None = None
    year: int | None = None
    division: str | None = None

    @property
    def wins(self) -> Wins:
        return Wins.LOWEST if self.lowest_wins else Wins.HIGHEST

    def as_flags(self) -> str:
        named = {key: value for key, value in vars(self).items() if isinstance(value, str)}
        flags = [f"--{key} {shlex.quote(text)}" for key, text in named.items()]
        if self.year is not None:
            flags.append(f"--year {self.year}")
        if self.lowest_wins:
            flags.append("--lowest-wins")
        if self.skip_bad_rows:
            flags.append("--skip-bad-rows")
        if self.day_first is not None:
            flags.append("--day-first" if self.day_first else "--month-first")
        return " ".join(flags)


@dataclass(frozen=True)
class Grid:
    """Shows the columns by name, the first rows below them, and each one's role from `ROLES`."""

    headings: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class BadRow:
    """Holds a row that cannot be read. The `message` gives its place and the cause."""

    sheet: str
    row: int
    message: str


@dataclass(frozen=True)
class FixtureRow:
    """Holds a match that has no score yet, and perhaps no date. The first side is at home."""

    sheet: str
    row: int
    sides: tuple[tuple[str, ...], ...]
    day: date | None
    round: int | None
    venue: str
    time: time | None
    division: str


@dataclass(frozen=True)
class ResultsFile:
    """Holds a file as it was understood. `rows` and `sheets` say where each result is.

    `advice` is for the command line. From `export` on, the fields come from Doublesix's own export,
    and the three after it are arguments of `standings`. If it has `teams`, then `results` has their
    legs, and `tables` has each table by name, as if it were a file of its own.
    The exception is `fixtures`, the rows without scores, which are read only when asked for.
    """

    results: list[MatchResult]
    rows: list[int]
    sheets: list[str]
    headings: list[str]
    columns: Columns
    notes: list[str]
    warnings: list[str]
    advice: str = ""
    top: list[list[str]] = field(default_factory=list)  # The first rows, as they are in the file.
    export: Export | None = None
    names: dict[str, str] = field(default_factory=dict)
    entrants: list[tuple[str, ...]] = field(default_factory=list)
    adjustments: dict[str, Decimal] = field(default_factory=dict)
    teams: list[TeamEvent] = field(default_factory=list)
    depths: dict[str, int] = field(default_factory=dict)  # How far each player got in a knockout.
    tables: list[tuple[str, "ResultsFile"]] = field(default_factory=list)
    fixtures: list[FixtureRow] = field(default_factory=list)
    grid: Grid = field(default_factory=Grid)
    bad_rows: list[BadRow] = field(default_factory=list)  # Those that were skipped.
    # The scores of each game of a best-of, by the index of its result.
    games: dict[int, list[tuple[int, ...]]] = field(default_factory=dict)
    # Each result's venue and division. A list is empty if the file has no such column.
    venues: list[str] = field(default_factory=list)
    divisions: list[str] = field(default_factory=list)
    # The key of every name that may be in a row which was skipped as unreadable or cancelled.
    skipped_names: frozenset[str] = frozenset()


class ResultsFileError(ValueError):
    """Refuses a file. `headings` are the columns that were seen, if reading got that far.

    The message is the `cause`, then `advice` on flags. `readings` are the options to choose from
    when the file is ambiguous, and `top` is the file's first rows. `grid` has the columns as far
    as they were understood. If there are `bad_rows`, then `skip_bad_rows` goes on without them.
    """

    def __init__(
        self,
        cause: str,
        headings: Sequence[str] = (),
        advice: str = "",
        readings: Sequence[Columns] = (),
    ) -> None:
        self.cause, self.advice = cause, advice
        self.headings, self.readings = list(headings), list(readings)
        self.top: list[list[str]] = []
        self.grid = Grid()
        self.bad_rows: list[BadRow] = []

    def __str__(self) -> str:
        return self.cause + self.advice


def doubt(cause: str, readings: Sequence[Columns]) -> ResultsFileError:
    """Refuse a file until one of the readings is chosen, and show the flags for each."""
    advice = "\n  ".join([" Say which:", *map(Columns.as_flags, readings)])
    return ResultsFileError(cause, advice=advice, readings=readings)


@dataclass(frozen=True)
class Sheet:
    """Holds cells as text, from row 1. Only a workbook's sheets have a name."""

    name: str
    rows: list[list[str]]

    def place(self, row: int) -> str:
        return (
            _("Sheet {name}, row {row}", name=quoted(self.name), row=row)
            if self.name
            else _("Row {row}", row=row)
        )


def check_length(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(
            _("a name is longer than the limit of {limit} characters", limit=MAX_NAME_LENGTH)
        )


def quoted(text: str) -> str:
    """Make text from a file short and safe enough to put in a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60]).strip()
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'
