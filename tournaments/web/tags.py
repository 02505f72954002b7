"""Template tags and filters that the pages of all features use."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django import template
from django.core.paginator import Page
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from analytics.order_notes import order_note
from analytics.results import Outcome
from analytics.scoring import Scoring
from analytics.standings import Row
from tournaments import access, labels
from tournaments.leagues.past_names import PastNames
from tournaments.leagues.privacy import MaySee
from tournaments.models import League, Match, Role, Sanction, Tournament
from tournaments.rankings.lines import sides_of
from tournaments.standings import depths, sanctions, tables
from tournaments.standings.counting import GROUPS, Scope
from tournaments.standings.trends import Trends
from tournaments.web import card_marks, standings_table
from tournaments.web.panels import Panel

register = template.Library()


register.filter("lines", sides_of)
register.filter("described", card_marks.described)


@register.inclusion_tag("web/parts/standings.html", takes_context=True)
def standings(
    context: template.Context,
    page: Page[Row],
    scoring: Scoring,
    of: Tournament | None = None,
    stage: str = "",
    key: str = "table",
) -> dict[str, Any]:
    """Show a page of a table, with the trends, penalties and withdrawals of those who are on it.

    The table is `of` a tournament or of its `stage`, and by default of the page's own tournament,
    season or league. A team leads to its page in that tournament. `key` names it for sharing.
    """
    by: Any = "side" if stage else of.ranks_by if of else context["by"]
    title = labels.stage(stage) if stage else str(of or _("Table"))
    league, of = context["league"], of or context.get("tournament")
    season = None if of else context.get("season")
    trends = Trends() if by in GROUPS else tables.trends_of(Scope(league, season, of, stage), by)
    shown = {int(player) for row in page for player in row.players}
    team_pages = dict[tuple[str, ...], str]()
    if of and of.is_team_event:
        for pk in of.entrants.filter(player__in=shown).values_list("player", flat=True):
            team_pages[(str(pk),)] = reverse("team", args=[of.pk, pk])
    names, columns = labels.keys(), standings_table.columns(page, scoring)
    of_rows = [trends.of(row) for row in page]
    if context.get("category"):  # The places gained are those of the whole table.
        of_rows = [trend._replace(places_gained=0) for trend in of_rows]
    given = _sanctions_of(of, stage, shown) if of else []
    cards = sanctions.cards(of) if of and given else {}
    language = get_language()
    return {
        "request": context["request"],
        "page": page,
        "key": key,
        "title": title,
        "league": league,
        "season": context.get("season"),
        "tournament": context.get("tournament"),
        "penalties": [each for each in context.get("penalties") or () if each.player_id in shown],
        "sanctions": given,
        "withdrawn": [each for each in context.get("withdrawn") or () if each.player_id in shown],
        "order_note": order_note(page, scoring.order),
        "columns": columns,
        "has_form": any(trend.form for trend in of_rows),
        "has_moves": any(trend.places_gained for trend in of_rows),
        "last_day": trends.last_day,
        "rows": [
            (
                row,
                row.players and (team_pages.get(row.players) or page_of(row)),
                row.split_by and names[row.split_by][1],
                (context.get("marks") or {}).get(row.players),
                standings_table.move(trend.places_gained),
                _form_guide(trend.form, language) if trend.form else "",
                standings_table.cells(row, columns),
                card_marks.in_words(card_marks.worst(cards, row.players)),
            )
            for row, trend in zip(page, of_rows, strict=True)
        ],
    }


def _sanctions_of(tournament: Tournament, stage: str, players: set[int]) -> list[Sanction]:
    if not players or tournament.is_for_bots or tournament.is_team_event:
        return []
    given = sanctions.of_tournament(tournament).exclude(match__status=Match.Status.VOID)
    given = given.filter(match__stage=stage) if stage else given
    found = [each for each in given if each.player_id in players]
    PastNames(tournament.league_id).put_on((each.player for each in found), tournament)
    return found


@cache
def _form_guide(form: tuple[Outcome, ...], _language: str) -> str:
    """Render it once for each language. There are only a few hundred possible guides."""
    return render_to_string("web/parts/form_guide.html", {"outcomes": form})


@register.simple_tag(takes_context=True)
def table_heading(context: template.Context, scoring: Scoring) -> str:
    """Say what orders the page's own table."""
    tournament = context.get("tournament")
    if tournament and context["by"] not in GROUPS and depths.order_the_table(tournament):
        return _("Table, by the round reached")
    if (key := scoring.order[0]) == "points":
        return _("Table, by points")
    return _("Table, by “%s”") % labels.keys()[key][1]


@register.filter
def page_of(row: Row) -> str:
    """Return the address of a player's page. For a pair, it shows the two side by side."""
    first, *others = row.players
    return reverse("player", args=[first]) + (f"?with={others[0]}" if others else "")


@register.filter
def figures(row: Row, order: Sequence[str]) -> str:
    """Give the row's figures for the first three keys of the order that have one."""
    names, own = labels.keys(), row.as_dict()
    keys = [key for key in order if key in own and key in names][:3]
    return " · ".join(f"{names[k][1]} {standings_table.figure_text(k, own[k])}" for k in keys)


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
