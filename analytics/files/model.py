"""Defines the reader's options, its output, its errors and its limits."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time
from decimal import Decimal

from analytics.files.export import Export
from analytics.files.teams import TeamEvent
from analytics.line_ups import LineUp, as_now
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
ROW_KINDS = ("match", "hand", "game", "total", "report", "copy")
NIL_NILS = ("draw", "unplayed")


@dataclass(frozen=True)
class Columns:
    """Says how to read a file, as the command line's flags do. None leaves it to the reader.

    An empty `date`, `round`, `team` or `division` says that no column holds it, and an empty
    `winner` lets the scores decide. `layout` is one of `LAYOUTS`. `match` and `team` group the rows
    of a file that has a row for each player. `year` is that of the first date which has none.

    `row_is` is one of `ROW_KINDS`, which `row_kinds.py` explains, and `nil_nil` is one of
    `NIL_NILS`. An empty `skip_sheets` reads every sheet, even one that repeats the others.

    With a column for each player, `players` and `not_players` settle headings such as "Max". Unlike
    `scores`, they leave the other columns to the reader, so each sheet may have its own players.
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
    row_is: str | None = None
    skip_sheets: str | None = None
    nil_nil: str | None = None
    nearest_winner: bool | None = None
    players: str | None = None
    not_players: str | None = None

    @property
    def wins(self) -> Wins:
        return Wins.LOWEST if self.lowest_wins else Wins.HIGHEST

    def following(self, reading: "Columns") -> "Columns":
        """Return these options, together with those that a doubt's reading sets."""
        return replace(self, **{key: v for key, v in vars(reading).items() if v is not None})

    def as_flags(self) -> str:
        flags = []
        for key, value in vars(self).items():
            flag = "--" + key.replace("_", "-")
            if value is True:
                flags.append(flag)
            elif value is False and key == "day_first":
                flags.append("--month-first")
            elif value is not None and value is not False:
                text = str(value)  # After a space, text that begins with "-" would be a flag.
                flags.append(flag + ("=" if text.startswith("-") else " ") + _in_quotes(text))
        return " ".join(flags)


def _in_quotes(text: str) -> str:
    """Quote for a shell. Windows understands an empty text only in double quotation marks."""
    return shlex.quote(text) if text else '""'


@dataclass(frozen=True)
class Grid:
    """Shows the columns by name, their first rows, and each one's role (see `roles.py`)."""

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

    `advice` is for the command line. `fixtures`, the rows without scores, are read only on request.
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

    # The rest come only from Doublesix's own export.
    export: Export | None = None
    # `names`, `entrants` and `adjustments` are arguments of `standings`.
    names: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)  # As `names`, with namesakes told apart.
    entrants: list[tuple[str, ...]] = field(default_factory=list)
    adjustments: dict[str, Decimal] = field(default_factory=dict)
    depths: dict[str, int] = field(default_factory=dict)  # How far each player got in a knockout.
    # In an export of one tournament: the present line-up, for each player of a changed pair.
    present_pairs: dict[str, LineUp] = field(default_factory=dict)
    # With `teams`, `results` has their legs, and `tables` has each table as a file of its own.
    teams: list[TeamEvent] = field(default_factory=list)
    tables: list[tuple[str, "ResultsFile"]] = field(default_factory=list)

    def results_by(self, by: str) -> list[MatchResult]:
        """Return the results as standings count them: a pair keeps its own through a change."""
        if by != "side" or not self.present_pairs:
            return self.results
        return [as_now(each, self.present_pairs) for each in self.results]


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
    return ResultsFileError(cause, advice=offer(readings), readings=readings)


def offer(readings: Sequence[Columns]) -> str:
    return "\n  ".join([" Say which:", *map(Columns.as_flags, readings)])


@dataclass(frozen=True)
class Sheet:
    """Holds cells as text, from row 1. Only a workbook's sheets have a name."""

    name: str
    rows: list[list[str]]

    def about(self, message: str) -> str:
        """Begin a message with the sheet's name, if it has one."""
        if not self.name:
            return message
        return _("Sheet {name}: {message}", name=quoted(self.name), message=message)

    def place(self, row: int) -> str:
        return (
            _("Sheet {name}, row {row}", name=quoted(self.name), row=row)
            if self.name
            else _("Row {row}", row=row)
        )

    def refusal(self, row: int, cause: ValueError) -> ResultsFileError:
        """Refuse the file for what is wrong with one row."""
        return ResultsFileError(f"{self.place(row)}: {cause}.")


def check_length(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(
            _("a name is longer than the limit of {limit} characters", limit=MAX_NAME_LENGTH)
        )


def too_many_sides(count: int) -> ValueError:
    return ValueError(
        _("the match has {count:,} sides, and the limit is {limit}", count=count, limit=MAX_SIDES)
    )


def quoted(text: str) -> str:
    """Make text from a file short and safe enough to put in a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60]).strip()
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'
