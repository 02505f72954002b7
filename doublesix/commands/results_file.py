"""Declares the flags for reading a results file, and reads it. Several commands use this."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path

from analytics.files import (
    LAYOUTS,
    MAX_BYTES,
    NIL_NILS,
    ROW_KINDS,
    Columns,
    ResultsFile,
    ResultsFileError,
    read_results,
)
from doublesix.commands import Refused


def add_column_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lowest-wins",
        action="store_const",
        const=True,
        help="the lowest score wins a match, as in Mexican Train",
    )
    parser.add_argument(
        "--skip-bad-rows",
        action="store_const",
        const=True,
        help="go on without the rows that cannot be read",
    )
    group = parser.add_argument_group("columns", "Needed only where the file leaves them in doubt.")
    group.add_argument(
        "--sides", metavar="COLUMNS", help="such as Home,Away, or a1+a2,b1+b2 for pairs"
    )
    group.add_argument(
        "--scores", metavar="COLUMNS", help="one for each side, or one that holds 200-150"
    )
    group.add_argument("--date", metavar="COLUMN", help="the date's column, or '' for none")
    group.add_argument(
        "--winner",
        metavar="COLUMN",
        help="names who won, whatever the scores say; '' lets the scores decide",
    )
    group.add_argument("--round", metavar="COLUMN", help="the round's column, or '' for none")
    group.add_argument("--division", metavar="COLUMN", help="the division's column, or '' for none")
    group.add_argument("--year", type=int, help="the year of the first date that has none")
    group.add_argument("--layout", choices=LAYOUTS, help="how the sheet is arranged")
    group.add_argument(
        "--match", metavar="COLUMNS", help="numbers the matches, with a row for each player"
    )
    group.add_argument(
        "--team", metavar="COLUMN", help="is the same for partners, with a row for each player"
    )
    group.add_argument(
        "--players", metavar="COLUMNS", help="are players, with a column for each, such as Max"
    )
    group.add_argument("--not-players", metavar="COLUMNS", help="hold other numbers than scores")
    group.add_argument(
        "--row-is",
        choices=ROW_KINDS,
        help="a match; a hand, a game or the running total of one; "
        "one side's or one sheet's report of one; or a copy of any row that is equal to it",
    )
    group.add_argument(
        "--skip-sheets", metavar="NAMES", help="the sheets to leave out, or '' to read them all"
    )
    group.add_argument("--nil-nil", choices=NIL_NILS, help="what a score of 0-0 means")
    group.add_argument(
        "--nearest-winner",
        action="store_const",
        const=True,
        help="take a misspelt winner for the nearest name in the match",
    )
    order = group.add_mutually_exclusive_group()
    order.add_argument(
        "--day-first", action="store_const", const=True, help="01/02/2026 is 1 February"
    )
    order.add_argument(
        "--month-first",
        dest="day_first",
        action="store_const",
        const=False,
        help="01/02/2026 is January 2",
    )
    group.add_argument("--split", metavar="TEXT", help="the mark between partners, such as /")
    group.add_argument("--encoding", metavar="NAME", help="such as windows-1252 or mac-roman")


def load_results(path: str | Path, args: argparse.Namespace) -> ResultsFile:
    """Read the file as the flags say, and tell standard error how it was understood."""
    try:
        found = read_results(bytes_of(path), str(path), columns_from(args))
    except ResultsFileError as error:
        raise Refused(str(error)) from None
    print_notes(found)
    return found


def bytes_of(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}") from None


def columns_from(args: argparse.Namespace) -> Columns:
    return Columns(**{field.name: getattr(args, field.name) for field in fields(Columns)})


def print_notes(found: ResultsFile) -> None:
    warnings = (f"Warning: {warning}" for warning in found.warnings)
    for line in filter(None, (*found.notes, found.advice, *warnings)):
        print(line, file=sys.stderr)
