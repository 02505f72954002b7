"""Teams' venues and squads. Call these inside `lock_league`."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from django.db.models import Q
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits, questions
from tournaments.errors import Invalid
from tournaments.events import season_teams, venues
from tournaments.leagues.roster import PlayerRef, Roster, TeamRef
from tournaments.models import Entrant, Match, Player, Registration, Team, Tournament, texts
from tournaments.questions import Question


def set_up(
    tournament: Tournament, typed: Sequence[Sequence[PlayerRef]], found: Sequence[Sequence[Player]]
) -> None:
    """Give the entrants who were just entered the venues and squads that came with their names."""
    teams = {
        players[0].pk: entrant[0]
        for entrant, players in zip(typed, found, strict=False)
        if isinstance(entrant[0], TeamRef)
    }
    if not teams:
        return
    squads = Squads(tournament)
    for team in tournament.entrants.filter(player__in=teams).select_related("player"):
        given = teams[team.player_id]
        if given.venue:
            venue = texts.checked_line(given.venue, limits.NAME_LENGTH)
            venues.move_team(season_teams.team_for(team), venue)
        for who in given.players:
            squads.member(team, who)


def of_match(match: Match) -> list[list[Player]]:
    """List, for each side, the players whom it can field, in the order of their names."""
    registered = Registration.objects.on(match.squad_day)
    sides = (
        registered.filter(team__entries=side[0].entrant_id) if side else registered.none()
        for side in match.sides
    )
    return [
        list(Player.objects.filter(pk__in=each.values("player")).order_by("key", "pk"))
        for each in sides
    ]


class Squads:
    """A tournament's squads, read once."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._roster = tournament, Roster(tournament.league)
        members = Registration.objects.of(tournament).current().select_related("team__player")
        self._team_of = {member.player_id: member.team for member in members}
        self._teams = set(tournament.entrants.values_list("player", flat=True))

    def member(self, entrant: Entrant, who: PlayerRef, day: date | None = None) -> Player:
        """Return the team's player who is meant. Someone who is in no squad joins this one."""
        team = season_teams.team_for(entrant)
        player = self._find(team, who)
        if player.pk in self._teams:
            raise Invalid(_("“%s” is a team, not a player.") % player)
        if player.pk not in self._team_of:
            if team.registrations.current().count() >= limits.SQUAD:
                message = _("The squad of %(team)s is full: it takes %(most)d players.")
                raise Invalid(message % {"team": team, "most": limits.SQUAD})
            team.registrations.create(player=player)
            self._team_of[player.pk] = team
        if (other := self._team_of[player.pk]) != team:
            message = _("%(player)s is in the squad of %(other)s, and cannot play for %(team)s.")
            raise Invalid(message % {"player": player, "other": other, "team": team})
        return player

    def _find(self, team: Team, who: PlayerRef) -> Player:
        if who.id is not None:
            return self._roster.player(who)
        found = self._roster.candidates(who)
        own = [each for each in found if self._team_of.get(each.pk) == team]
        if len(own) == 1:
            return own[0]
        if found and not own and (chosen := self._ask_who(team, who, found)):
            return chosen
        return self._roster.player(who)

    def _ask_who(self, team: Team, who: PlayerRef, found: list[Player]) -> Player | None:
        """Ask when the name plays for another team this season, or is more than one player's."""
        same_season = Q(team__in=self._tournament.entrants.values("team"))
        if self._tournament.season_id:
            same_season |= Q(team__season=self._tournament.season_id)
        members = Registration.objects.current().filter(same_season, player__in=found)
        teams: defaultdict[int, list[Player]] = defaultdict(list)
        for member in members.select_related("team__player"):
            teams[member.player_id].append(member.team.player)
        if ours := [each for each in found if team.player in teams.get(each.pk, ())]:
            return ours[0]
        plays_elsewhere = any(pk not in self._team_of for pk in teams)
        # A program is refused a name of several players, or of another squad in this tournament.
        if not (plays_elsewhere or (questions.is_at_a_page() and (teams or len(found) > 1))):
            return None
        # By position, because a player added earlier gets a new id each time the form is sent.
        choices = {
            str(at): self._label(each, teams[each.pk], team) for at, each in enumerate(found)
        }
        text = _("The league already has a “%(name)s”. Who is the one that plays for %(team)s?")
        text %= {"name": found[0].name, "team": team}
        choices["new"] = _("Someone else")
        about = name_key(who.name), str(team), list(choices.values())
        answer = questions.ask(Question(text, choices, about, on_confirm="new"))
        if answer == "new":
            return self._roster.add(PlayerRef(who.name, who.club or team.player.name, who.number))
        return found[int(answer)]

    def _label(self, player: Player, own_teams: list[Player], team: Team) -> str:
        """Say whom the player plays for, and what choosing them for this team would do."""
        # A captain may be asked, who is not shown the clubs of a private league's players.
        name = player.full_name if self._tournament.league.is_public else str(player)
        clubs = {name_key(each.name) for each in own_teams}
        if name_key(player.club) in clubs and player.tag in ("", player.club):
            name = player.name  # The club would only repeat the team's name.
        others = ", ".join(dict.fromkeys(map(str, own_teams)))
        if player.pk in self._team_of:
            text = _("%(player)s, who plays for %(others)s and cannot play for %(team)s too")
        elif own_teams:
            text = _("%(player)s of %(others)s, who stays in that squad and joins %(team)s too")
        else:
            text = _("%(player)s, who joins the squad of %(team)s")
        return text % {"player": name, "others": others, "team": team}
