"""Lays out a page of standings: its columns, and the cells of each row."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import ngettext

from analytics.scoring import Scoring
from analytics.standings import Row
from analytics.tiebreaks import style_of
from tournaments import labels

_ON_A_PHONE = 4  # Columns of figures. It shows more only if they all decided the order.


class Column(NamedTuple):
    key: str
    heading: str
    name: str
    classes: str


def columns(rows: Sequence[Row], scoring: Scoring) -> list[Column]:
    """List the columns. A phone hides the minor ones, which decided no place among these rows."""
    first = scoring.order[0]
    won = "wins" if "wins" in scoring.columns else "won"  # They are one figure, which shows once.
    kept = {first, *(row.split_by for row in rows if row.split_by)}
    for key in ("played", "points", *scoring.order[1:2], won):
        if len(kept) < _ON_A_PHONE:
            kept.add(key)
    names = labels.keys()
    return [
        Column(key, *names[key], "decides" if key == first else "" if key in kept else "minor")
        for key in scoring.columns
        if key in names and (key != "won" or key == won)
    ]


def cells(row: Row, shown: Sequence[Column]) -> SafeString:
    """Render the row's figures, faster than a template can. None of it is a user's text."""
    figures = row.as_dict()
    return mark_safe(
        "".join(
            f'<td class="{f"{key} {classes}".strip()}">{figure_text(key, figures[key])}</td>'
            for key, _heading, _name, classes in shown
        )
    )


def move(places_gained: int) -> str:
    """Render a change of place as an arrow, with words for those who cannot see it."""
    if not places_gained:
        return ""
    count = abs(places_gained)
    if places_gained > 0:
        kind, arrow, words = "rose", "▲", ngettext("Up %d place", "Up %d places", count)
    else:
        kind, arrow, words = "fell", "▼", ngettext("Down %d place", "Down %d places", count)
    html = '<span class="move {}" role="img" aria-label="{}">{}{}</span>'
    return format_html(html, kind, words % count, arrow, count)


def figure_text(key: str, value: Any) -> str:
    if style_of(key) == "percent":
        return f"{value:.0%}"
    text = number_format(round(value, 1)) if isinstance(value, float) else str(value)
    text = text.replace("-", "−")
    return f"+{text}" if value > 0 and style_of(key) == "signed" else text
