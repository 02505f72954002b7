"""The dashboards. They show what workers have stored, and at most ask a worker for more."""

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.models import Forecast, League, Ranking
from tournaments.rankings.stored import all_time
from tournaments.rankings.web import (
    event_panels,
    game_panels,
    league_panels,
    panel_pages,
    races,
    team_panels,
)
from tournaments.rankings.web.forms import FilterForm
from tournaments.standings import categories
from tournaments.web import live, pages
from tournaments.web.panels import Panel

TITLES = {
    "ranking": _("Strength"),
    "improving": _("Improving"),
    "race": _("The race"),
    "head-to-head": _("Head to head"),
    "partnerships": _("Partnerships"),
    "more": _("More about the games and the ratings"),
}
REPLACED = {"over-time": "improving", "games": "more", "forecasts": "more"}
# As many as leave a chart legible on a phone.
_ROWS_A_PAGE = 25
_LINES_A_PAGE = 14
_PARTNERSHIPS_A_PAGE = 15
_ENTRANTS_A_PAGE = 20


@require_safe
def league(request: HttpRequest, slug: str, name: str = "ranking") -> HttpResponse:
    league = access.league_or_arena(request.user, slug)
    if name in REPLACED:
        return _to_replacement(request, league, name)
    if name not in TITLES:
        raise Http404
    live.follow(request, league)
    stored = all_time(league)
    form, ranking, context = panel_pages.filtered(request, league, stored)
    if name == "ranking":
        context |= pages.category_choice(request, league)
    panels: list[Panel] = []
    if ranking and name == "more":
        alike = [each for each in stored if each.is_for_bots == ranking.is_for_bots]
        others = [] if ranking.period else [each for each in alike if each != ranking]
        panels = [*game_panels.panels([ranking, *others]), game_panels.forecasts(ranking)]
    elif ranking and name == "partnerships":
        pairs = Paginator(ranking.report["partnerships"], _PARTNERSHIPS_A_PAGE)
        context["page"] = pairs.get_page(request.GET.get("page"))
        panels = [league_panels.partnerships(ranking, list(context["page"]))]
    elif ranking and name == "race" and access.hidden_clubs(request.user, league):
        panels = [Panel("race", str(TITLES[name]), league_panels.why_hidden())]
    elif form and ranking and context.get("category"):
        context["page"], panels = _of_category(request, form, ranking, context["category"])
    elif form and ranking:
        context["page"], panels = _by_player(request, form, ranking, name)
    is_for_bots = form.whole.is_for_bots if form else league.is_arena
    apart = {"more", "improving"} if is_for_bots else {"more"}
    titles = {key: title for key, title in TITLES.items() if key not in apart}
    context |= {"name": name, "title": TITLES[name], "titles": titles}
    context["of_teams"] = team_panels.latest_tournaments(league, request.GET.get("season", ""))
    return panel_pages.answer(request, "rankings/league.html", panels, context)


def _to_replacement(request: HttpRequest, league: League, name: str) -> HttpResponse:
    query = request.GET.copy()
    if query.get("csv") == "over-time":
        query["csv"] = "improving"
    return redirect(reverse("dashboard", args=[league.slug, REPLACED[name]], query=query))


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
    return panel_pages.answer(request, "rankings/chances.html", panels, context)


@require_safe
def team_charts(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    if not tournament.is_team_event:
        return redirect("dashboards", tournament.league.slug)
    live.follow(request, tournament.league)
    page, panels = team_panels.panels(tournament, request.GET.get("page"))
    context = {"league": tournament.league, "tournament": tournament, "page": page}
    return panel_pages.answer(request, "rankings/teams.html", panels, context)


def _by_player(
    request: HttpRequest, form: FilterForm, ranking: Ranking, name: str
) -> tuple[Page[int], list[Panel]]:
    """Build a dashboard that shows a page of players at a time."""
    if name == "race":
        totals = races.totals_of(ranking)
        page, found = _page_of_players(request, form, ranking, list(totals), _LINES_A_PAGE, True)
        return page, races.of_players(ranking, totals, list(page), found) if totals else []
    ratings = ranking.ratings.all()
    if name == "improving":
        ratings = ratings.exclude(change=None).order_by("-change", "player")
    is_grid = name == "head-to-head"
    size = league_panels.MOST_IN_A_GRID if is_grid else _ROWS_A_PAGE
    ids = list(ratings.values_list("player", flat=True))
    page, found = _page_of_players(request, form, ranking, ids, size, len(ids) > 2 * size)
    # Select by id, so that the database does not have to sort every player's profile.
    ratings = ratings.filter(player__in=list(page)).select_related("player")
    shown = list(ratings if is_grid else ratings.defer("profile"))
    if name == "improving":
        return page, [league_panels.improving(ranking, shown)]
    if not shown:
        return page, []
    if is_grid:
        return page, [league_panels.head_to_head(ranking, shown)]
    return page, [league_panels.standing(ranking, shown, found)]


def _of_category(
    request: HttpRequest, form: FilterForm, ranking: Ranking, category: str
) -> tuple[Page[int], list[Panel]]:
    ratings = categories.ratings(ranking, category, form.cleaned_data["season"])
    ids = [each.player_id for each in ratings]
    page, found = _page_of_players(
        request, form, ranking, ids, _ROWS_A_PAGE, len(ids) > 2 * _ROWS_A_PAGE
    )
    shown = [each for each in ratings if each.player_id in page.object_list]
    return page, [league_panels.standing(ranking, shown, found, ratings)] if shown else []


def _page_of_players(
    request: HttpRequest,
    form: FilterForm,
    ranking: Ranking,
    ids: list[int],
    size: int,
    offers_find: bool,
) -> tuple[Page[int], int | None]:
    """Return the page that is asked for, and the player to find if they are among `ids`."""
    wanted = request.GET.get("find")
    found = next((pk for pk in ids if str(pk) == wanted), None)
    if offers_find:
        listed, everyone = set(ids), panel_pages.menu_of(ranking.league.players.all(), ranking)
        names = [(pk, name) for pk, name in everyone if pk in listed]
        form.offer_players("find", gettext("Find a player"), names)
    number = request.GET.get("page") or (ids.index(found) // size + 1 if found else 1)
    return Paginator(ids, size).get_page(number), found
