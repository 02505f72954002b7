"""Draws heatmaps of who beats whom, and of who may finish where. The argument `_` translates."""

from collections.abc import Callable, Sequence

import plotly.graph_objects as go

from analytics.figures import theme
from analytics.summaries.careers import WinRecord

_CELL_HEIGHT = 32
_STRONGEST = 0.55  # The opacity at which a cell's text is still legible, on either background.
_LONGEST_NAME = 12
_MOST_LEVEL_NAMES = 3
_MOST_COLUMNS_WITH_TEXT = 16


def head_to_head(
    names: Sequence[str], records: Sequence[Sequence[WinRecord | None]], _: Callable[[str], str]
) -> go.Figure:
    """Draw each row's wins against each column. A lead of one is paler than a lead of ten."""
    message = _("%(name)s against %(other)s: %(score)s")
    scores = [[won_and_lost(record) for record in row] for row in records]
    labels = theme.labels(names, _LONGEST_NAME)
    scale = [theme.faint(theme.ORANGE, _STRONGEST), theme.faint(theme.GREY, 0.12)]
    figure = _grid(names, labels, _LONGEST_NAME).add_heatmap(
        z=[[r and (r.won + 1) / (r.played + 2) for r in row] for row in records],
        colorscale=[*scale, theme.faint(theme.BLUE, _STRONGEST)],
        text=[[_wins(record) for record in row] for row in records],
        hovertext=[
            [
                message % {"name": theme.text(name), "other": theme.text(other), "score": score}
                for other, score in zip(names, row, strict=True)
            ]
            for name, row in zip(names, scores, strict=True)
        ],
        **_cells(zmin=0.1, zmax=0.9),
    )
    angle = -90 if len(names) > _MOST_LEVEL_NAMES else 0
    return figure.update_layout(height=figure.layout.height + 40, xaxis_tickangle=angle)


def places(
    names: Sequence[str],
    labels: Sequence[str],
    chances: Sequence[Sequence[float]],
    _: Callable[[str], str],
) -> go.Figure:
    message = _("%(name)s, place %(place)s: %(chance)s")
    has_room = len(labels) <= _MOST_COLUMNS_WITH_TEXT
    figure = _grid(names, labels).add_heatmap(
        z=chances,
        colorscale=[theme.faint(theme.GREY, 0.08), theme.faint(theme.BLUE, _STRONGEST)],
        text=[
            [theme.text(percent(each)) if each and has_room else "" for each in row]
            for row in chances
        ],
        hovertext=[
            [
                message
                % {"name": theme.text(name), "place": label, "chance": theme.text(percent(chance))}
                for label, chance in zip(labels, row, strict=True)
            ]
            for name, row in zip(names, chances, strict=True)
        ],
        textfont_size=12,
        **_cells(
            zmin=0, zmax=max(map(max, chances)) if has_room else _of_one_place(labels, chances)
        ),
    )
    if not has_room:
        ticks = sorted({*range(0, len(labels) - 3, 4), len(labels) - 1})
        figure.update_xaxes(tickvals=ticks, ticktext=[labels[tick] for tick in ticks])
    return figure.update_layout(xaxis_title={"text": _("Place"), "standoff": 6})


def _wins(record: WinRecord | None) -> str:
    """Write the wins so briefly that twelve columns fit a phone."""
    if record is None:
        return ""
    return "½" if record.won == 0.5 else f"{record.won:g}".replace(".5", "½")


def won_and_lost(record: WinRecord | None) -> str:
    return f"{record.won:g}–{record.played - record.won:g}" if record else ""


def percent(chance: float) -> str:
    """Format a chance so that rounding never makes it look impossible or certain."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def _of_one_place(labels: Sequence[str], chances: Sequence[Sequence[float]]) -> float:
    """Return the best chance of a single place, so that wide ranges do not set the colour scale."""
    single = [index for index, label in enumerate(labels) if label.isdigit()]
    return max((row[index] for row in chances for index in single), default=0) or 1


def _grid(names: Sequence[str], columns: Sequence[str], longest: int = 20) -> go.Figure:
    return theme.by_name(list(names), "", longest).update_layout(
        height=64 + _CELL_HEIGHT * len(names),
        margin={"t": 0, "b": 4},
        xaxis={
            "side": "top",
            "tickvals": list(range(len(columns))),
            "ticktext": list(columns),
            "ticks": "",
            "showgrid": False,
            "zeroline": False,
        },
        yaxis_ticks="",
    )


def _cells(**limits: float) -> dict[str, object]:
    gaps = {"xgap": 2, "ygap": 2, "showscale": False, "hoverongaps": False}
    return {"texttemplate": "%{text}", "hoverinfo": "text", **gaps, **limits}
