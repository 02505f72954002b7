"""A player's public page, and the list of their matches."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.leagues import claims, together
from tournaments.models import Player, Rating, User
from tournaments.rankings import across_clubs
from tournaments.rankings.honours import of_player as honours_of
from tournaments.rankings.stored import all_time
from tournaments.rankings.web import (
    panel_pages,
    player_figures,
    player_panels,
    season_tags,
    team_panels,
)
from tournaments.replay import weaknesses
from tournaments.replay.reviews import loss_per_decision
from tournaments.standings.trends import FORM_LENGTH
from tournaments.web import live
from tournaments.web.for_files import FileRequest

MATCHES_A_PAGE = 50


@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    player = access.player(request.user, pk)
    league = player.league
    if of_team := team_panels.home_of(player):
        return redirect("team", of_team.pk, pk)
    if isinstance(request, FileRequest) and request.is_brief:
        return _in_brief(request, player)
    live.follow(request, league)
    played = dict(player.ratings.values_list("ranking", "played"))
    stored = sorted((r for r in all_time(league) if r.pk in played), key=lambda r: -played[r.pk])
    form, ranking, context = panel_pages.filtered(request, league, stored)
    other, shown = _other(request, player), list[Rating]()
    if form and ranking:
        rated = Player.objects.filter(pk__in=ranking.ratings.values("player"))
        others = panel_pages.menu_of(rated.exclude(pk=player.pk), ranking)
        form.offer_players("with", gettext("Compare with"), others)
        wanted = [each for each in (player, other) if each]
        ratings = ranking.ratings.filter(player__in=wanted).select_related("player")
        shown = sorted(ratings, key=lambda each: each.player_id != pk)
        shown = shown if shown and shown[0].player_id == pk else []
        season_tags.put_on((each.player for each in shown), ranking)
    readable = {league.pk, *access.visible_clubs(request.user, league)}
    downloads = player_figures.downloads(shown, readable)
    if table := downloads.get(request.GET.get("csv", "")):
        return panel_pages.as_csv(table)
    context |= _career(request, player, other) | _person(request, player)
    context |= {
        "ratings": shown,
        "figures": _figures(shown),
        "downloads": downloads.values(),
        "loss": ranking and loss_per_decision(player, ranking.game),
        "weaknesses": ranking and not other and weaknesses.of_player(player, ranking.game),
        "verdict": len(shown) == 2 and player_panels.verdict(*shown),
    }
    panels = []
    if ranking and shown:
        hidden = access.hidden_clubs(request.user, league)
        is_private = any(across_clubs.plays_in(each.player, hidden) for each in shown)
        panels = player_panels.panels(ranking, shown, has_hidden_matches=is_private)
    return panel_pages.answer(request, "rankings/player.html", panels, context)


@require_safe
def matches(request: HttpRequest, pk: int) -> HttpResponse:
    player = access.player(request.user, pk)
    if of_team := team_panels.home_of(player):
        return redirect("team", of_team.pk, pk)
    other = _other(request, player)
    if request.GET.get("with") and other is None:
        raise Http404
    live.follow(request, player.league)
    played = _matches(request, player)
    listed = Paginator(played.listed(other), MATCHES_A_PAGE)
    page = listed.get_page(request.GET.get("page"))
    context = {"league": player.league, "player": player, "other": other, "page": page}
    shown = {"matches": played.read(list(page)), "has_hidden": _has_hidden(request, player)}
    return render(request, "rankings/player_matches.html", context | shown)


def _in_brief(request: HttpRequest, player: Player) -> HttpResponse:
    """Show the player's teams, honours and figures, at a fraction of the whole page's cost."""
    ratings = player.ratings.filter(ranking__period="").select_related("ranking")
    # Most players have no honours and no team, and it is much quicker to ask that.
    honours = honours_of(player) if player.honours.exists() else []
    context = {
        "league": player.league,
        "player": player,
        "squads": team_panels.squads_of(player) if player.registrations.exists() else [],
        "honours": honours,
        "titles": sum(each.place == 1 for each in honours),
        "figures": _figures(ratings.defer("ranking__report").order_by("-played", "ranking__game")),
    }
    return render(request, "rankings/player.html", context)


def _figures(ratings: Iterable[Rating]) -> list[tuple[object, ...]]:
    return [(each, player_figures.stats(each), player_figures.change(each)) for each in ratings]


def _other(request: HttpRequest, player: Player) -> Player | None:
    """Return the player whom `?with=` names, if that is somebody else in the same league."""
    try:
        pk = int(request.GET.get("with", ""))
    except ValueError:
        return None
    return player.league.players.exclude(pk=player.pk).filter(pk=pk).first()


def _person(request: HttpRequest, player: Player) -> dict[str, Any]:
    """Return what the page says of the person behind the name. It never names their account."""
    user = request.user if isinstance(request.user, User) else None
    return {
        "is_own": user is not None and player.user_id == user.pk,
        "may_claim": not claims.obstacle(player, user),
        "elsewhere": together.elsewhere(player),
    }


def _matches(request: HttpRequest, player: Player) -> across_clubs.Matches:
    return across_clubs.Matches(player, access.visible_clubs(request.user, player.league))


def _has_hidden(request: HttpRequest, player: Player) -> bool:
    return across_clubs.plays_in(player, access.hidden_clubs(request.user, player.league))


def _career(request: HttpRequest, player: Player, other: Player | None) -> dict[str, Any]:
    """Return what the page opens with. It covers every game and season, whatever the filter."""
    played = _matches(request, player)
    latest = played.read(played.listed(most=FORM_LENGTH))
    shared = played.listed(other, most=FORM_LENGTH) if other else []
    honours = honours_of(player)
    return {
        "player": player,
        "other": other,
        "squads": team_panels.squads_of(player),
        "outcomes": [each.outcome for each in reversed(latest)],
        "matches": played.read(shared) if other else latest,
        "has_hidden": _has_hidden(request, player),
        "honours": honours,
        "titles": sum(each.place == 1 for each in honours),
    }
