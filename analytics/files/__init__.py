"""Reads results files as organisers keep them, and writes files that run no formulas."""

from analytics.files.model import MAX_BYTES, MAX_ROWS, Columns, ResultsFile, ResultsFileError
from analytics.files.reader import read_results
from analytics.files.writer import write_csv, write_xlsx

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Columns",
    "ResultsFile",
    "ResultsFileError",
    "read_results",
    "write_csv",
    "write_xlsx",
]
