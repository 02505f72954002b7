"""An organiser adds names to a squad, and takes names out of it, without giving a date."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import questions
from tournaments.events import season_teams
from tournaments.events.squads import Squads
from tournaments.leagues import team_records
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, Roster, tag_namesakes
from tournaments.models import Entrant, Match, Player, Registration, Team
from tournaments.questions import Question
from tournaments.teams import transfers


class _Choice(NamedTuple):
    label: str
    player: Player | None = None
    leaves: Team | None = None


def change_squad(entrant: Entrant, leaving: Sequence[int], joining: Sequence[PlayerRef]) -> None:
    """Those who leave do so today, and keep the legs that they have played."""
    league = entrant.tournament.league
    with lock_league(league.pk):
        entrant.refresh_from_db()
        team = season_teams.team_for(entrant)
        due = Match.objects.filter(seats__entrant__team=team, status__in=Match.IN_PLAY)
        awaits_a_card = due.filter(date__lt=league.today).exists()
        for each in team.registrations.current().filter(player__in=leaving):
            if awaits_a_card or transfers.days_fielded(each):
                transfers.end(each, league.today)
            else:
                each.delete()
        roster = Roster(league)
        for who in joining:
            _join(entrant, team, who, roster)
        tag_namesakes(league)


def _join(entrant: Entrant, team: Team, who: PlayerRef, roster: Roster) -> None:
    teams, found = team_records.of_the_same_season(team), roster.candidates(who)
    members = Registration.objects.current().filter(team__in=teams, player__in=found)
    if members and all(each.team != team for each in members):
        choice = _ask_about_a_transfer(team, who, found, list(members))
        player = choice.player or roster.add(replace(who, club=who.club or team.shown_name))
        who = PlayerRef(id=player.pk)
        if choice.leaves:
            transfers.transfer(team.league, teams, who, team.player_id, only_from=choice.leaves)
            return
    transfers.follow_with_club(Squads(entrant.tournament, roster).member(entrant, who), team)


def _ask_about_a_transfer(
    team: Team, who: PlayerRef, found: list[Player], members: list[Registration]
) -> _Choice:
    rivals, choices = team_records.rivals(team), []
    for player in found:
        teams = [each.team for each in members if each.player == player]
        names = {"player": player.name, "team": team}
        for other in teams:
            text = _("%(player)s of %(others)s, who moves to %(team)s from today")
            choices.append(_Choice(text % (names | {"others": other}), player, other))
        if not teams:
            text = _("%(player)s, who joins the squad of %(team)s")
            choices.append(_Choice(text % (names | {"player": player.full_name}), player))
        elif all(other.pk not in rivals for other in teams):
            text = _("%(player)s of %(others)s, who stays in that squad and joins %(team)s too")
            choices.append(_Choice(text % (names | {"others": ", ".join(map(str, teams))}), player))
    choices.append(_Choice(_("Someone else")))
    text = _("The league already has a “%(name)s”. Who is the one that plays for %(team)s?")
    labels = {str(at): each.label for at, each in enumerate(choices)}
    about = name_key(who.name), list(labels.values())
    question = Question(text % {"name": found[0].name, "team": team}, labels, about)
    return choices[int(questions.ask(question))]
