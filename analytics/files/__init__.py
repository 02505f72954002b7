"""Reads results files as organisers keep them, and writes files that run no formulas."""

from analytics.files.loading import LoadedFile, has_headings, load_file
from analytics.files.model import (
    LAYOUTS,
    MAX_BYTES,
    MAX_ROWS,
    NIL_NILS,
    ROW_KINDS,
    BadRow,
    Columns,
    FixtureRow,
    Grid,
    ResultsFile,
    ResultsFileError,
)
from analytics.files.reader import read_loaded, read_results
from analytics.files.roles import columns_for
from analytics.files.writer import TooLongForASheet, write_csv, write_xlsx
