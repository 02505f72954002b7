"""Tables for standard output."""

import json
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len

from analytics.files.writer import write_csv

FORMATS = ("table", "csv", "json")
_SIGNED = ("difference", "effectiveness")


def print_rows(format: str, columns: Sequence[str], rows: Sequence[Mapping[str, object]]) -> None:
    """In one of the `FORMATS`."""
    if format == "json":
        print(json.dumps(rows, ensure_ascii=False, indent=2))
    elif format == "csv":
        print_csv(columns, (row.values() for row in rows))
    else:
        cells = [
            [f"{value:+}" if key in _SIGNED and value else str(value) for key, value in row.items()]
            for row in rows
        ]
        alignments = "".join("<" if column == "name" else ">" for column in columns)
        print(aligned([[column.capitalize() for column in columns], *cells], alignments))


def print_csv(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    # The stream puts in the platform's line ends.
    print(write_csv(headings, rows).replace("\r\n", "\n"), end="")


def aligned(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """Each column to the left ("<") or the right (">"), by the room that a terminal gives it."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int, alignment: str) -> str:
        padding = " " * (width - cell_len(cell))
        return cell + padding if alignment == "<" else padding + cell

    return "\n".join("  ".join(map(padded, row, widths, alignments)).rstrip() for row in rows)
