"""Draws charts of ratings. The argument `_` translates."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from analytics.figures import theme
from analytics.figures.theme import Subject
from analytics.ratings.summary import AVERAGE
from analytics.summaries.calibration import Band
from analytics.summaries.careers import WinRecord


class Interval(NamedTuple):
    who: Subject
    value: float
    low: float
    high: float


def intervals(rows: Sequence[Interval], _: Callable[[str], str]) -> go.Figure:
    """Draw the top of a ranking, each rating with its 95% interval."""
    return estimates(rows[: theme.MOST_ROWS], _("Rating, with its 95% interval"), AVERAGE, digits=0)


def estimates(rows: Sequence[Interval], title: str, par: float, digits: int) -> go.Figure:
    """Draw a dot in a band for each row, and a line at `par`."""
    shared = {
        "y": list(range(len(rows))),
        "hoverinfo": "text",
        "hovertext": [
            f"{theme.text(who.name)}: {value:.{digits}f} ({low:.{digits}f} … {high:.{digits}f})"
            for who, value, low, high in rows
        ],
    }
    colours = [row.who.colour for row in rows]
    low, high = min(par, *(row.low for row in rows)), max(par, *(row.high for row in rows))
    room = (high - low) / 25 or 1
    figure = theme.by_name([row.who.name for row in rows], title)
    figure.add_bar(
        base=[row.low for row in rows],
        x=[row.high - row.low for row in rows],
        orientation="h",
        width=0.4,
        marker={"color": [theme.faint(colour, 0.4) for colour in colours], "cornerradius": 6},
        **shared,
    )
    values = [round(row.value, digits) for row in rows]
    figure.add_scatter(x=values, mode="markers", marker={"color": colours, "size": 13}, **shared)
    return figure.update_layout(
        showlegend=False,
        xaxis={"range": [low - room, high + room], "showgrid": True, "zeroline": False},
        shapes=[theme.rule(x0=par, x1=par, y0=0, y1=1, yref="paper")],
    )


def surpluses(rows: Sequence[tuple[Subject, WinRecord]], _: Callable[[str], str]) -> go.Figure:
    """Draw the wins beyond those expected, each over the range that luck alone would give."""
    shared = {"y": list(range(len(rows))), "orientation": "h"}
    figure = theme.by_name([who.name for who, _record in rows], _("Wins more than expected"))
    figure.add_bar(
        name=_("Within luck"),
        base=[-record.luck for _who, record in rows],
        x=[2 * record.luck for _who, record in rows],
        width=0.8,
        marker={"color": theme.faint(theme.GREY, 0.22), "cornerradius": 4},
        hoverinfo="skip",
        **shared,
    )
    message = _("%(name)s: won %(won)g of %(played)d, expected %(expected).1f")
    figure.add_bar(
        x=[round(record.surplus, 2) for _who, record in rows],
        width=0.42,
        marker_color=[theme.BLUE if r.surplus > 0 else theme.ORANGE for _who, r in rows],
        hovertext=[message % {"name": theme.text(who.name), **r._asdict()} for who, r in rows],
        hoverinfo="text",
        showlegend=False,
        **shared,
    )
    return figure.update_layout(barmode="overlay", showlegend=True)


def calibration(bands: Sequence[Band], _: Callable[[str], str]) -> go.Figure:
    """Draw forecasts against outcomes. Good forecasts lie along the diagonal."""
    message = _("Forecast %(forecast).0f%%, won %(won).0f%% of %(matches)d")
    layout = theme.over_time(_("The favourite's forecast chance"), _("How often the favourite won"))
    figure = go.Figure(layout=layout)
    figure.add_scatter(
        x=[band.forecast for band in bands],
        y=[band.won for band in bands],
        mode="markers",
        marker={"color": theme.BLUE, "size": 13},
        error_y={
            "array": [band.high - band.won for band in bands],
            "arrayminus": [band.won - band.low for band in bands],
            "color": theme.faint(theme.BLUE, 0.4),
            "thickness": 9,
            "width": 0,
        },
        hovertext=[
            message % {"forecast": 100 * b.forecast, "won": 100 * b.won, "matches": b.matches}
            for b in bands
        ],
        hoverinfo="text",
    )
    return figure.update_layout(
        xaxis={"range": [0.48, 1.02], "tickformat": ".0%", "dtick": 0.1},
        yaxis={
            "range": [min(0.4, *(band.low for band in bands)) - 0.03, 1.03],
            "tickformat": ".0%",
        },
        shapes=[theme.rule(x0=0.5, y0=0.5, x1=1, y1=1)],
    )
