"""A league's page and settings."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.backups.removed_leagues import removal
from tournaments.federations import joining
from tournaments.leagues import manage, past_names
from tournaments.leagues.web.forms import LeagueForm, LeagueSettingsForm
from tournaments.models import League, Logo, Role, Season, Tournament
from tournaments.rankings import highlights, honours, leaders
from tournaments.rankings.stored import all_time, for_period
from tournaments.rankings.web import season_tags
from tournaments.standings import categories, counting, tables
from tournaments.standings.seasons import has_separate_tables, in_use, is_circuit, refuse_category
from tournaments.standings.web.category_forms import CategoriesForm
from tournaments.teams import differences
from tournaments.teams.web.views import circuit, side_by_side
from tournaments.web import pages, shared_pages

# The route that each way to begin leads to, once its league has a name.
_FIRST_FORMS = {"night": "new-tournament", "teams": "new-divisions", "spreadsheet": "import"}


@require_safe
def league(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug)
    return shared_pages.of_league(request, league, lambda: _page(request, league))


def _page(request: HttpRequest, league: League) -> HttpResponse:
    seasons = list(in_use(league))
    season = next((each for each in seasons if str(each.pk) == request.GET.get("season")), None)
    opens_on_season = bool(seasons) and has_separate_tables(seasons[0])
    if opens_on_season and "season" not in request.GET:
        season = seasons[0]
    context: dict[str, Any] = {
        "league": league,
        "seasons": seasons,
        "season": season,
        "opens_on_season": opens_on_season,
        **pages.category_choice(request, league),
        "may_organise": access.has_role(request.user, league, Role.ORGANISER),
        "may_own": access.has_role(request.user, league, Role.OWNER),
    }
    if context["may_organise"]:
        context["team_differences"] = differences.of_league(league)
    if season and has_separate_tables(season):
        refuse_category(context["category"])
        context |= side_by_side(season)
        context |= _leaders_of_divisions(context["divisions"])
    else:
        own = league.tournaments.filter(season=season) if season else league.tournaments
        tournaments = Paginator(own.order_by("-pk"), 8)
        context["tournaments"] = tournaments.get_page(request.GET.get("page"))
        if is_circuit(season or league):
            context |= circuit(request, season or league)
        else:
            context |= _one_table(request, league, season)
    if season and not context.get("has_champions"):
        context["has_champions"] = honours.is_over(season)
    context["clubs"] = _clubs(request, league)
    context["latest"] = highlights.latest(league, season)
    context["coming"] = highlights.coming(league)
    return render(request, "leagues/league.html", context)


def _clubs(request: HttpRequest, league: League) -> list[tuple[League, bool]]:
    """List a federation's clubs, each with whether the reader may see its pages."""
    found = [each.club for each in joining.of_federation(league).filter(is_accepted=True)]
    visible = access.visible_clubs(request.user, league) if found else set()
    return [(club, club.pk in visible) for club in found]


def _leaders_of_divisions(divisions: list[dict[str, Any]]) -> dict[str, Any]:
    found = []
    for each in divisions:
        found += leaders.of_table(each["table"], each["scoring"].order[0], each["tournament"])
    shown = [each["tournament"] for each in divisions]
    are_over = all(e.status == Tournament.Status.FINISHED and not e.is_ladder for e in shown)
    return {"leaders": found, "has_champions": bool(found) and are_over}


def _one_table(request: HttpRequest, league: League, season: Season | None) -> dict[str, Any]:
    scope, by = counting.Scope(league, season), pages.by(request)
    rows, has_pairs, is_behind = tables.for_page(scope, by)
    shown = categories.narrowed(rows, scope, pages.category(request))
    return {
        "table": pages.table_page(request, shown),
        "scoring": scope.scoring,
        "by": by,
        "has_pairs": has_pairs,
        "penalties": past_names.in_penalties(scope.penalties, season),
        "is_behind": is_behind,
        "leaders": leaders.of_table(rows, scope.scoring.order[0], season or league),
        **_strongest(league, season),
    }


def _strongest(league: League, season: Season | None) -> dict[str, Any]:
    for whole in all_time(league)[:1]:
        ranking = for_period(whole, season, None, None) if season else whole
        if ranking.revision < league.revision if season else league.awaits_refit:
            return {"awaits_ratings": True}  # They may rest on results that no longer stand.
        if ranking.matches:
            ratings = ranking.ratings.select_related("player").defer("profile")
            strongest = leaders.of_ratings(ratings.exclude(rank=None)[:4])  # The page names three.
            season_tags.put_on((each.player for each in strongest), ranking)
            return {"strongest": strongest}
    return {}


@require_safe
def logo(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    league = access.league(request.user, slug)
    stored = get_object_or_404(Logo, league=league, league__logo_digest=digest)
    # Only browsers keep it, because the league may be made private.
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(stored.image), "image/webp", headers=headers)


def new_league(request: HttpRequest) -> HttpResponse:
    owner = access.founder(request.user)
    form = LeagueForm(request.POST or None)
    first_form = _FIRST_FORMS.get(request.GET.get("for", ""))
    if form.is_valid():
        with pages.refusals_on(form):
            league = manage.create_league(owner=owner, **form.cleaned_data)
            return redirect(first_form, league.slug) if first_form else redirect(league)
    return render(request, "leagues/new.html", {"form": form, "first_form": first_form})


def league_settings(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.OWNER)
    scoring = counting.scoring(league)
    form = LeagueSettingsForm(request.POST or None, request.FILES, scoring, vars(league))
    category_form = CategoriesForm(request.POST or None, league)
    if form.is_valid() and category_form.is_valid():
        with pages.refusals_on(form):
            manage.update_league(league, **form.changes())
            category_form.save()
            return redirect(league)
    context = {"league": league, "form": form, "category_form": category_form}
    return render(request, "leagues/settings.html", context)


def remove_league(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.OWNER)
    if request.method != "POST":
        consequence = _("Its players, tournaments and results go with it.")
        if count := league.bots.count():
            text = ngettext(
                "So does the %d bot that was entered in its class contests, with its source.",
                "So do the %d bots that were entered in its class contests, with their source.",
                count,
            )
            consequence += f" {text % count}"
        text = _(
            "The site keeps a copy for %d days, and its backups may hold the league for longer. "
            "Only the site's owner can bring it back from those. Its ties to a federation or to "
            "clubs end for good, and so does any game that is being played in its rooms."
        )
        consequence += f" {text % removal.KEPT_FOR.days}"
        return pages.confirm(
            request, _("Remove %s?") % league, consequence, league.get_absolute_url()
        )
    with pages.refusals_as_messages(request):
        removal.remove(league, access.account(request.user))
        messages.success(request, _("%s is removed.") % league)
    return redirect("home")
