"""Reads the rows that have no score yet as fixtures."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import date

from analytics.files.dates import read_dates
from analytics.files.header import Group, Header
from analytics.files.model import ResultsFileError
from analytics.names import plain

VENUE = re.compile(r"venue|ground|pub|place|location|where|at|sede|lugar|cancha|bar|campo|local")
TIME = re.compile(r"(start )?time|start|kick.?off|hora(rio)?")
DIVISION = re.compile(r"div(ision|isao)?\.?")
_NOT_A_SCORE = re.compile(
    r"((match|fixture|game) ?)?(no?|n[º°o]|num(ber|ero)?|id|#)\.?|match|fixture|partido|encuentro"
    r"|jogo"
    r"|table|mesa|div(ision|isao)?|(start )?time|start|kick.?off|hora(rio)?|season|temporada"
)
_CALLED_OFF = re.compile(r"cancell?ed|abandoned|void|(cancelad|anulad)[oa]|bye|descansa|folga")


def column_headed(header: Header, heading: re.Pattern[str], used: Collection[int]) -> int | None:
    named = (i for i, name in enumerate(header.names) if heading.fullmatch(plain(name)))
    return next((index for index in named if index not in used), None)


def may_hold_scores(header: Header, used: list[int]) -> bool:
    """Say whether a sheet without headings for scores may be results all the same."""
    others = [
        index
        for index, name in enumerate(header.names)
        if index not in used and not _NOT_A_SCORE.fullmatch(plain(name))
    ]
    return sum(map(header.holds_scores, others)) > 1 or any(
        header.holds_scores(index, 2) for index in others
    )


def is_called_off(row: list[str], scores: Group) -> bool:
    return any(_CALLED_OFF.fullmatch(plain(row[index])) for index in scores)


def readable_dates(
    places: Mapping[str, str], day_first: bool | None, yearless: bool
) -> dict[str, date | None]:
    """Read what dates can be read. A fixture's bad date must not refuse a file of results."""
    with suppress(ResultsFileError):
        return read_dates(places, day_first, yearless=yearless)[0]
    days: dict[str, date | None] = {}
    for text, place in places.items():
        with suppress(ResultsFileError):
            days |= read_dates({text: place}, day_first, yearless=yearless)[0]
    return days
