"""Teams' secret links. A team has one for its division and its cups of the same season."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Invalid
from tournaments.leagues.lock import lock_league
from tournaments.leagues.secret_links import new_code
from tournaments.models import Entrant, Tournament


def teams_of(tournament: Tournament) -> QuerySet[Entrant]:
    if not tournament.is_team_event:
        raise Conflict(_("This tournament has no card, so it has no teams."))
    return tournament.entrants.select_related("player").order_by("player__key", "pk")


def season_of(tournament: Tournament) -> QuerySet[Tournament]:
    """Return this tournament and the season's other tournaments of teams."""
    same = Q(pk=tournament.pk)
    if tournament.season_id:
        same |= Q(season=tournament.season_id)
    return Tournament.objects.filter(same).exclude(card={}).order_by("pk")


def entries_of(team: Entrant) -> QuerySet[Entrant]:
    """Return the team's entries in all the tournaments of its season."""
    entries = Entrant.objects.filter(tournament__in=season_of(team.tournament))
    return entries.filter(player=team.player_id).order_by("pk")


def codes(tournament: Tournament) -> dict[Entrant, str]:
    """Return each team's code, and make those that are missing."""
    teams = list(teams_of(tournament))
    coded = Entrant.objects.filter(tournament__in=season_of(tournament)).exclude(captain_code="")
    found = coded.order_by("-pk").values_list("player", "captain_code")
    known = dict(found.all())
    for team in teams:
        if team.player_id not in known:
            Entrant.objects.filter(pk=team.pk, captain_code="").update(captain_code=new_code())
    known = dict(found.all())
    return {team: known[team.player_id] for team in teams if team.player_id in known}


def revoke(tournament: Tournament, player_id: int) -> Entrant:
    """Give the team a new code, so that its old link stops working. Return the team."""
    with lock_league(tournament.league_id):
        team = teams_of(tournament).filter(player=player_id).first()
        if team is None:
            raise Invalid(_("That team is not in this tournament."))
        entries_of(team).update(captain_code="")
        team.captain_code = new_code()
        team.save(update_fields=["captain_code"])
    return team
