"""Reading a file of records, one match at a time."""

from collections.abc import Iterator
from itertools import chain, groupby

from analytics.translation import _
from engine.errors import DominoError, RecordError
from engine.match_rules import SEATS
from engine.records.headers import nearest_key, read_headers
from engine.records.notation import HAND_HEADING, SEAT_LINE, WrittenHand, starts_with_move
from engine.records.record import Record
from engine.records.referee import check_before, referee
from engine.records.text import RecordLine, check_size, lines_of


def read_records(text: str) -> Iterator[Record | RecordError]:
    """Referee each match of a file. A refused one is yielded as its error, and the rest go on."""
    try:
        check_size(text)
    except RecordError as error:
        yield error
        return
    empty = True
    for _match, lines in groupby(_numbered_by_match(text), key=lambda pair: pair[0]):
        empty = False
        try:
            yield _read_match(line for _, line in lines)
        except RecordError as error:
            yield error
    if empty:
        yield RecordError(1, _('there is no match here: a record starts like "Game: block"'))


def _numbered_by_match(text: str) -> Iterator[tuple[int, RecordLine]]:
    match, in_play = 0, False
    for line in lines_of(text):
        if SEAT_LINE.match(line.text) or HAND_HEADING.fullmatch(line.text):
            in_play = True
        elif in_play and _is_header(line.text):
            match, in_play = match + 1, False
        yield match, line


def _is_header(text: str) -> bool:
    """Say whether a line starts the next match. A misspelt header does; "Ana: 6-3" does not."""
    key, colon, value = text.partition(":")
    if not colon or key.lower().rstrip().endswith(("holds", "left")):
        return False
    return not starts_with_move(value) or nearest_key(key, cutoff=0.75) is not None


def _read_match(lines: Iterator[RecordLine]) -> Record:
    first = next(lines)
    headings: list[RecordLine] = []

    def until_heading(lines: Iterator[RecordLine]) -> Iterator[RecordLine]:
        for line in lines:
            if HAND_HEADING.fullmatch(line.text):
                headings.append(line)
                return
            yield line

    record = read_headers(map(_header, until_heading(chain([first], lines))), first.number)
    while headings:
        _read_hand(record, headings.pop(), until_heading(lines))
    return record


def _header(line: RecordLine) -> RecordLine:
    if SEAT_LINE.match(line.text):
        raise RecordError(line.number, _('a "Hand 1" line must come before the deal and the play'))
    return line


def _read_hand(record: Record, heading: RecordLine, lines: Iterator[RecordLine]) -> None:
    match = record.match
    try:
        match.check_next_hand()
    except DominoError as error:
        raise RecordError(heading.number, str(error)) from None
    names = [f"{name} ({seat})" for name, seat in zip(record.players, SEATS, strict=False)]
    written = WrittenHand(match.rules, heading.number)
    try:
        for line in lines:
            written.read(line)
    except RecordError as error:
        check_before(error.line, match, written, names)
        raise
    referee(match, written, names)
