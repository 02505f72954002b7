"""Giving entrants the teams of their season. Call these inside `lock_league`."""

from collections.abc import Sequence

from tournaments.models import Entrant, Team, Tournament, bulk


def attach(tournament: Tournament) -> None:
    """Give a team to each entrant of a tournament with a card, or whose season has its team."""
    entrants = tournament.entrants.filter(team=None)
    if not tournament.is_team_event:
        if not tournament.season_id:
            return
        known = Team.objects.filter(season=tournament.season_id)
        entrants = entrants.filter(player__in=known.values("player"))
    give_teams(tournament, list(entrants))


def team_for(entrant: Entrant) -> Team:
    """Return the entrant's team, and make one if it has none."""
    give_teams(entrant.tournament, [entrant])
    assert entrant.team is not None
    return entrant.team


def give_teams(tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    """Give these entrants of the tournament their season's teams, and make the missing ones."""
    if not (entrants := [each for each in entrants if each.team_id is None]):
        return
    season = tournament.season_id
    teams = {each.player_id: each for each in Team.objects.filter(season=season)} if season else {}
    new = Team.objects.bulk_create(
        Team(league_id=tournament.league_id, season_id=season, player_id=each.player_id)
        for each in entrants
        if each.player_id not in teams
    )
    teams |= {each.player_id: each for each in new}
    for entrant in entrants:
        entrant.team = teams[entrant.player_id]
    bulk.update(Entrant, ["team_id"], [(each.team_id, each.pk) for each in entrants])
    if season and new:  # The season's tournaments without a card may have entered them already.
        others = Entrant.objects.filter(tournament__season=season, team=None)
        found = others.values_list("pk", "player")
        if rows := [(teams[player].pk, pk) for pk, player in found if player in teams]:
            bulk.update(Entrant, ["team_id"], rows)
