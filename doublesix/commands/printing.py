"""Prints rows as a table, as CSV or as JSON."""

import json
from collections.abc import Iterable, Mapping, Sequence

from analytics.files.writer import write_csv
from analytics.tiebreaks import style_of
from doublesix.commands.columns import aligned

FORMATS = ("table", "csv", "json")


def print_rows(format: str, columns: Sequence[str], rows: Sequence[Mapping[str, object]]) -> None:
    if format == "json":
        print(json.dumps(rows, ensure_ascii=False, indent=2))
    elif format == "csv":
        print_csv(columns, (row.values() for row in rows))
    else:
        cells = [[_cell(*item) for item in row.items()] for row in rows]
        alignments = "".join("<" if column in ("name", "tournament") else ">" for column in columns)
        print(aligned([[column.capitalize() for column in columns], *cells], alignments))


def _cell(column: str, value: object) -> str:
    return f"{value:+}" if value and style_of(column) == "signed" else str(value)


def print_csv(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    # The stream puts in the platform's line ends.
    print(write_csv(headings, rows).replace("\r\n", "\n"), end="")
