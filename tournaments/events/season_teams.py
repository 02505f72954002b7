"""Giving entrants the teams of their season. Call these inside `lock_league`."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import questions
from tournaments.events import venues
from tournaments.leagues import team_records
from tournaments.models import Entrant, Match, Registration, Team, Tournament, bulk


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


def follow_season(tournament: Tournament) -> None:
    """Give the entrants the teams of the season that the tournament has just been saved with."""
    entrants = list(tournament.entrants.exclude(team=None).select_related("team__player"))
    old = {each.player_id: each.team for each in entrants if each.team}
    season = tournament.season_id
    known = list(Team.objects.filter(season=season, player__in=old)) if season else []
    _confirm_differences(tournament, [(old[each.player_id], each) for each in known])
    due = Match.objects.filter(tournament=tournament).exclude(status__in=Match.OVER)
    homes = venues.of_home_sides(due)
    for entrant in entrants:
        entrant.team = None
    give_teams(tournament, entrants)
    for entrant in entrants:
        team = team_for(entrant)
        _fill_in(team, old[entrant.player_id], is_new=team not in known)
    venues.follow_home_sides(due, homes)
    team_records.delete_unused(tournament.league_id)
    attach(tournament)


def _confirm_differences(tournament: Tournament, pairs: Sequence[tuple[Team, Team]]) -> None:
    """Each pair is a team as the tournament has it, and as its new season has it."""
    words = []
    for own, kept in pairs:
        names = {"team": own, "season": tournament.season}
        if own.venue and kept.venue and name_key(own.venue) != name_key(kept.venue):
            text = _("In %(season)s, %(team)s plays at %(kept)s, and not at %(other)s.")
            words.append(text % (names | {"kept": kept.venue, "other": own.venue}))
        if kept.registrations.exists() and (lost := set(own.squad) - set(kept.squad)):
            text = _("In %(season)s, the squad of %(team)s does not have %(players)s.")
            words.append(text % (names | {"players": ", ".join(sorted(map(str, lost)))}))
    if words:
        words.append(_("The season's venues and squads will be used. Results stay as they are."))
        questions.confirm(" ".join(words), _("Change the season"))


def _fill_in(team: Team, old: Team, *, is_new: bool) -> None:
    """Give the team what it lacks of the old one. A link stays with a team that is still in use."""
    if is_new:
        team.name = old.name
    if not old.entries.exists():
        team_records.take_over_link(team, old)
        old.differences.update(team=team)
    team.save()
    if old.venue and not team.venue:
        venues.move_team(team, old.venue)
    if not team.registrations.exists():
        copied = old.registrations.values("player_id", "joined", "left", "club")
        Registration.objects.bulk_create(Registration(team=team, **each) for each in copied)
