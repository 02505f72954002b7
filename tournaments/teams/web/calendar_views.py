"""Calendars' files, and the addresses that pages offer for them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.leagues.roster import taking_part
from tournaments.models import Entrant, Player, Tournament, User
from tournaments.teams import calendars, links
from tournaments.web import addresses
from tournaments.web.for_files import FileRequest


@require_safe
def calendar(request: HttpRequest, pk: int) -> HttpResponse:
    return tournament_file(request, _by_key(request, pk), request.GET.get("team", ""))


@require_safe
def team_calendar(request: HttpRequest, pk: int, team: int) -> HttpResponse:
    return team_file(request, request.user, pk, team)


def tournament_file(request: HttpRequest, tournament: Tournament, team: str) -> HttpResponse:
    text = calendars.of_tournament(tournament, chosen_team(tournament, team), _site(request))
    return _file(text, f"fixtures-{tournament.pk}")


def team_file(
    request: HttpRequest, visitor: access.Visitor, pk: int, player_id: int
) -> HttpResponse:
    """Send a team's calendar to a reader of the league, or for a member's or its captain's key."""
    key = request.GET.get("key", "")
    site = _site(request)
    if team := access.team_by_calendar_key(key, pk, player_id):
        # A private league's pages would not open for a captain who has no account.
        site = site if team.tournament.league.is_public else None
    else:
        tournament = access.tournament(access.calendar_reader(key, pk) or visitor, pk)
        team = get_object_or_404(links.teams_of(tournament), player=player_id)
    return _file(calendars.of_team(team, site), f"team-{player_id}")


def chosen_team(tournament: Tournament, asked: str) -> Player | None:
    if not asked:
        return None
    if not asked.isdecimal() or len(asked) > 18:
        raise Http404
    return get_object_or_404(taking_part(tournament), pk=int(asked))


def offer(request: HttpRequest, tournament: Tournament, team: Player | None) -> dict[str, str]:
    """Return the visitor's address for a calendar. A team's is that of its whole season."""
    query: dict[str, int | str] = {}
    path = reverse("calendar", args=[tournament.pk])
    if team and tournament.is_team_event and tournament.entrants.filter(player=team).exists():
        path = reverse("team-calendar", args=[tournament.pk, team.pk])
    elif team:
        query["team"] = team.pk
    if not tournament.league.is_public and isinstance(request.user, User):
        query["key"] = access.calendar_key(request.user, tournament.pk)
    return _offer_of(request, f"{path}?{urlencode(query)}".rstrip("?"))


def offer_to_captain(request: HttpRequest, team: Entrant) -> dict[str, str]:
    """Return an address that the captain can pass to the squad, since it only lets them read."""
    assert team.team
    path = reverse("team-calendar", args=[team.tournament_id, team.player_id])
    return _offer_of(request, f"{path}?key={access.team_calendar_key(team.team.captain_code)}")


def _offer_of(request: HttpRequest, path: str) -> dict[str, str]:
    address = addresses.public(request, path)
    return {"path": path, "address": address, "rest": address.partition("://")[2]}


def _site(request: HttpRequest) -> str | None:
    """Return how the address of a fixture's page begins. A published file cannot know that."""
    return None if isinstance(request, FileRequest) else addresses.public(request, "")


def _by_key(request: HttpRequest, pk: int) -> Tournament:
    reader = access.calendar_reader(request.GET.get("key", ""), pk) or request.user
    return access.tournament(reader, pk)


def _file(text: bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'inline; filename="{name}.ics"'}
    return HttpResponse(text, content_type="text/calendar; charset=utf-8", headers=headers)
