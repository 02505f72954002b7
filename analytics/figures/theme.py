"""Provides the colours, labels and axes that all figures share."""

import html
from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

import plotly.graph_objects as go

# Blue is ahead, or the subject; orange is behind; gold leads; all else is grey. The site's script
# `charts.js` knows these four, and puts the page's own colours in their place.
BLUE, ORANGE, GOLD, GREY = "#0072b2", "#e69f00", "#b8860b", "#999999"
# For the sides of a match, or players who are compared. Colour-blind readers can tell them apart.
SIDES = (BLUE, ORANGE, "#009e73", "#cc79a7")
ROW_HEIGHT = 26
MOST_ROWS = 25


class Subject(NamedTuple):
    """Names whose line or bar it is."""

    name: str
    colour: str = BLUE


def text(name: str) -> str:
    """Escape a label, because Plotly reads labels as HTML."""
    return html.escape(name, quote=False)


def labels(names: Sequence[str], longest: int = 20) -> list[str]:
    """Shorten names that are shown together, and keep different names different.

    A pair that is too long has a line for each of its two.
    """
    sides = [
        name.split(" + ") if len(name) > longest and name.count(" + ") == 1 else [name]
        for name in names
    ]
    parts = {part for side in sides for part in side}
    while True:
        short = {part: _shorten(part, parts - {part}, longest) for part in parts}
        if len(set(short.values())) == len(parts):
            return [" +<br>".join(text(short[part]) for part in side) for side in sides]
        longest += 1


def _shorten(name: str, others: Iterable[str], longest: int) -> str:
    """Cut the end of a name, or its middle if the end is what tells it from another."""
    starts = (commonprefix([name, other]) for other in others)  # noqa: RUF071
    shared = max(map(len, starts), default=0)
    if len(name) <= longest or shared < longest - 1:
        return _cut(name, longest)
    head = name[: longest // 3].rstrip()
    room = longest - len(head) - 1
    # From the start of the word that differs, if the difference then still shows.
    start = max(name.rfind(" ", 0, shared + 1) + 1, shared + 2 - room)
    return f"{head}…{_cut(name[start:], room)}"


def _cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def by_name(names: list[str], x_title: str, longest: int = 20) -> go.Figure:
    """Make an empty figure with a row for each name, the first on top. Plot at y = 0, 1, 2…"""
    ticks = labels(names, longest)
    row_height = ROW_HEIGHT + 14 if any("<br>" in each for each in ticks) else ROW_HEIGHT
    return go.Figure(
        layout={
            "template": {},
            "height": 110 + row_height * len(names),
            "margin": {"l": 0, "r": 12, "t": 28, "b": 0},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "xaxis": {"title": {"text": x_title}, "automargin": True, "fixedrange": True},
            # Numbered rows, because two players may share a name and a name may look like a date.
            "yaxis": {
                "tickvals": list(range(len(names))),
                "ticktext": ticks,
                "range": [len(names) - 0.4, -0.6],
                "automargin": True,
                "fixedrange": True,
                "showgrid": False,
                "zeroline": False,
                "ticklabelstandoff": 6,
            },
        }
    )


def over_time(x_title: str, y_title: str) -> dict[str, Any]:
    """Return the layout of a figure with two plain axes."""
    axis = {"automargin": True, "fixedrange": True, "zeroline": False}
    return {
        "template": {},
        "height": 360,
        "margin": {"l": 0, "r": 12, "t": 12, "b": 0},
        "showlegend": False,
        "xaxis": axis | {"title": {"text": x_title, "standoff": 8}, "showgrid": False},
        "yaxis": axis | {"title": {"text": y_title, "standoff": 8}, "ticklabelstandoff": 4},
    }


def rule(**where: object) -> dict[str, object]:
    """Return the shape of a dotted reference line."""
    line = {"color": GREY, "dash": "dot", "width": 1.5}
    return {"type": "line", "line": line, "layer": "between", **where}


def faint(colour: str, opacity: float) -> str:
    """Make a colour translucent, so that it suits both a light page and a dark one."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
