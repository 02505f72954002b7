"""A tournament's page: its table, its bracket and its matches."""

from dataclasses import replace
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Max, Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from analytics.standings import Row
from tournaments import access, labels, limits
from tournaments.cache import cached
from tournaments.events import (
    rotating_teams,
    rounds,
    substitutions,
)
from tournaments.leagues import past_names
from tournaments.models import Match, Role, Tournament
from tournaments.standings import (
    categories,
    clubs,
    counting,
    drawings,
    play_offs,
    progress,
    tables,
)
from tournaments.web import pages, shared_pages
from tournaments.web.for_files import FileRequest

MATCHES_PAGE = 40
_MATCHES_IN_A_FILE = 200  # Each file repeats the table, so there are fewer of them.


@require_safe
def tournament(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    return shared_pages.of_league(request, tournament.league, lambda: _page(request, tournament))


def _page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    league, pk = tournament.league, tournament.pk
    scope = counting.Scope(league, tournament=tournament)
    group = pages.group(request)
    by = pages.by(request) if "by" in request.GET and not group else tournament.ranks_by
    rows, has_pairs, is_behind = tables.for_page(scope, by)
    category = pages.category(request)
    so_far = cached(league, f"progress:{pk}", lambda: progress.progress_of(tournament))
    context = {
        "table": pages.table_page(request, categories.narrowed(rows, scope, category)),
        **pages.category_choice(request, tournament),
        "scoring": counting.scoring(tournament),
        "by": by,
        "has_pairs": has_pairs,
        "progress": so_far,
        "champions": progress.champions(tournament, category),
        "cannot_start": tournament.is_past_deadline and progress.why_it_cannot_start(tournament),
        "is_behind": is_behind,
        "brackets": drawings.brackets(tournament),
        "penalties": past_names.penalties_of(tournament),
        "may_score": access.has_role(request.user, league, Role.SCORER),
        "may_organise": access.has_role(request.user, league, Role.ORGANISER),
        "may_pair": not tournament.is_ladder and not rounds.being_played(tournament).exists(),
        **_matches(request, tournament),
    }
    if tournament.is_for_bots and context["may_score"]:
        context["set_aside"] = rounds.being_played(tournament).exclude(error="")[:10]
    if groups := tables.groups(tournament):
        context["groups"] = [_group(replace(scope, stage=stage), category) for stage in groups]
    elif tournament.format_spec.everyone_meets:
        sides = tables.for_page(scope, "side").rows
        context["cross_table"] = table = drawings.cross_table(tournament, sides)
        context["has_starred_cells"] = any(c.has_sanction for _row, cells in table for c in cells)
    context["is_out_of_line"] = cached(
        league, f"out-of-line:{pk}", lambda: bool(play_offs.new_seats(tournament))
    )
    context["has_clubs"] = bool(clubs.of_players(tournament))
    context |= line_ups(tournament)
    # A starter who was replaced has not withdrawn.
    gone = tournament.entrants.filter(has_withdrawn=True).exclude(player__in=context["replaced"])
    context["withdrawn"] = past_names.in_entrants(gone, tournament)
    if group and context["has_clubs" if group == "club" else "team_sheets"]:
        context |= _by_group(request, tournament, group)
    return pages.render_tournament(request, "events/tournament.html", tournament, context)


def line_ups(tournament: Tournament) -> dict[str, Any]:
    made = list(substitutions.of_tournament(tournament))
    replaced: set[int] = set()
    for each in made:
        replaced = (replaced - {each.player_in_id}) | {each.player_out_id}
    sheets = rotating_teams.sheets(tournament)
    players = [player for each in made for player in (each.player_out, each.player_in)]
    players += (player for sheet in sheets for player in (*sheet.starters, *sheet.bench))
    past_names.PastNames(tournament.league_id).put_on(players, tournament)
    return {"substitutions": made, "replaced": replaced, "team_sheets": sheets}


def _by_group(request: HttpRequest, tournament: Tournament, by: counting.Group) -> dict[str, Any]:
    categories.refuse_for_groups(pages.category(request))
    table = pages.table_page(request, clubs.table(tournament, by=by))
    return {"by": by, "table": table, "scoring": clubs.scoring(tournament), "groups": []}


def _group(scope: counting.Scope, category: str) -> tuple[str, str, Page[Row]]:
    rows = categories.narrowed(tables.for_page(scope, "side").rows, scope, category)
    return scope.stage, labels.stage(scope.stage), Paginator(rows, limits.ENTRANTS).page(1)


def _matches(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Return the page of matches that is asked for, or else the one that play has reached."""
    # Each of these queries reads only an index, however many matches there are.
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
    size = MATCHES_PAGE
    if isinstance(request, FileRequest):
        size = _MATCHES_IN_A_FILE
        is_for_a_table = request.GET.keys() & {"by", "category", "rows"}
        if is_for_a_table and matches.count() > MATCHES_PAGE:
            return {}  # Every file of a long table would repeat the same long list.
    number: str | int | None = request.GET.get("page")
    if (
        is_under_way
        and not number
        and (first := matches.exclude(status__in=Match.OVER).in_order().first())
    ):
        before = Q(round__lt=first.round) | Q(round=first.round, table__lt=first.table)
        number = matches.filter(before).count() // size + 1
    ordered = matches.in_order().reverse() if tournament.is_ladder else matches.in_order()
    page = Paginator(ordered.detailed(), size).get_page(number or 1)
    past_names.in_matches(page)
    return context | {"matches": page}
