"""What goes into the reader, what comes out, and how much it takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.results import Result

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_ROWS = 1_000_000
MAX_CELLS = 25_000_000
MAX_COLUMNS = 1_000
MAX_SHEETS = 200
MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class Columns:
    """How to read a file, written as the command line's flags are. None leaves it to the reader.

    An empty `date` says that no column is the date.
    """

    sides: str | None = None
    scores: str | None = None
    date: str | None = None
    day_first: bool | None = None
    split: str | None = None


@dataclass(frozen=True)
class ResultsFile:
    """A file as it was understood. `rows` and `sheets` say where each result stands."""

    results: list[Result]
    rows: list[int]
    sheets: list[str]
    headings: list[str]
    columns: Columns
    notes: list[str]
    warnings: list[str]


class ResultsFileError(ValueError):
    """The file is refused. `headings` are the columns that were seen, if it got that far."""

    def __init__(self, message: str, headings: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.headings = list(headings)


@dataclass(frozen=True)
class Sheet:
    """Cells as text, from row 1. Only a workbook's sheets have a name."""

    name: str
    rows: list[list[str]]

    def place(self, row: int) -> str:
        return f"Sheet {quoted(self.name)}, row {row}" if self.name else f"Row {row}"


def quoted(text: str) -> str:
    """Text from a file, made short and harmless enough for a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60]).strip()
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'
