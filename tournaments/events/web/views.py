from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from analytics.standings import Row
from tournaments import access, labels, limits
from tournaments.cache import cached
from tournaments.events import planning, roll_backs, rounds, venues
from tournaments.events.web.forms import TournamentForm
from tournaments.models import Match, Role, Tournament
from tournaments.standings import clubs, counting, drawings, play_offs, progress, tables
from tournaments.web import pages, shared_pages

MATCHES_PAGE = 40


@require_safe
def tournament(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    return shared_pages.of_league(request, tournament.league, lambda: _page(request, tournament))


def _page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    league, pk = tournament.league, tournament.pk
    scope = counting.Scope(league, tournament=tournament)
    by = pages.by(request) if request.GET.get("by", "club") != "club" else tournament.ranks_by
    rows, has_pairs, is_behind = tables.for_page(scope, by)
    so_far = cached(league, f"progress:{pk}", lambda: progress.progress_of(tournament))
    context = {
        "league": league,
        "tournament": tournament,
        "table": pages.table_page(request, rows),
        # The larger the hall, the more phones have this page open.
        "seconds_between_updates": min(max(len(rows) // 80, 2), 15),
        "scoring": counting.scoring(tournament),
        "by": by,
        "has_pairs": has_pairs,
        "progress": so_far,
        "champions": progress.champions(tournament),
        "cannot_start": tournament.is_past_deadline and progress.why_it_cannot_start(tournament),
        "is_behind": is_behind,
        "chart": pages.ranking_chart(rows),
        "brackets": drawings.brackets(tournament),
        "penalties": tournament.penalties.select_related("player"),
        "withdrawn": tournament.entrants.filter(has_withdrawn=True).select_related(
            "player", "partner"
        ),
        "may_score": access.has_role(request.user, league, Role.SCORER),
        "may_organise": access.has_role(request.user, league, Role.ORGANISER),
        "may_pair": not tournament.is_ladder and not rounds.being_played(tournament).exists(),
        **_matches(request, tournament),
    }
    if tournament.is_for_bots and context["may_score"]:
        context["set_aside"] = rounds.being_played(tournament).exclude(error="")[:10]
    if groups := tables.groups(tournament):
        context["groups"] = [_group(replace(scope, stage=stage)) for stage in groups]
    elif tournament.format_spec.everyone_meets:
        sides = tables.for_page(scope, "side").rows
        context["cross_table"] = drawings.cross_table(tournament, sides)
    context["is_out_of_line"] = cached(
        league, f"out-of-line:{pk}", lambda: bool(play_offs.new_seats(tournament))
    )
    context["has_clubs"] = bool(clubs.of_players(tournament))
    if context["has_clubs"] and request.GET.get("by") == "club":
        context |= _by_club(request, tournament)
    return render(request, "events/tournament.html", context)


def _by_club(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    table = pages.table_page(request, clubs.table(tournament))
    return {"by": "club", "table": table, "scoring": clubs.scoring(tournament), "groups": []}


def _group(scope: counting.Scope) -> tuple[str, str, Page[Row]]:
    rows = tables.for_page(scope, "side").rows
    return scope.stage, labels.stage(scope.stage), Paginator(rows, limits.ENTRANTS).page(1)


def _matches(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Return the page of matches that is asked for, or else the one that play has reached."""
    # Each of these questions is answered by an index alone, however many matches there are.
    matches = Match.objects.filter(tournament=tournament)
    is_under_way = matches.filter(status__in=set(Match.Status).difference(Match.OVER)).exists()
    if tournament.ends_in_bracket:
        matches = matches.exclude(key__gt="", status="bye")
    context: dict[str, Any] = {}
    if tournament.format_spec.by_round:
        numbers = range(1, (matches.aggregate(last=Max("round"))["last"] or 0) + 1)
        asked = next((n for n in numbers if str(n) == request.GET.get("round")), None)
        context |= {"rounds": numbers, "round": asked or progress.round_in_play(tournament)}
        matches = matches.filter(round=context["round"])
    number: str | int | None = request.GET.get("page")
    if (
        is_under_way
        and not number
        and (first := matches.exclude(status__in=Match.OVER).in_order().first())
    ):
        before = Q(round__lt=first.round) | Q(round=first.round, table__lt=first.table)
        number = matches.filter(before).count() // MATCHES_PAGE + 1
    ordered = matches.in_order().reverse() if tournament.is_ladder else matches.in_order()
    page = Paginator(ordered.detailed(), MATCHES_PAGE)
    return context | {"matches": page.get_page(number or 1)}


def new_tournament(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    form = TournamentForm(request.POST or None, league)
    if form.is_valid():
        with pages.refusals_on(form):
            return redirect(planning.create_tournament(league, form.plan()))
    return render(request, "events/new.html", {"league": league, "form": form})


@require_POST
def next_round(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        rounds.next_round(tournament)
        if tournament.starts and tournament.matches.filter(flaw=venues.CLASH).exists():
            text = _("Some fixtures want one venue on one date. See them under Fixtures.")
            messages.warning(request, text)
    return redirect("desk", pk) if "desk" in request.POST else redirect(tournament)


@require_POST
def reseat_knockout(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        roll_backs.reseat(tournament)
    return redirect(tournament)


def remove_tournament(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    if request.method != "POST":
        consequence = _("Its matches and results go with it, for good.")
        return pages.confirm(
            request, _("Remove %s?") % tournament, consequence, tournament.get_absolute_url()
        )
    with pages.refusals_as_messages(request):
        planning.delete_tournament(tournament)
        messages.success(request, _("%s is removed.") % tournament)
    return redirect(tournament.league)
