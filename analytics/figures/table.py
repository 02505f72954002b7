"""Draws standings as a chart."""

from collections.abc import Callable, Sequence

import plotly.graph_objects as go

from analytics.figures import theme
from analytics.standings import Row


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
