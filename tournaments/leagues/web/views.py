"""A league's page and settings."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.leagues import manage
from tournaments.leagues.web.forms import LeagueForm, LeagueSettingsForm
from tournaments.models import League, Role, Season
from tournaments.rankings.web import views as ranking_views
from tournaments.standings import counting, tables
from tournaments.standings.seasons import has_separate_tables, is_circuit
from tournaments.teams import differences
from tournaments.teams.web.views import circuit, side_by_side
from tournaments.web import pages, shared_pages


@require_safe
def league(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug)
    return shared_pages.of_league(request, league, lambda: _page(request, league))


def _page(request: HttpRequest, league: League) -> HttpResponse:
    seasons = list(league.seasons.filter(tournaments__isnull=False).distinct())
    season = next((each for each in seasons if str(each.pk) == request.GET.get("season")), None)
    opens_on_season = bool(seasons) and has_separate_tables(seasons[0])
    if opens_on_season and "season" not in request.GET:
        season = seasons[0]
    context: dict[str, Any] = {
        "league": league,
        "seasons": seasons,
        "season": season,
        "opens_on_season": opens_on_season,
        "may_organise": access.has_role(request.user, league, Role.ORGANISER),
        "may_own": access.has_role(request.user, league, Role.OWNER),
    }
    if context["may_organise"]:
        context["team_differences"] = differences.of_league(league)
    if season and has_separate_tables(season):
        context |= side_by_side(season)
    else:
        tournaments = Paginator((season or league).tournaments.order_by("-pk"), 8)
        context["tournaments"] = tournaments.get_page(request.GET.get("page"))
        if season and is_circuit(season):
            context |= circuit(request, season)
        else:
            context |= _one_table(request, league, season)
    return render(request, "leagues/league.html", context)


def _one_table(request: HttpRequest, league: League, season: Season | None) -> dict[str, Any]:
    scope, by = counting.Scope(league, season), pages.by(request)
    rows, has_pairs, is_behind = tables.for_page(scope, by)
    return {
        "table": pages.table_page(request, rows),
        "scoring": scope.scoring,
        "by": by,
        "has_pairs": has_pairs,
        "penalties": scope.penalties.select_related("player", "tournament"),
        "is_behind": is_behind,
        "ratings": (ratings := ranking_views.leading(league, season)),
        "season_query": f"?season={season.pk}" if season else "",
        "chart": None if ratings else pages.ranking_chart(rows),
    }


def new_league(request: HttpRequest) -> HttpResponse:
    owner = access.founder(request.user)
    form = LeagueForm(request.POST or None)
    if form.is_valid():
        with pages.refusals_on(form):
            return redirect(manage.create_league(owner=owner, **form.cleaned_data))
    return render(request, "leagues/new.html", {"form": form})


def league_settings(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.OWNER)
    form = LeagueSettingsForm(request.POST or None, counting.scoring(league), vars(league))
    if form.is_valid():
        with pages.refusals_on(form):
            manage.update_league(league, **form.changes())
            return redirect(league)
    return render(request, "leagues/settings.html", {"league": league, "form": form})


def remove_league(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.OWNER)
    if request.method != "POST":
        consequence = _("Its players, tournaments and results go with it, for good.")
        if count := league.bots.count():
            text = ngettext(
                "So does the %d bot that was entered in its class contests, with its source.",
                "So do the %d bots that were entered in its class contests, with their source.",
                count,
            )
            consequence += f" {text % count}"
        return pages.confirm(
            request, _("Remove %s?") % league, consequence, league.get_absolute_url()
        )
    with pages.refusals_as_messages(request):
        manage.delete_league(league)
        messages.success(request, _("%s is removed.") % league)
    return redirect("home")
