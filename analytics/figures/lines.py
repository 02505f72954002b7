"""Draws lines through time: one for each player, or one for a hand's expected outcome."""

import html
from collections.abc import Callable, Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from analytics.figures import theme
from analytics.figures.theme import Subject

_LABELS_THAT_FIT = 17
_LONGEST_LABEL = 12
_MARKED_UP_TO = 25


class Series(NamedTuple):
    """Holds one line. `x` has ISO dates or counts, and `band` the low and the high of each `y`."""

    who: Subject
    x: Sequence[str | int]
    y: Sequence[float]
    band: tuple[Sequence[float], Sequence[float]] | None = None


def lines(series: Sequence[Series], x_title: str, y_title: str, par: float) -> go.Figure:
    """Draw the lines, and a dotted line at `par`, which is always in view."""
    values = [par, *(y for line in series for ys in (line.y, *(line.band or ())) for y in ys)]
    room = (max(values) - min(values)) / 16 or 1
    bottom, top = min(values) - room, max(values) + room
    series = _told_apart(series)
    bands = [_band(line) for line in series if line.band]
    # Grey lines are drawn first, so that they pass behind the others.
    traces = [*bands, *map(_line, sorted(series, key=lambda line: line.who.colour != theme.GREY))]
    heights = _apart([line.y[-1] for line in series], bottom, top)
    labels = theme.labels([line.who.name for line in series], _LONGEST_LABEL)
    longest = max(len(html.unescape(row)) for label in labels for row in label.split("<br>"))
    xs = {x for line in series for x in line.x}
    is_dated = isinstance(series[0].x[0], str)
    layout = theme.over_time(x_title, y_title)
    layout["margin"]["r"] = 26 + 7 * longest
    layout["xaxis"] |= {
        "type": "date" if is_dated else "linear",
        "range": [min(xs), max(xs)] if len(xs) > 1 else None,
        "dtick": 1 if not is_dated and int(max(xs)) < 9 else None,
        "tickfont": {"size": 11},
        "hoverformat": "%Y-%m-%d" if is_dated else "d",
        "tickformatstops": _DATES if is_dated else None,
    }
    layout["yaxis"]["range"] = [bottom, top]
    layout["shapes"] = [theme.rule(x0=0, x1=1, xref="paper", y0=par, y1=par)]
    layout["annotations"] = list(map(_label, series, labels, heights))
    return go.Figure(traces, layout)


def _told_apart(series: Sequence[Series]) -> list[Series]:
    """Give a coloured line the next free colour if an earlier one has its own."""
    told: list[Series] = []
    for line in series:
        taken = {each.who.colour for each in told} - {theme.GREY}
        free = next(c for c in (line.who.colour, *theme.SIDES, theme.GREY) if c not in taken)
        told.append(line._replace(who=line.who._replace(colour=free)))
    return told


# Dates are written in digits, since plotly.js knows only the English names of months.
_DATES = [
    {"dtickrange": [None, 86_400_000 * 27], "value": "%Y-%m-%d"},
    {"dtickrange": ["M1", "M11"], "value": "%Y-%m"},
    {"dtickrange": ["M12", None], "value": "%Y"},
]


class Point(NamedTuple):
    move: int
    expected: float
    told: str
    is_mistake: bool


def outlook(points: Sequence[Point], side: str, _: Callable[[str], str]) -> go.Figure:
    """Draw how far ahead `side` is, with a cross at each mistake. `_` translates."""
    title = _("Points ahead: %s") % theme.labels([side])[0]
    figure = go.Figure(layout=theme.over_time(_("Move"), title))
    figure.add_scatter(
        x=[point.move for point in points],
        y=[point.expected for point in points],
        mode="lines+markers",
        line={"color": theme.BLUE, "width": 2.5},
        marker={
            "color": [theme.ORANGE if point.is_mistake else theme.BLUE for point in points],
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


def _line(line: Series) -> dict[str, object]:
    who, is_grey = line.who, line.who.colour == theme.GREY
    has_marks = len(line.x) <= (1 if is_grey else _MARKED_UP_TO)
    return {
        "type": "scatter",
        "x": list(line.x),
        "y": list(line.y),
        "mode": "lines+markers" if has_marks else "lines",
        "line": {"color": who.colour, "width": 1.25 if is_grey else 3},
        "cliponaxis": False,
        "hovertext": theme.text(who.name),
        "hovertemplate": "%{hovertext}: %{y}<br>%{x}<extra></extra>",
    }


def _band(line: Series) -> go.Scatter:
    low, high = line.band or ((), ())
    return go.Scatter(
        x=[*line.x, *reversed(line.x)],
        y=[*high, *reversed(low)],
        mode="none",
        fill="toself",
        fillcolor=theme.faint(line.who.colour, 0.16),
        hoverinfo="skip",
    )


def _label(line: Series, text: str, height: float) -> dict[str, object]:
    return {
        "text": text,
        **{"xref": "paper", "x": 1, "y": line.y[-1], "ax": 16, "ayref": "y", "ay": height},
        **{"xanchor": "left", "arrowcolor": line.who.colour, "arrowwidth": 1, "arrowhead": 0},
        "font": {"size": 12, "weight": 400 if line.who.colour == theme.GREY else 700},
    }


def _apart(ends: list[float], bottom: float, top: float) -> list[float]:
    """Choose heights for the labels that are near the lines' ends and do not overlap."""
    gap, heights = (top - bottom) / _LABELS_THAT_FIT, list(ends)
    order = sorted(range(len(ends)), key=lambda index: -ends[index])
    ceiling = top - gap / 2
    for place, index in enumerate(order):
        floor = bottom + gap * (len(order) - place - 0.5)
        heights[index] = max(min(ends[index], ceiling), floor)
        ceiling = heights[index] - gap
    return heights
