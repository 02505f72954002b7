"""Template tags and filters that the pages of all features use."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.core.paginator import Page
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html

from analytics import outcomes
from analytics.order_notes import order_note
from analytics.scoring import Scoring
from analytics.standings import Row
from analytics.tiebreaks import style_of
from tournaments import access, labels
from tournaments.leagues.privacy import MaySee
from tournaments.models import League, Match, Role, Tournament
from tournaments.web.panels import Panel

register = template.Library()

# A phone has room for only these columns, and for those that order the table.
_ESSENTIAL = ("played", "won", "points")


@dataclass(frozen=True)
class SideLine:
    """One side of a match, as its panel shows it."""

    name: str
    score: int | None
    has_won: bool
    has_forfeited: bool


@register.filter
def lines(match: Match) -> list[SideLine]:
    result, winner = match.result, match.winner
    scores = result and (outcomes.games_won(result.games, match.wins) or result.scores)
    forfeits = result.forfeits if result else []
    return [
        SideLine(
            name=name,
            score=scores[index] if scores and (any(scores) or not forfeits) else None,
            has_won=index == winner,
            has_forfeited=index in forfeits,
        )
        for index, name in enumerate(match.side_names)
    ]


@register.inclusion_tag("web/parts/standings.html", takes_context=True)
def standings(
    context: dict[str, Any], page: Page[Row], scoring: Scoring, of: Tournament | None = None
) -> dict[str, Any]:
    """Show a page of a table, with the penalties and the withdrawals of those who are on it.

    A team leads to its page in the tournament that the table is `of`, by default the page's own.
    """
    shown = {int(player) for row in page for player in row.players}
    of, team_pages = of or context.get("tournament"), dict[tuple[str, ...], str]()
    if of and of.is_team_event:
        for pk in of.entrants.filter(player__in=shown).values_list("player", flat=True):
            team_pages[(str(pk),)] = reverse("team", args=[of.pk, pk])
    names = labels.keys()
    keys = [key for key in scoring.columns if key in names]
    is_minor = {key: key not in (*_ESSENTIAL, *scoring.order[:2]) for key in keys}
    return {
        "request": context["request"],
        "page": page,
        "league": context.get("league"),
        "tournament": context.get("tournament"),
        "penalties": [each for each in context.get("penalties", ()) if each.player_id in shown],
        "withdrawn": [each for each in context.get("withdrawn", ()) if each.player_id in shown],
        "order_note": order_note(page, scoring.order),
        "columns": [(*names[key], is_minor[key]) for key in keys],
        "rows": [
            (
                row,
                row.players and (team_pages.get(row.players) or page_of(row)),
                row.split_by and names[row.split_by][1],
                context.get("marks", {}).get(row.players),
                [(key, figure_text(key, figures[key]), is_minor[key]) for key in keys],
            )
            for row, figures in ((row, row.as_dict()) for row in page)
        ],
    }


@register.filter
def page_of(row: Row) -> str:
    """Return the address of a player's page. For a pair, it shows the two side by side."""
    first, *others = row.players
    return reverse("player", args=[first]) + (f"?with={others[0]}" if others else "")


@register.filter
def rows_with(panel: Panel, query: str) -> str:
    return panel.html_rows(query)


@register.filter
def flaw(match: Match) -> str:
    return labels.flaws()[match.flaw]


@register.filter
def stage(match: Match) -> str:
    return labels.stage(match.stage)


@register.simple_tag(takes_context=True)
def has_role(context: dict[str, Any], league: League, role: str) -> bool:
    return access.has_role(context["request"].user, league, Role[role.upper()])


@register.simple_tag(takes_context=True)
def may_see(context: dict[str, Any], league: League) -> MaySee:
    return access.may_see(context["request"].user, league)


@register.simple_tag(takes_context=True)
def tab(context: dict[str, Any], label: str, view: str, *args: object) -> str:
    url = reverse(view, args=args)
    if url == context["request"].path:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag
def page_url(request: HttpRequest, name: str, number: int) -> str:
    query = request.GET.copy()
    query[name] = str(number)
    return f"?{query.urlencode()}"


def figure_text(key: str, value: Any) -> str:
    if style_of(key) == "percent":
        return f"{value:.0%}"
    text = number_format(round(value, 1)) if isinstance(value, float) else str(value)
    text = text.replace("-", "−")
    return f"+{text}" if value > 0 and style_of(key) == "signed" else text
