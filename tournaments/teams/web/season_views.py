"""A season of divisions or a circuit, on its league's page, and the step to the next season."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from analytics.standings import shown_name
from tournaments import access, limits
from tournaments.models import Role, Season, Tournament
from tournaments.standings import circuits, counting, progress, stored_results
from tournaments.standings.seasons import divisions, with_tables
from tournaments.teams import promotion, seasons
from tournaments.teams.web.forms import NextSeasonForm
from tournaments.web import pages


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
    names = stored_results.names(season.league) | stored_results.labels(season.league)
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


def _season(request: HttpRequest, slug: str, pk: int) -> Season:
    return get_object_or_404(access.league(request.user, slug, Role.ORGANISER).seasons, pk=pk)
