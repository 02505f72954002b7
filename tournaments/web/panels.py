"""Defines a panel: one question, answered with a sentence, a chart and a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import plotly.graph_objects as go
from django.utils.formats import number_format
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from analytics.figures.theme import Subject
from analytics.files import write_csv
from tournaments.models import Player


class CellLink(NamedTuple):
    text: str
    url: str


@dataclass(frozen=True)
class Names:
    """Names a player or a side. A page adds tags to namesakes, but a CSV file does not."""

    players: Sequence[Player]
    url: str = ""

    def __str__(self) -> str:
        return " + ".join(map(str, self.players))

    @property
    def name(self) -> str:
        return " + ".join(player.name for player in self.players)


PanelCell = CellLink | Names | Player | str | float | None


@dataclass(frozen=True)
class Panel:
    """Holds one panel. Without a `figure`, `answer` says why it is empty.

    `key` names it in a URL and in the page. `export` gives the CSV, where that holds more than the
    table. `is_wide` charts scroll sideways on a phone. `advice` says how to fill an empty panel,
    and published files leave it out.
    """

    key: str
    question: str
    answer: str
    figure: go.Figure | None = None
    note: str = ""
    columns: Sequence[str | Names | Player] = ()
    rows: Sequence[Sequence[PanelCell]] = ()
    export: Callable[[], str] | None = None
    is_wide: bool = False
    advice: str = ""

    @property
    def has_chart(self) -> bool:
        return self.figure is not None

    def csv(self) -> str:
        if self.export:
            return self.export()
        columns = [str(_plain(column)) for column in self.columns]
        return write_csv(columns, ([_plain(cell) for cell in row] for row in self.rows))

    def html_rows(self, query: str) -> SafeString:
        """Render the rows, faster than a template can. Links to players end with `query`."""
        rows = ("".join(_html(cell, query, not i) for i, cell in enumerate(r)) for r in self.rows)
        return mark_safe("".join(f"<tr>{row}</tr>" for row in rows))


def who(player: Player) -> Subject:
    return Subject(str(player))


def together(players: Sequence[Player]) -> Subject:
    return Subject(str(Names(players)))


def number(value: float, digits: int = 0) -> str:
    return number_format(f"{round(value, digits) + 0:.{digits}f}").replace("-", "−")


def _plain(cell: PanelCell) -> object:
    if isinstance(cell, Names | Player):
        return cell.name
    return cell.text if isinstance(cell, CellLink) else cell


def _html(cell: PanelCell, query: str, is_first: bool) -> str:
    if isinstance(cell, Player):
        cell = CellLink(str(cell), f"{cell.get_absolute_url()}?{query}")
    elif isinstance(cell, Names):
        cell = CellLink(str(cell), cell.url) if cell.url else str(cell)
    if isinstance(cell, CellLink):
        link = format_html('<a href="{}">{}</a>', cell.url, cell.text)
        return f'<th scope="row" class="name">{link}</th>'
    if cell is None or isinstance(cell, str):
        text = str(escape(cell or ""))
    else:
        text = str(int(cell)) if cell == int(cell) else number_format(cell)
        text = text.replace("-", "−")
    return f'<th scope="row" class="name">{text}</th>' if is_first else f"<td>{text}</td>"
