"""What templates need arranged before they can show it."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.core.paginator import Page
from django.http import HttpRequest
from django.utils.formats import number_format

from analytics.standings import Row, Scoring
from tournaments import labels, outcomes
from tournaments.models import Match

register = template.Library()

# The columns that a phone has room for, beside whatever the table is ordered by.
_ESSENTIAL = ("played", "won", "points")


@dataclass(frozen=True)
class Line:
    """One side of a match, as a card shows it."""

    name: str
    score: int | None
    has_won: bool
    has_forfeited: bool


@register.filter
def lines(match: Match) -> list[Line]:
    result, winner = match.result, match.winner
    scores = result and (outcomes.games_won(result.games) or result.scores)
    forfeits = result.forfeits if result else []
    return [
        Line(
            name=name,
            score=scores[index] if scores and (any(scores) or not forfeits) else None,
            has_won=index == winner,
            has_forfeited=index in forfeits,
        )
        for index, name in enumerate(match.side_names)
    ]


@register.inclusion_tag("parts/standings.html", takes_context=True)
def standings(context: dict[str, Any], page: Page[Row], scoring: Scoring) -> dict[str, Any]:
    names = labels.keys()
    keys = [key for key in scoring.columns if key in names]
    is_minor = {key: key not in (*_ESSENTIAL, *scoring.order[:2]) for key in keys}
    return {
        "request": context["request"],
        "page": page,
        "columns": [(*names[key], is_minor[key]) for key in keys],
        "rows": [
            (
                row,
                row.split_by and names[row.split_by][1],
                [(key, _number(key, row.as_dict()[key]), is_minor[key]) for key in keys],
            )
            for row in page
        ],
    }


@register.simple_tag
def page_url(request: HttpRequest, name: str, number: int) -> str:
    query = request.GET.copy()
    query[name] = str(number)
    return f"?{query.urlencode()}"


def _number(key: str, value: Any) -> str:
    if key == "win-rate":
        return f"{value:.0%}"
    text = number_format(round(value, 1) if isinstance(value, float) else value).replace("-", "−")
    return f"+{text}" if value > 0 and key in ("difference", "effectiveness") else text
