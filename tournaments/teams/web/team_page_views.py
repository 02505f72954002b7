"""A team's page: where it plays next, how it did, its place and its players' averages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.models import Entrant
from tournaments.standings import averages, counting
from tournaments.teams import links, team_season
from tournaments.web import pages, shared_pages


@require_safe
def team(request: HttpRequest, pk: int, team: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    found = get_object_or_404(links.teams_of(tournament), player=team)
    return shared_pages.of_league(request, tournament.league, lambda: _page(request, found))


def _page(request: HttpRequest, team: Entrant) -> HttpResponse:
    tournament, fixtures = team.tournament, team_season.fixtures(team)
    place = team_season.place(team)
    squad = {str(member.player_id): member.player for member in team.squad.select_related("player")}
    rows = [each.row for each in averages.table(tournament, least_played=1)]
    rows += [each.row for each in averages.table(tournament) if not each.row.played]
    context = {
        "league": tournament.league,
        "tournament": tournament,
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
        "squad": [(squad[row.players[0]], row) for row in rows if row.players[0] in squad],
    }
    return render(request, "teams/captains/team.html", context)
