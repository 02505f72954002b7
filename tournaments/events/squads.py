"""Who may play for a team, and on which days. Call the writes inside `lock_league`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from django.db.models import Count, Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits, questions
from tournaments.errors import Invalid
from tournaments.events import season_teams, venues
from tournaments.leagues import team_records
from tournaments.leagues.roster import PlayerRef, Roster, TeamRef
from tournaments.models import (
    Entrant,
    Match,
    Player,
    Registration,
    Result,
    Team,
    Tournament,
    texts,
)
from tournaments.questions import Question


def set_up(
    tournament: Tournament, typed: Sequence[Sequence[PlayerRef]], found: Sequence[Sequence[Player]]
) -> None:
    """Give the entrants who were just entered the venues and squads that came with their names."""
    teams = {
        players[0].pk: entrant[0]
        for entrant, players in zip(typed, found, strict=False)
        if isinstance(entrant[0], TeamRef) and (entrant[0].venue or entrant[0].players)
    }
    if teams:
        entrants = list(tournament.entrants.filter(player__in=teams).select_related("team"))
        season_teams.give_teams(tournament, entrants)
        squads = Squads(tournament)
        for entrant in entrants:
            given = teams[entrant.player_id]
            if given.venue:
                venue = texts.checked_line(given.venue, limits.NAME_LENGTH)
                venues.move_team(season_teams.team_for(entrant), venue)
            for who in given.players:
                squads.member(entrant, who)
    check_one_squad_each(tournament)


def check_one_squad_each(tournament: Tournament) -> None:
    """Refuse a division that has been given two teams which share a player."""
    if not tournament.division:
        return
    members = Registration.objects.of(tournament).current()
    twice = members.order_by().values("player").annotate(count=Count("pk")).filter(count__gt=1)
    if both := list(members.filter(player__in=twice.values("player")).order_by("player", "pk")[:2]):
        raise _in_another_squad(both[0].player, both[0].team, both[1].team)


def of_match(match: Match) -> list[list[Player]]:
    """List, for each side, the players whom it can field, in the order of their names."""
    registered, squads = Registration.objects.on(match.squad_day), []
    for side, kept in zip(match.sides, already_named(match), strict=True):
        own = registered.filter(team__entries__in=[seat.entrant_id for seat in side])
        players = Player.objects.filter(Q(pk__in=own.values("player")) | Q(pk__in=kept))
        squads.append(list(players.order_by("key", "pk")))
    return squads


def already_named(match: Match) -> list[set[int]]:
    """Return, for each side, those who may play this match whatever transfer has come since.

    They are on its final card, or else they have been with the team and are on any other card.
    """
    named: list[set[int]] = [set() for _side in match.sides]
    cards = list(match.results.exclude(legs=[]).values_list("state", "legs"))
    for index, side in enumerate(match.sides if cards else ()):
        members = Registration.objects.filter(team__entries__in=[s.entrant_id for s in side])
        ever = set(members.values_list("player", flat=True))
        for state, legs in cards:
            ids = players_in(legs, index)
            named[index] |= ids if state == Result.State.FINAL else ids & ever
    return named


def players_in(legs: list[dict[str, list[list[object]]]], side: int) -> set[int]:
    """Return the ids on one side of stored legs. A report's new names have none yet."""
    named = (who for leg in legs if leg["sides"] for who in leg["sides"][side])
    return {who for who in named if isinstance(who, int)}


def check_room(team: Team) -> None:
    if team.registrations.current().count() >= limits.SQUAD:
        raise too_many(str(team))


def too_many(team: str) -> Invalid:
    message = _("The squad of %(team)s is full: it takes %(most)d players.")
    return Invalid(message % {"team": team, "most": limits.SQUAD})


def check_is_no_team(player: Player, team: Team) -> None:
    """Refuse the name of one of that team's season's teams, where a player is wanted."""
    theirs = team_records.competing(team_records.of_the_same_season(team).filter(player=player))
    if player.pk == team.player_id or theirs.exists():
        raise Invalid(_("“%s” is a team, not a player.") % player)


