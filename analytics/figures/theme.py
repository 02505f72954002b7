"""What every figure shares."""

import html

import plotly.graph_objects as go

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREY = "#0072b2", "#e69f00", "#999999"
ROW_HEIGHT = 26
_LONGEST_LABEL = 20


def text(name: str) -> str:
    """Plotly reads labels as HTML."""
    return html.escape(name, quote=False)


def label(name: str) -> str:
    return text(name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…")


def by_name(names: list[str], x_title: str) -> go.Figure:
    """An empty figure with a row for each name, the first at the top. Plot at y = 0, 1, 2…"""
    return go.Figure(
        layout={
            "template": {},
            "height": 110 + ROW_HEIGHT * len(names),
            "margin": {"l": 0, "r": 12, "t": 28, "b": 0},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "xaxis": {"title": {"text": x_title}, "automargin": True, "fixedrange": True},
            # Numbered rows, because two players may share a name and a name may look like a date.
            "yaxis": {
                "tickvals": list(range(len(names))),
                "ticktext": [label(name) for name in names],
                "range": [len(names) - 0.4, -0.6],
                "automargin": True,
                "fixedrange": True,
                "showgrid": False,
                "zeroline": False,
                "ticklabelstandoff": 6,
            },
        }
    )
