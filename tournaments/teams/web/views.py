"""A team league's pages: divisions, cups and seasons, fixtures, teams and averages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from analytics.standings import shown_name
from tournaments import access, limits
from tournaments.federations.web.results import Results
from tournaments.leagues import past_names
from tournaments.models import Entrant, Role, Season, Tournament
from tournaments.rankings import leaders
from tournaments.standings import (
    averages,
    circuit_tables,
    circuits,
    counting,
    progress,
    stored_results,
)
from tournaments.standings.seasons import divisions, with_tables
from tournaments.teams import (
    links,
    promotion,
    seasons,
    setting_up,
    starting,
    team_season,
)
from tournaments.teams.new_divisions import create_divisions
from tournaments.teams.web import calendar_views
from tournaments.teams.web.forms import (
    CupForm,
    DivisionsForm,
    NextSeasonForm,
)
from tournaments.web import pages, shared_pages

_WEIGHTED_ROWS_A_PAGE = 50  # Each holds a list of its results.


def new_divisions(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    form = DivisionsForm(request.POST or None, league)
    if form.is_valid() and form.is_agreed:
        with pages.refusals_on(form):
            return redirect(create_divisions(league, form.plan(), form.divisions))
    return render(request, "teams/new_divisions.html", {"league": league, "form": form})


def new_cup(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    season = get_object_or_404(league.seasons, pk=pk)
    form = CupForm(request.POST or None, season)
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
    cups = season.league.tournaments.filter(season=season)
    cups = cups.exclude(pk__in=[each.tournament.pk for each in shown])
    return {
        "is_divided": True,
        "divisions": [
            {
                "tournament": each.tournament,
                "table": Paginator(each.rows, limits.ENTRANTS).page(1),
                "scoring": counting.scoring(each.tournament),
                "marks": promotion.marks(each, swap),
                "penalties": past_names.penalties_of(each.tournament),
            }
            for each in shown
        ],
        "cups": [(cup, progress.champions(cup)) for cup in cups.order_by("pk")],
        "has_tiers": bool(tiers),
        "may_start": any(each.status == Tournament.Status.OPEN for each in tiers),
    }


def circuit(request: HttpRequest, owner: circuits.Owner) -> dict[str, Any]:
    """Return what the league's page shows of a circuit.

    A plain one has a column for each tournament. In a weighted one, each row opens.
    """
    (league, season), by = circuits.league_and_season(owner), pages.by(request)
    rows, has_pairs, is_behind = circuit_tables.for_page(owner, by, pages.category(request))
    is_weighted = circuits.is_weighted(league)
    size = _WEIGHTED_ROWS_A_PAGE if is_weighted else pages.TABLE_PAGE
    page = Paginator(rows, size).get_page(request.GET.get("rows"))
    names = stored_results.names(league, season) | stored_results.labels(league, season)
    counted = [] if is_weighted else list(circuits.tournaments(owner))
    results = Results(request.user, league, page) if is_weighted else None
    return {
        "is_circuit": True,
        "is_weighted": is_weighted,
        "is_behind": is_behind,
        "counted": counted,
        "circuit_page": page,
        "lines": [
            (
                each,
                shown_name(each.players, names),
                [each.finishes.get(one.pk) for one in counted],
                results and results.as_html(each),
            )
            for each in page
        ],
        "by": by,
        "has_pairs": has_pairs,
        "leaders": leaders.of_circuit(rows, owner),
    }


@require_POST
def start_season(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    season = _season(request, slug, pk)
    with pages.refusals_as_messages(request):
        starting.start(season)
    return redirect(season)


def next_season(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    last = _season(request, slug, pk)
    if not (old := promotion.read(divisions(last))):
        raise Http404
    form = NextSeasonForm(request.POST or None, last, old)
    if form.is_valid():
        with pages.refusals_on(form):
            form.confirm_breaks()
            return redirect(seasons.make_next(last, **form.cleaned_data))
    context = {"league": last.league, "season": last, "form": form}
    return render(request, "teams/seasons/next.html", context)


def _averages(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by_share, typed = request.GET.get("order") == "share", request.GET.get("least", "")
    order = averages.BY_SHARE if by_share else averages.BY_POINTS
    least = int(typed) if typed.isdecimal() and len(typed) < 5 else 1
    labels = stored_results.labels(tournament.league, tournament)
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
    squad = averages.of_team(team)
    context = {
        "team": team,
        "fixtures": fixtures,
        "next": next((each for each in fixtures if each.is_to_come), None),
        "last": team_season.last_result(fixtures),
        "calendar": calendar_views.offer(request, tournament, team.player),
        "place": place,
        "table": place and pages.table_page(request, place.nearby),
        "scoring": place and counting.scoring(place.tournament),
        "squad": squad,
        "squad_has_transfers": any(row.played and not row.rank for _player, row in squad),
    }
    return pages.render_tournament(request, "teams/captains/team.html", tournament, context)


def _season(request: HttpRequest, slug: str, pk: int) -> Season:
    return get_object_or_404(access.league(request.user, slug, Role.ORGANISER).seasons, pk=pk)
