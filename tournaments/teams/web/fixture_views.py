"""The list of fixtures, and the pages that move and add them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.events import called_off, double_nights, venues
from tournaments.leagues.roster import taking_part
from tournaments.models import Match, Player, Role, Tournament
from tournaments.results.entering import reload_match
from tournaments.standings.stored_results import as_called
from tournaments.teams import extra_fixtures, fixture_list, links, rearranging
from tournaments.teams.web import calendar_views
from tournaments.teams.web.fixture_forms import BreakForm, FixtureForm, RearrangeForm
from tournaments.web import pages, shared_pages

_FIXTURES_PAGE = 500
_TEAMS_OFFERED = 200


@require_safe
def fixtures(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    team = calendar_views.chosen_team(tournament, request.GET.get("team", ""))
    return shared_pages.of_league(
        request, tournament.league, lambda: _fixtures_page(request, tournament, team)
    )


def _fixtures_page(
    request: HttpRequest, tournament: Tournament, team: Player | None
) -> HttpResponse:
    matches = fixture_list.fixtures(tournament, team)
    page = Paginator(matches, _FIXTURES_PAGE).get_page(request.GET.get("page"))
    twice = double_nights.find(links.season_of(tournament), tournament)
    has_dates = matches.exclude(date=None).exists()
    offered = taking_part(tournament).order_by("key")[:_TEAMS_OFFERED]
    context = {
        "team": team,
        "team_name": team and as_called([team], tournament)[0],
        "teams": as_called(offered, tournament),
        "page": page,
        "nights": fixture_list.nights(tournament, page, team),
        "clashes": matches.filter(flaw=venues.CLASH).exclude(status__in=Match.OVER).count(),
        "on_double_nights": {pk for pks in twice.values() for pk in pks},
        "has_dates": has_dates,
        "calendar": calendar_views.offer(request, tournament, team),
        "may_organise": access.has_role(request.user, tournament.league, Role.ORGANISER),
        "takes_break": has_dates and tournament.status == Tournament.Status.RUNNING,
        "takes_fixture": not extra_fixtures.why_not(tournament),
    }
    return pages.render_tournament(request, "teams/fixtures.html", tournament, context)


def rearrange(request: HttpRequest, pk: int) -> HttpResponse:
    match = reload_match(access.match(request.user, pk, Role.ORGANISER).pk)
    tournament = match.tournament
    now = {"date": match.date, "time": match.time, "venue": match.venue}
    form = RearrangeForm(request.POST or None, initial=now)
    if form.is_valid():
        with pages.refusals_on(form):
            day = None if "postpone" in request.POST else form.cleaned_data["date"]
            time, venue = form.cleaned_data["time"], form.cleaned_data["venue"]
            rearranging.rearrange(match, date=day, time=time, venue=venue)
            said = _("Postponed: %s.") if match.date and not day else _("Rearranged: %s.")
            messages.success(request, said % fixture_list.title(match))
            return redirect("fixtures", tournament.pk)
    known = tournament.entrants.filter(team__venue__gt="").values_list("team__venue", flat=True)
    context = {
        "match": match,
        "title": fixture_list.title(match),
        "form": form,
        "venues": sorted(set(known)),
    }
    return pages.render_tournament(request, "teams/rearrange.html", tournament, context)


def add_break(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    form = BreakForm(request.POST or None, tournament)
    if form.is_valid():
        with pages.refusals_on(form):
            data = form.cleaned_data
            moved = called_off.call_off(form.where(), data["first"], data["last"])
            messages.success(request, _("Fixtures that have moved: %d.") % moved)
            return redirect("fixtures", pk)
    return pages.render_tournament(request, "teams/add_break.html", tournament, {"form": form})


def add_fixture(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    form = FixtureForm(request.POST or None, tournament)
    if form.is_valid():
        with pages.refusals_on(form):
            match = extra_fixtures.add(tournament, **form.cleaned_data)
            messages.success(request, _("Added: %s.") % fixture_list.title(match))
            return redirect("fixtures", pk)
    return pages.render_tournament(request, "teams/add_fixture.html", tournament, {"form": form})
