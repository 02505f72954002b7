"""Teams' secret links. A team has one for its division and its cups of the same season."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Invalid
from tournaments.events import season_teams
from tournaments.leagues.lock import lock_league
from tournaments.leagues.secret_links import new_code
from tournaments.models import Entrant, Team, Tournament


def teams_of(tournament: Tournament) -> QuerySet[Entrant]:
    if not tournament.is_team_event:
        raise Conflict(_("This tournament has no card, so it has no teams."))
    return tournament.entrants.select_related("player", "team").order_by("player__key", "pk")


def season_of(tournament: Tournament) -> QuerySet[Tournament]:
    """Return this tournament and the season's other tournaments of teams."""
    same = Q(pk=tournament.pk)
    if tournament.season_id:
        same |= Q(season=tournament.season_id)
    return Tournament.objects.filter(same).exclude(card={}).order_by("pk")


def entries_of(team: Entrant) -> QuerySet[Entrant]:
    """Return the team's entries in all the tournaments of its season."""
    entries = Entrant.objects.filter(tournament__in=season_of(team.tournament))
    return entries.filter(player=team.player_id).select_related("team").order_by("pk")


def codes(tournament: Tournament) -> dict[Entrant, str]:
    """Return each team's code, and make those that are missing."""
    teams = Team.objects.filter(pk__in=teams_of(tournament).values("team"))
    without = teams.filter(captain_code="")
    for pk in list(without.values_list("pk", flat=True)):
        without.filter(pk=pk).update(captain_code=new_code())
    return {each: each.team.captain_code for each in teams_of(tournament) if each.team}


def revoke(tournament: Tournament, player_id: int) -> Entrant:
    """Give the team a new code, so that its old link stops working. Return the team."""
    with lock_league(tournament.league_id):
        entrant = teams_of(tournament).filter(player=player_id).first()
        if entrant is None:
            raise Invalid(_("That team is not in this tournament."))
        team = season_teams.team_for(entrant)
        team.captain_code = new_code()
        team.save(update_fields=["captain_code"])
    return entrant
