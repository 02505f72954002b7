"""What the pages of panels share: their filter, their menus of players, and their CSV files."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from analytics.names import plain
from tournaments import access
from tournaments.models import League, Player, Ranking
from tournaments.rankings.stored import for_period
from tournaments.rankings.web import season_tags
from tournaments.rankings.web.forms import FilterForm
from tournaments.web import pages
from tournaments.web.panels import Panel


def csv_of(request: HttpRequest, panels: Sequence[Panel | None]) -> HttpResponse:
    for panel in panels:
        if panel and (panel.figure or panel.export) and panel.key == request.GET["csv"]:
            return as_csv(panel)
    raise Http404


def as_csv(panel: Panel) -> HttpResponse:
    body = panel.csv().encode("utf-8-sig")  # Excel needs the byte order mark.
    return pages.attachment(f"{panel.key}.csv", body, "text/csv; charset=utf-8")


def answer(
    request: HttpRequest, template: str, panels: list[Panel], context: dict[str, Any]
) -> HttpResponse:
    if "csv" in request.GET:
        return csv_of(request, panels)
    return render(request, template, context | {"panels": panels})


def filtered(
    request: HttpRequest, league: League, stored: list[Ranking]
) -> tuple[FilterForm | None, Ranking | None, dict[str, Any]]:
    """Return the filter form, the ranking that it asks for (if fitted), and the page's context."""
    context: dict[str, Any] = {"league": league, "is_updating": league.awaits_refit}
    if not stored:
        return None, None, context
    takes_dates = not access.hidden_clubs(request.user, league)
    context["form"] = form = FilterForm(league, stored, request.GET, takes_dates=takes_dates)
    if not form.is_valid():
        return form, None, context
    period = [form.cleaned_data[name] for name in ("season", "since", "until")]
    context["query"] = urlencode({name: form.data[name] for name in form.changed_data})
    ranking = form.whole
    if any(period):
        ranking = for_period(ranking, *period)
        context["is_updating"] = ranking.revision < league.revision
    context["ranking"] = ranking
    return form, ranking if ranking.matches else None, context


def menu_of(players: QuerySet[Player], ranking: Ranking) -> list[tuple[int, str]]:
    """List ids and names in alphabetical order, without making a model of each of thousands."""
    rows, then = players.values_list("pk", "name", "tag"), season_tags.of(ranking)
    found = [(pk, Player.label(name, then.get(pk, tag))) for pk, name, tag in rows]
    return sorted(found, key=lambda each: plain(each[1]))
