"""Tables for a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len

_SIGNED = ("difference", "effectiveness")


def print_table(columns: Sequence[str], rows: list[dict[str, str | float]]) -> None:
    lines = [[column.capitalize() for column in columns]]
    lines += [
        [f"{value:+}" if key in _SIGNED and value else str(value) for key, value in row.items()]
        for row in rows
    ]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for column, cell, width in zip(columns, line, widths, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if column == "name" else padding + cell)
        print("  ".join(cells))
