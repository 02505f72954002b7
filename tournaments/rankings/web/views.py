"""The dashboards. They show what workers have stored, and at most ask a worker for more."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from analytics.names import plain
from tournaments import access
from tournaments.models import Forecast, League, Player, Ranking, Rating
from tournaments.rankings.stored import all_time, for_period
from tournaments.rankings.web import (
    event_panels,
    game_panels,
    league_panels,
    team_panels,
)
from tournaments.rankings.web.forms import FilterForm
from tournaments.web import live, pages
from tournaments.web.panels import Panel

TITLES = {
    "ranking": _("Ranking"),
    "over-time": _("Over time"),
    "race": _("The race"),
    "head-to-head": _("Head to head"),
    "partnerships": _("Partnerships"),
    "games": _("Games"),
    "forecasts": _("Forecasts"),
}
_PARTNERSHIPS_A_PAGE = 15
_ENTRANTS_A_PAGE = 20


class _ByPlayer(NamedTuple):
    """Describes a dashboard that shows `size` players on a page, so that its chart is legible."""

    panel: Callable[[Ranking, Sequence[Rating]], Panel]
    size: int
    order: str = "-rating"


_BY_PLAYER = {
    "ranking": _ByPlayer(league_panels.standing, 25),
    "over-time": _ByPlayer(league_panels.over_time, 7),
    "race": _ByPlayer(league_panels.race, 7, "-points"),
    "head-to-head": _ByPlayer(league_panels.head_to_head, 12),
}


@require_safe
def league(request: HttpRequest, slug: str, name: str = "ranking") -> HttpResponse:
    league = access.league_or_arena(request.user, slug)
    if name not in TITLES:
        raise Http404
    live.follow(request, league)
    stored = all_time(league)
    form, ranking, context = _filtered(request, league, stored)
    panels: list[Panel] = []
    if form and ranking and name in _BY_PLAYER:
        board = _BY_PLAYER[name]
        context["page"], shown = _page_of_players(request, form, ranking, board)
        panels = [board.panel(ranking, shown)] if shown else []
    elif ranking and name == "partnerships":
        pairs = Paginator(ranking.report["partnerships"], _PARTNERSHIPS_A_PAGE)
        context["page"] = pairs.get_page(request.GET.get("page"))
        panels = [league_panels.partnerships(ranking, list(context["page"]))]
    elif ranking and name == "games":
        alike = [each for each in stored if each.is_for_bots == ranking.is_for_bots]
        others = [] if ranking.period else [each for each in alike if each != ranking]
        panels = game_panels.panels([ranking, *others])
    elif ranking:
        panels = [game_panels.forecasts(ranking)]
    context |= {"name": name, "title": TITLES[name], "titles": TITLES}
    context["of_teams"] = team_panels.latest_tournaments(league, request.GET.get("season", ""))
    return _answer(request, "rankings/league.html", panels, context)


@require_safe
def chances(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    league = tournament.league
    live.follow(request, league)
    context = {"league": league, "tournament": tournament, "is_updating": league.awaits_refit}
    forecast, panels = Forecast.objects.filter(tournament=tournament).first(), []
    if forecast and tournament.status != tournament.Status.FINISHED:
        page = Paginator(forecast.chances, _ENTRANTS_A_PAGE).get_page(request.GET.get("page"))
        context["page"], panels = page, event_panels.chances(tournament, forecast, list(page))
    return _answer(request, "rankings/chances.html", panels, context)


@require_safe
def team_charts(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    if not tournament.is_team_event:
        return redirect("dashboards", tournament.league.slug)
    live.follow(request, tournament.league)
    page, panels = team_panels.panels(tournament, request.GET.get("page"))
    context = {"league": tournament.league, "tournament": tournament, "page": page}
    return _answer(request, "rankings/teams.html", panels, context)


def csv_of(request: HttpRequest, panels: Sequence[Panel | None]) -> HttpResponse:
    for panel in panels:
        if panel and panel.figure and panel.key == request.GET["csv"]:
            body = panel.csv().encode("utf-8-sig")  # Excel needs the byte order mark.
            return pages.attachment(f"{panel.key}.csv", body, "text/csv; charset=utf-8")
    raise Http404


def _answer(
    request: HttpRequest, template: str, panels: list[Panel], context: dict[str, Any]
) -> HttpResponse:
    if "csv" in request.GET:
        return csv_of(request, panels)
    return render(request, template, context | {"panels": panels})


def _filtered(
    request: HttpRequest, league: League, stored: list[Ranking]
) -> tuple[FilterForm | None, Ranking | None, dict[str, Any]]:
    """Return the filter form, the ranking that it asks for (if fitted), and the page's context."""
    context: dict[str, Any] = {"league": league, "is_updating": league.awaits_refit}
    if not stored:
        return None, None, context
    context["form"] = form = FilterForm(league, stored, request.GET)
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


def _page_of_players(
    request: HttpRequest, form: FilterForm, ranking: Ranking, board: _ByPlayer
) -> tuple[Page[str], list[Rating]]:
    ratings = ranking.ratings.order_by(board.order, "player")
    ids = [str(pk) for pk in ratings.values_list("player", flat=True)]
    number: str | int | None = request.GET.get("page")
    if len(ids) > 2 * board.size:
        form.offer_players("find", gettext("Find a player"), _names(ratings))
        if not number and (wanted := request.GET.get("find")) in ids:
            number = ids.index(wanted) // board.size + 1
    page = Paginator(ids, board.size).get_page(number)
    # Select by id, so that the database does not have to sort every player's profile.
    shown = ratings.filter(player__in=list(page)).select_related("player")
    return page, list(shown)


def _names(ratings: QuerySet[Rating]) -> list[tuple[int, str]]:
    found = Player.objects.filter(pk__in=ratings.values("player"))
    return sorted(((player.pk, str(player)) for player in found), key=lambda each: plain(each[1]))
