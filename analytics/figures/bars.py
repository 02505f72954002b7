"""Draws a bar for each name, showing one number or the parts of a whole."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from analytics.figures import theme
from analytics.figures.theme import Subject
from analytics.standings import Row


class BarPart(NamedTuple):
    """Holds one part of the bars, with a value for each row."""

    name: str
    colour: str
    values: Sequence[float]


def amounts(rows: Sequence[tuple[Subject, float, str]], title: str) -> go.Figure:
    """Draw one bar for each row of (whose it is, its length, the text at its end)."""
    figure = theme.by_name([who.name for who, _value, _text in rows], title).add_bar(
        x=[value for _who, value, _text in rows],
        y=list(range(len(rows))),
        orientation="h",
        marker={"color": [who.colour for who, _value, _text in rows], "cornerradius": 3},
        text=[theme.text(text) for _who, _value, text in rows],
        textposition="outside",
        cliponaxis=False,
        hovertext=[theme.text(f"{who.name}: {text}") for who, _value, text in rows],
        hoverinfo="text",
    )
    return figure.update_layout(bargap=0.3, margin_r=44, xaxis_rangemode="nonnegative")


def shares(names: Sequence[str], parts: Sequence[BarPart], title: str) -> go.Figure:
    """Draw stacked bars. Each row's parts must add up to 1."""
    figure = theme.by_name(list(names), title)
    for part in (part for part in parts if any(part.values)):
        figure.add_bar(
            name=part.name,
            x=list(part.values),
            y=list(range(len(names))),
            orientation="h",
            marker_color=part.colour,
            texttemplate="%{x:.0%}",
            textposition="inside",
            insidetextanchor="middle",
            textangle=0,
            hovertext=[theme.text(name) for name in names],
            hovertemplate="%{hovertext}: %{x:.0%}",
        )
    return figure.update_layout(
        height=120 + 52 * len(names) + 14 * len(parts),
        barmode="stack",
        bargap=0.3,
        showlegend=True,
        legend_traceorder="normal",
        xaxis={"tickformat": ".0%", "range": [0, 1]},
        uniformtext={"minsize": 11, "mode": "hide"},
    )


def ranking(rows: Sequence[Row], _: Callable[[str], str]) -> go.Figure:
    """Draw the matches won, drawn and lost by the top entrants. `_` translates."""
    rows = rows[: theme.MOST_ROWS]
    figure = theme.by_name([row.name for row in rows], _("Matches"))
    for name, colour, counts in (
        (_("Won"), theme.BLUE, [row.won for row in rows]),
        (_("Drawn"), theme.GREY, [row.drawn for row in rows]),
        (_("Lost"), theme.ORANGE, [row.lost for row in rows]),
    ):
        if any(counts):
            figure.add_bar(
                name=name,
                x=counts,
                y=list(range(len(rows))),
                orientation="h",
                marker_color=colour,
                hovertext=[theme.text(row.name) for row in rows],
                hovertemplate="%{hovertext}: %{x}",
            )
    most = max((row.played for row in rows), default=0)
    return figure.update_layout(
        barmode="stack", bargap=0.3, legend_traceorder="normal", xaxis_dtick=1 if most < 8 else None
    )
