"""A team league's pages: divisions, cups and seasons, fixtures, teams and averages."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from analytics.standings import shown_name
from tournaments import access, limits
from tournaments.events import venues
from tournaments.leagues.roster import taking_part
from tournaments.models import Entrant, Player, Role, Season, Tournament, User
from tournaments.results.entering import reload_match
from tournaments.standings import averages, circuits, counting, progress, stored_results
from tournaments.standings.seasons import divisions, with_tables
from tournaments.teams import (
    fixture_list,
    links,
    promotion,
    rearranging,
    seasons,
    setting_up,
    team_season,
)
from tournaments.teams.web.forms import (
    CupForm,
    DivisionsForm,
    NextSeasonForm,
    RearrangeForm,
)
from tournaments.web import addresses, pages, shared_pages

_FIXTURES_PAGE = 500
_TEAMS_OFFERED = 200


def new_divisions(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    form = DivisionsForm(request.POST or None, league)
    if form.is_valid():
        with pages.refusals_on(form):
            teams = form.cleaned_data["teams"]
            return redirect(setting_up.create_divisions(league, form.plan(), teams))
    return render(request, "teams/new_divisions.html", {"league": league, "form": form})


def new_cup(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    season, form = get_object_or_404(league.seasons, pk=pk), CupForm(request.POST or None)
    if form.is_valid():
        with pages.refusals_on(form):
            return redirect(setting_up.create_cup(season, form.plan()))
    return render(request, "teams/new_cup.html", {"league": league, "season": season, "form": form})


@require_safe
def averages_page(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    if not tournament.is_team_event:
        return redirect(tournament)
    return shared_pages.of_league(
        request, tournament.league, lambda: _averages(request, tournament)
    )


@require_safe
def team(request: HttpRequest, pk: int, team: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    found = get_object_or_404(links.teams_of(tournament), player=team)
    return shared_pages.of_league(request, tournament.league, lambda: _team_page(request, found))


def side_by_side(season: Season) -> dict[str, Any]:
    """Return what the league's page shows of a season whose tables are separate."""
    shown = promotion.read(with_tables(season))
    swap = min([season.swap, *(each.most_swapped for each in shown)])
    swap = 0 if promotion.why_not(shown, swap) else swap
    tiers = [each.tournament for each in shown if each.tournament.division]
    cups = season.tournaments.exclude(pk__in=[each.tournament.pk for each in shown])
    return {
        "is_divided": True,
        "divisions": [
            {
                "tournament": each.tournament,
                "table": Paginator(each.rows, limits.ENTRANTS).page(1),
                "scoring": counting.scoring(each.tournament),
                "marks": promotion.marks(each, swap),
                "penalties": each.tournament.penalties.select_related("player"),
            }
            for each in shown
        ],
        "cups": [(cup, progress.champions(cup)) for cup in cups.order_by("pk")],
        "has_tiers": bool(tiers),
        "may_start": any(each.status == Tournament.Status.OPEN for each in tiers),
    }


def circuit(request: HttpRequest, season: Season) -> dict[str, Any]:
    """Return what the league's page shows of a circuit."""
    counted, by = circuits.tournaments(season), pages.by(request)
    page = Paginator(circuits.table(season, by), pages.TABLE_PAGE).get_page(request.GET.get("rows"))
    names = stored_results.names(season.league, season) | stored_results.labels(
        season.league, season
    )
    return {
        "is_circuit": True,
        "counted": counted,
        "circuit_page": page,
        "lines": [
            (each, shown_name(each.players, names), [each.finishes.get(one.pk) for one in counted])
            for each in page
        ],
        "by": by,
        "has_pairs": any(len(each.players) > 1 for each in circuits.table(season, "side")),
    }


@require_POST
def start_season(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    season = _season(request, slug, pk)
    for refusal in seasons.start(season):
        messages.error(request, refusal)
    return redirect(season)


def next_season(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    last = _season(request, slug, pk)
    if not (old := promotion.read(divisions(last))):
        raise Http404
    form = NextSeasonForm(request.POST or None, last, old)
    if form.is_valid():
        with pages.refusals_on(form):
            return redirect(seasons.make_next(last, **form.cleaned_data))
    context = {"league": last.league, "season": last, "form": form}
    return render(request, "teams/seasons/next.html", context)


@require_safe
def fixtures(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    team = _team(tournament, request.GET.get("team", ""))
    return shared_pages.of_league(
        request, tournament.league, lambda: _fixtures_page(request, tournament, team)
    )


def _fixtures_page(
    request: HttpRequest, tournament: Tournament, team: Player | None
) -> HttpResponse:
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
    known = tournament.entrants.filter(team__venue__gt="").values_list("team__venue", flat=True)
    context = {
        "match": match,
        "title": fixture_list.title(match),
        "form": form,
        "venues": sorted(set(known)),
    }
    return pages.render_tournament(request, "teams/rearrange.html", tournament, context)


def _averages(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by_share, typed = request.GET.get("order") == "share", request.GET.get("least", "")
    order = averages.BY_SHARE if by_share else averages.BY_POINTS
    least = int(typed) if typed.isdecimal() and len(typed) < 5 else 1
    labels = stored_results.labels(tournament.league)
    page = Paginator(averages.table(tournament, order, least), pages.TABLE_PAGE)
    shown = page.get_page(request.GET.get("rows"))
    context = {
        "page": shown,
        "rows": [(row, labels.get(row.players[0], row.name), team) for row, team in shown],
        "by_share": by_share,
        "least": least,
    }
    return pages.render_tournament(request, "teams/averages.html", tournament, context)


def _team_page(request: HttpRequest, team: Entrant) -> HttpResponse:
    tournament, fixtures = team.tournament, team_season.fixtures(team)
    place = team_season.place(team)
    context = {
        "team": team,
        "fixtures": fixtures,
        "next": next((each for each in fixtures if each.is_to_come), None),
        "last": max(
            (each for each in reversed(fixtures) if each.outcome),
            key=lambda each: each.played_on,
            default=None,
        ),
        "place": place,
        "table": place and pages.table_page(request, place.nearby),
        "scoring": place and counting.scoring(place.tournament),
        "squad": averages.of_team(team),
    }
    return pages.render_tournament(request, "teams/captains/team.html", tournament, context)


def _season(request: HttpRequest, slug: str, pk: int) -> Season:
    return get_object_or_404(access.league(request.user, slug, Role.ORGANISER).seasons, pk=pk)
