"""Turns a file's bytes into sheets of text, which can then be read in any number of ways."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from analytics.files.header_row import is_headed_by
from analytics.files.model import MAX_BYTES, ResultsFileError, Sheet
from analytics.files.text import read_text
from analytics.files.workbooks import is_workbook, read_workbook
from analytics.names import clean_name
from analytics.translation import _


@dataclass(frozen=True)
class LoadedFile:
    """Holds a file's visible sheets. `guessed_encoding` is empty unless it had to be guessed."""

    filename: str
    sheets: list[Sheet]
    guessed_encoding: str = ""
    notes: list[str] = field(default_factory=list)


def load_file(data: bytes, filename: str, encoding: str | None = None) -> LoadedFile:
    """Open a CSV, TSV, xlsx, xls or ods file, or raise `ResultsFileError`."""
    try:
        if len(data) > MAX_BYTES:
            raise ResultsFileError(
                _("The file is larger than the limit of {limit} MB.", limit=MAX_BYTES // 10**6)
            )
        if is_workbook(data):
            sheets, notes = read_workbook(data)
            return LoadedFile(filename, sheets, notes=notes)
        sheet, guess = read_text(data, encoding)
        return LoadedFile(filename, [sheet], guess)
    except ResultsFileError as error:
        error.cause = f"{clean_name(filename)}: {error.cause}"
        raise


def has_headings(loaded: LoadedFile, headings: Sequence[str]) -> bool:
    """Say whether a sheet has the headings that `ResultsFile.headings` gave for another file."""
    return any(is_headed_by(sheet, headings) for sheet in loaded.sheets)
