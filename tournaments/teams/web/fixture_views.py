"""The fixture list, its calendar, and rearranging a fixture."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.events import venues
from tournaments.leagues.participants import taking_part
from tournaments.models import Player, Role, Tournament, User
from tournaments.results.entering import reload_match
from tournaments.teams import fixture_list, rearranging
from tournaments.teams.web.forms import RearrangeForm
from tournaments.web import addresses, pages, shared_pages

_FIXTURES_PAGE = 500
_TEAMS_OFFERED = 200


@require_safe
def fixtures(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    team = _team(tournament, request.GET.get("team", ""))
    return shared_pages.of_league(
        request, tournament.league, lambda: _page(request, tournament, team)
    )


def _page(request: HttpRequest, tournament: Tournament, team: Player | None) -> HttpResponse:
    matches = fixture_list.fixtures(tournament, team)
    query: dict[str, int | str] = {"team": team.pk} if team else {}
    if not tournament.league.is_public and isinstance(request.user, User):
        query["key"] = access.calendar_key(request.user, tournament.pk)
    path = f"{reverse('calendar', args=[tournament.pk])}?{urlencode(query)}".rstrip("?")
    address = addresses.public(request, path)
    context = {
        "team": team,
        "teams": taking_part(tournament).order_by("key")[:_TEAMS_OFFERED],
        "page": Paginator(matches, _FIXTURES_PAGE).get_page(request.GET.get("page")),
        "clashes": matches.filter(flaw=venues.CLASH).count(),
        "has_dates": matches.exclude(date=None).exists(),
        "calendar": {"path": path, "address": address, "rest": address.partition("://")[2]},
        "may_organise": access.has_role(request.user, tournament.league, Role.ORGANISER),
    }
    return pages.render_tournament(request, "teams/fixtures.html", tournament, context)


@require_safe
def calendar(request: HttpRequest, pk: int) -> HttpResponse:
    reader = access.calendar_reader(request.GET.get("key", ""), pk) or request.user
    return calendar_file(request, access.tournament(reader, pk), request.GET.get("team", ""))


def calendar_file(request: HttpRequest, tournament: Tournament, team: str) -> HttpResponse:
    text = fixture_list.as_calendar(
        tournament, _team(tournament, team), addresses.public(request, "")
    )
    headers = {"Content-Disposition": f'inline; filename="fixtures-{tournament.pk}.ics"'}
    return HttpResponse(text, content_type="text/calendar; charset=utf-8", headers=headers)


def _team(tournament: Tournament, asked: str) -> Player | None:
    if not asked:
        return None
    if not asked.isdecimal() or len(asked) > 18:
        raise Http404
    return get_object_or_404(taking_part(tournament), pk=int(asked))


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
            said = _("Rearranged: %s.") if day else _("Postponed: %s.")
            messages.success(request, said % fixture_list.title(match))
            return redirect("fixtures", tournament.pk)
    known = tournament.entrants.exclude(venue="").values_list("venue", flat=True)
    context = {
        "match": match,
        "title": fixture_list.title(match),
        "form": form,
        "venues": sorted(set(known)),
    }
    return pages.render_tournament(request, "teams/rearrange.html", tournament, context)
