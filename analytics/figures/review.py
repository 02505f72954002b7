"""Draws how a hand's expected outcome changed, move by move."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from analytics.figures import theme


class Point(NamedTuple):
    move: int
    expected: float
    told: str
    is_mistake: bool


def outlook(points: Sequence[Point], side: str, _: Callable[[str], str]) -> go.Figure:
    """Draw how far ahead `side` is, with a cross at each mistake. `_` translates."""
    figure = theme.over_time(_("Move"), _("Points ahead: %s") % theme.labels([side])[0])
    figure.add_scatter(
        x=[point.move for point in points],
        y=[point.expected for point in points],
        mode="lines+markers",
        line={"color": theme.BLUE, "width": 2.5},
        marker={
            "color": [theme.VERMILION if point.is_mistake else theme.BLUE for point in points],
            "symbol": ["x" if point.is_mistake else "circle" for point in points],
            "size": [14 if point.is_mistake else 7 for point in points],
            "opacity": 1,
            "line_width": 0,
        },
        hovertext=[theme.text(point.told) for point in points],
        hovertemplate="%{hovertext}<br>%{y:+.1f}<extra></extra>",
    )
    zero = theme.rule(x0=0, x1=1, xref="paper", y0=0, y1=0)
    return figure.update_layout(height=260, shapes=[zero])
