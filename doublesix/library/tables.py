"""Rows that print as a table, in a terminal and in a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from doublesix.commands.columns import aligned


class Table(list[dict[str, Any]]):
    """A list with a dict for each row, so that `pandas.DataFrame(table)` works."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
        super().__init__(map(dict, rows))
        self.columns = tuple(columns)

    def _cells(self) -> list[list[str]]:
        return [[str(row[column]) for column in self.columns] for row in self]

    def __repr__(self) -> str:
        alignments = "".join("<" if column == "name" else ">" for column in self.columns)
        return aligned([self.columns, *self._cells()], alignments)

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        body = "".join(row("td", cells) for cells in self._cells())
        # The classes stop a notebook from reading names with dollar signs as mathematics.
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<thead>{row('th', self.columns)}</thead><tbody>{body}</tbody></table>"
        )
