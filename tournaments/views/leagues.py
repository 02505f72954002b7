from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from analytics.standings import Scoring
from tournaments import access
from tournaments.forms.leagues import LeagueForm
from tournaments.models import Role
from tournaments.queries import tables
from tournaments.services import leagues
from tournaments.views import pages


@require_safe
def league(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug)
    if pages.is_unchanged(request, league):
        return HttpResponse(status=204)
    rows = tables.league_table(league, pages.by(request))
    context = {
        "league": league,
        "tournaments": league.tournaments.order_by("-pk"),
        "table": pages.table_page(request, rows),
        "scoring": Scoring(),
        "has_pairs": tables.has_pairs(league),
        "chart": pages.ranking_chart(rows),
        "may_organise": access.has_role(request.user, league, Role.ORGANISER),
        "may_own": access.has_role(request.user, league, Role.OWNER),
    }
    return render(request, "leagues/league.html", context)


def new_league(request: HttpRequest) -> HttpResponse:
    owner = access.founder(request.user)
    form = LeagueForm(request.POST or None)
    if form.is_valid():
        with pages.refusals_on(form):
            return redirect(leagues.create_league(owner=owner, **form.cleaned_data))
    return render(request, "leagues/new.html", {"form": form})


def league_settings(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.OWNER)
    form = LeagueForm(request.POST or None, initial=vars(league))
    if form.is_valid():
        with pages.refusals_on(form):
            leagues.update_league(league, **form.cleaned_data)
            return redirect(league)
    return render(request, "leagues/settings.html", {"league": league, "form": form})


def remove_league(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.OWNER)
    if request.method != "POST":
        consequence = _("Its players, tournaments and results go with it, for good.")
        return pages.confirm(
            request, _("Remove %s?") % league, consequence, league.get_absolute_url()
        )
    with pages.refusals_as_messages(request):
        leagues.delete_league(league)
        messages.success(request, _("%s is removed.") % league)
    return redirect("home")
