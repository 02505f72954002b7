"""Downloads of standings, results and pairings. The API's routes use `download` too."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.errors import Invalid
from tournaments.events import rotating_teams
from tournaments.models import Tournament
from tournaments.standings import export_cache, exports, tables
from tournaments.standings.counting import ByOrGroup
from tournaments.web import pages

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@require_safe
def league_export(request: HttpRequest, slug: str, sheet: str, format: str) -> HttpResponse:
    season = request.GET.get("season") or None
    if season and not (season.isdecimal() and len(season) < 19):
        raise Http404
    scope = league_or_season(request.user, slug, int(season) if season else None)
    return download(
        request,
        request.user,
        scope,
        sheet,
        format,
        pages.by(request),
        category=pages.category(request),
    )


@require_safe
def tournament_export(request: HttpRequest, pk: int, sheet: str, format: str) -> HttpResponse:
    tournament, stage = access.tournament(request.user, pk), request.GET.get("stage", "")
    if stage and (sheet != "standings" or stage not in tables.groups(tournament)):
        raise Http404
    by: ByOrGroup = pages.group(request) or pages.by(request)
    return download(
        request, request.user, tournament, sheet, format, by, stage, pages.category(request)
    )


def league_or_season(visitor: access.Visitor, slug: str, season: int | None) -> exports.ExportScope:
    league = access.league(visitor, slug)
    return league if season is None else get_object_or_404(league.seasons, pk=season)


def download(
    request: HttpRequest,
    visitor: access.Visitor,
    scope: exports.ExportScope,
    sheet: str,
    format: str,
    by: ByOrGroup,
    stage: str = "",
    category: str = "",
) -> HttpResponse:
    if format not in TYPES:
        raise Http404
    if sheet == "standings":
        rows = partial(exports.standings, scope, by, stage, category)
    elif category:
        raise Invalid(_("Only standings can be exported for a category."))
    elif sheet == "results":
        rows = partial(exports.results, scope, access.may_see(visitor, exports.league_of(scope)))
    elif sheet == "pairings" and isinstance(scope, Tournament):
        rows = partial(exports.pairings, scope)
    elif sheet == "averages" and isinstance(scope, Tournament) and scope.is_team_event:
        rows = partial(exports.player_averages, scope)
    elif sheet == "teams" and isinstance(scope, Tournament) and scope.rotating_teams.exists():
        rows = partial(rotating_teams.for_export, scope)
    else:
        raise Http404
    title = slugify(scope.name, allow_unicode=True)[:50] or "doublesix"
    name = "-".join(
        part
        for part in (title, stage, slugify(category, allow_unicode=True)[:30], f"{sheet}.{format}")
        if part
    )
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    if not exports.is_large(scope):
        return HttpResponse(exports.as_file(rows(), format), TYPES[format], headers=headers)
    league = exports.league_of(scope)
    counted = league.refitted if sheet == "standings" else None  # A worker may store its table.
    data = export_cache.gzipped(
        league,
        # The arguments include what the visitor may see. Ages change with the year.
        (sheet, format, *rows.args, league.today.year, counted),
        lambda: exports.as_file(rows(), format),
    )
    return pages.from_gzip(request, data, headers | {"Content-Type": TYPES[format]})
