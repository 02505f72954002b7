"""Reads records and results files from a path."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from engine import records
from engine.errors import RecordError

if TYPE_CHECKING:
    from analytics.files import ResultsFile


def read_records(source: str | PathLike[str], encoding: str | None = None) -> list[records.Record]:
    """Referee every match of a `.dom` file, or of text that has more than one line.

    The first match that is refused raises `RecordError`.
    """
    if isinstance(source, str) and "\n" in source:
        text = source
    else:
        text = records.decode(_read(source, records.MAX_BYTES), encoding)
    found = []
    for record in records.read_records(text):
        if isinstance(record, RecordError):
            raise record
        found.append(record)
    return found


def read_results(
    path: str | PathLike[str],
    *,
    sides: str | None = None,
    scores: str | None = None,
    date: str | None = None,
    day_first: bool | None = None,
    split: str | None = None,
    encoding: str | None = None,
    lowest_wins: bool | None = None,
    winner: str | None = None,
    skip_bad_rows: bool | None = None,
    layout: str | None = None,
    round: str | None = None,
    match: str | None = None,
    team: str | None = None,
    year: int | None = None,
    division: str | None = None,
    row_is: str | None = None,
    skip_sheets: str | None = None,
    nil_nil: str | None = None,
    nearest_winner: bool | None = None,
    players: str | None = None,
    not_players: str | None = None,
) -> "ResultsFile":
    """Read a CSV, TSV, xlsx, xls or ods file with a match in each row, or raise `ResultsFileError`.

    The options are the command line's flags, and are needed only where the file leaves a doubt.
    """
    options = {name: value for name, value in locals().items() if name != "path"}
    from analytics import files

    columns = files.Columns(**options)
    try:
        return files.read_results(_read(path, files.MAX_BYTES), str(path), columns)
    except files.ResultsFileError as error:
        if "--" in error.advice:
            error.add_note("In Python a flag is a keyword of read_results, such as day_first=True.")
        raise


def _read(path: str | PathLike[str], limit: int) -> bytes:
    with Path(path).expanduser().open("rb") as file:
        return file.read(limit + 1)
