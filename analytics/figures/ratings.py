"""Ratings as charts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from analytics.figures import theme

MOST_ROWS = 25


class Interval(NamedTuple):
    name: str
    rating: float
    low: float
    high: float


def intervals(rows: Sequence[Interval], _: Callable[[str], str]) -> go.Figure:
    """The top of a ranking, each rating with its 95% interval. `_` translates."""
    rows = rows[:MOST_ROWS]
    return theme.by_name(
        [row.name for row in rows], _("Rating, with its 95% interval")
    ).add_scatter(
        x=[round(row.rating) for row in rows],
        y=list(range(len(rows))),
        mode="markers",
        marker={"color": theme.BLUE, "size": 10},
        error_x={
            "array": [round(row.high - row.rating) for row in rows],
            "arrayminus": [round(row.rating - row.low) for row in rows],
        },
        hovertext=[f"{theme.text(row.name)}: {row.low:.0f}–{row.high:.0f}" for row in rows],
        hoverinfo="text",
    )