class Squads:
    """Finds and registers the players of a tournament's teams."""

    def __init__(self, tournament: Tournament, roster: Roster | None = None) -> None:
        self._tournament, self._roster = tournament, roster or Roster(tournament.league)
        self._entered = dict(tournament.entrants.values_list("player", "team"))
        self._registrations: dict[int, list[Registration]] = {}
        self._rivals: dict[int, set[int | None]] = {}

    def member(
        self, entrant: Entrant, who: PlayerRef, day: date | None = None, named: Collection[int] = ()
    ) -> Player:
        """Return the team's player who is meant. Someone who is in no squad joins this one.

        With a `day` they are to play on it, which those who are `named` already always may.
        """
        team = season_teams.team_for(entrant)
        self._entered[entrant.player_id] = team.pk
        player = self._find(team, who, day, named)
        if player.pk not in named and team not in self._teams_of(player, day):
            self._check_is_free(team, player, day)
            self._register(team, player, day)
        return player

    def _history(self, player: Player) -> list[Registration]:
        """List the player's registrations of this season."""
        if player.pk not in self._registrations:
            if season := self._tournament.season_id:
                found = player.registrations.filter(team__season=season)
            else:
                found = player.registrations.of(self._tournament)
            self._registrations[player.pk] = list(found.select_related("team__player"))
        return self._registrations[player.pk]

    def _teams_of(self, player: Player, day: date | None) -> list[Team]:
        return [each.team for each in self._history(player) if each.covers(day)]

    def _rival_with(self, player: Player, team: Team, day: date | None) -> Team | None:
        """Find a team that has the player, and cannot share them with this one."""
        others = self._teams_of(player, day)
        if others and team.pk not in self._rivals:
            self._rivals[team.pk] = {*self._entered.values(), *team_records.rivals(team)}
        return next((other for other in others if other.pk in self._rivals[team.pk]), None)

    def _check_is_free(self, team: Team, player: Player, day: date | None) -> None:
        if player.pk in self._entered:
            raise Invalid(_("“%s” is a team, not a player.") % player)
        check_is_no_team(player, team)
        if day and (own := [each for each in self._history(player) if each.team == team]):
            words = {"player": player, "team": team, "day": date_format(day)}
            if left := [each.left for each in own if each.left and each.left <= day]:
                message = _(
                    "%(player)s left %(team)s on %(date)s, and cannot play for it on %(day)s."
                )
                raise Invalid(message % (words | {"date": date_format(max(left))}))
            joined = min(each.joined for each in own if each.joined)
            message = _("%(player)s plays for %(team)s from %(date)s, and so not on %(day)s.")
            raise Invalid(message % (words | {"date": date_format(joined)}))
        if other := self._rival_with(player, team, day):
            raise _in_another_squad(player, other, team)
        check_room(team)

    def _register(self, team: Team, player: Player, day: date | None) -> None:
        """Register the player from their last move before that day, until their next one."""
        history = self._history(player)
        ended = [each for each in history if each.left and each.left <= (day or date.max)]
        last = max(ended, key=lambda each: each.left or date.min, default=None)
        if last and last.team == team:  # The organiser takes back someone who left.
            last.left, last.club = None, ""
            last.save()
            return
        later = [each.joined for each in history if day and each.joined and each.joined > day]
        joined, left = last.left if last else None, min(later, default=None)
        history.append(team.registrations.create(player=player, joined=joined, left=left))
        self._roster.tag(player)

    def _find(self, team: Team, who: PlayerRef, day: date | None, named: Collection[int]) -> Player:
        if who.id is not None:
            return self._roster.player(who)
        found = self._roster.candidates(who)
        own = [each for each in found if each.pk in named or team in self._teams_of(each, day)]
        if day and not own:  # On a card, a name still means someone who has left or is to come.
            own = [each for each in found if any(r.team == team for r in self._history(each))]
        if len(own) == 1:
            return self._roster.complete(own[0], replace(who, club="", number=""))
        if found and not own and (chosen := self._ask_who(team, who, found, day)):
            return chosen
        return self._roster.player(who)

    def _ask_who(
        self, team: Team, who: PlayerRef, found: list[Player], day: date | None
    ) -> Player | None:
        """Ask when the name plays for another team this season, or is more than one player's."""
        in_squads = [each for each in found if self._teams_of(each, day)]
        plays_elsewhere = any(not self._rival_with(each, team, day) for each in in_squads)
        # A program is refused a name of several players, or of another squad in this tournament.
        if not (plays_elsewhere or (questions.is_at_a_page() and (in_squads or len(found) > 1))):
            return None
        # By position, because a player added earlier gets a new id each time the form is sent.
        choices = {str(at): self._label(each, team, day) for at, each in enumerate(found)}
        text = _("The league already has a “%(name)s”. Who is the one that plays for %(team)s?")
        text %= {"name": found[0].name, "team": team}
        choices["new"] = _("Someone else")
        about = name_key(who.name), str(team), list(choices.values())
        answer = questions.ask(Question(text, choices, about, on_confirm="new"))
        if answer == "new":
            return self._roster.add(replace(who, club=who.club or team.player.name))
        return found[int(answer)]

    def _label(self, player: Player, team: Team, day: date | None) -> str:
        """Say whom the player plays for, and what choosing them for this team would do."""
        own_teams = self._teams_of(player, day)
        # A captain may be asked, who is not shown the clubs of a private league's players.
        name = player.full_name if self._tournament.league.is_public else str(player)
        repeats = {"", *(name_key(each.shown_name) for each in own_teams)}
        if name_key(player.club) in repeats and name_key(player.tag) in repeats:
            name = player.name  # The club or the tag would only repeat the team's name.
        others = ", ".join(dict.fromkeys(map(str, own_teams)))
        if self._rival_with(player, team, day):
            text = _("%(player)s, who plays for %(others)s and cannot play for %(team)s too")
        elif own_teams:
            text = _("%(player)s of %(others)s, who stays in that squad and joins %(team)s too")
        else:
            text = _("%(player)s, who joins the squad of %(team)s")
        return text % {"player": name, "others": others, "team": team}


def _in_another_squad(player: Player, other: Team, team: Team) -> Invalid:
    message = _("%(player)s is in the squad of %(other)s, and cannot play for %(team)s.")
    return Invalid(message % {"player": player, "other": other, "team": team})
