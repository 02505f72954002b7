"""Checks a reading against the evidence that it leaves over, and stops where that is against it.

Each check raises a `ResultsFileError` whose readings include one that keeps things as they were
read. A check is silent once the options say what it would ask.
"""

from analytics.files.doubts import pairs, repeats, sheets, unused_names, winners
from analytics.files.doubts.evidence import Evidence
from analytics.files.model import ResultsFileError
from analytics.files.row_kinds import Days
from analytics.files.table import ResultsTable

_OF_A_SHEET = (unused_names.check_blocks, unused_names.check_partners, repeats.check, winners.check)


def check(tables: list[ResultsTable], days: Days) -> None:
    sheets.check(tables, days)
    for table in tables:
        evidence = Evidence(table, days, len(tables))
        try:
            for each in _OF_A_SHEET if table.matches else ():
                each(evidence)
        except ResultsFileError as error:
            error.cause = table.sheet.about(error.cause)
            raise
    pairs.check(tables)
