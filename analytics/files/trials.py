"""Tries what a refusal offers, so that it advises no flag that would fail."""

from collections.abc import Callable

from analytics.files.bad_rows import SKIP_ADVICE
from analytics.files.model import Columns, ResultsFileError, Sheet, offer

Read = Callable[[list[Sheet], Columns], object]

_MOST_ROWS, _LEAST_OF_A_SHEET = 2_000, 200
_MOST_TRIALS = 30
_SKIP = Columns(skip_bad_rows=True)


def keep_what_works(
    error: ResultsFileError, read: Read, sheets: list[Sheet], given: Columns
) -> None:
    """Take out of the error the offers that fail. If all do, add why to its cause."""
    offers = _offers(error)
    if not offers:
        return
    trial = _Trial(read, sheets)
    failures = {each: failure for each in offers if (failure := trial.failure(given, each))}
    if len(failures) == len(offers):
        if trial.is_cut:
            return  # The rest of the file may hold what the trials lacked.
        if (other := failures[offers[0]]).cause != error.cause and not (
            error.bad_rows and other.bad_rows
        ):
            error.cause += f"\n{other.cause}"
        error.advice, error.readings, error.bad_rows = "", [], error.bad_rows or other.bad_rows
        return
    working = [each for each in error.readings if each not in failures]
    error.advice = error.advice.replace(offer(error.readings), offer(working) if working else "")
    error.readings = working
    if _SKIP in failures:
        error.advice = error.advice.replace(SKIP_ADVICE, "")


def works(read: Read, sheets: list[Sheet], given: Columns, reading: Columns) -> bool:
    return _Trial(read, sheets).failure(given, reading) is None


def _offers(error: ResultsFileError) -> list[Columns]:
    return [*error.readings, *([_SKIP] if SKIP_ADVICE in error.advice else [])]


class _Trial:
    def __init__(self, read: Read, sheets: list[Sheet]) -> None:
        most = max(_MOST_ROWS // max(len(sheets), 1), _LEAST_OF_A_SHEET)
        self._sheets = [Sheet(sheet.name, sheet.rows[:most]) for sheet in sheets]
        self._read, self._left = read, _MOST_TRIALS
        self.is_cut = any(len(sheet.rows) > most for sheet in sheets)

    def failure(self, given: Columns, reading: Columns) -> ResultsFileError | None:
        """Return the refusal at which a reading ends, however any further doubts are answered."""
        if not self._left:
            return None
        self._left -= 1
        columns = given.following(reading)
        try:
            self._read(self._sheets, columns)
        except ResultsFileError as error:
            last = error
            for each in _offers(error):
                if columns.following(each) != columns:
                    if not (failure := self.failure(columns, each)):
                        return None
                    last = failure
            return last
        return None
