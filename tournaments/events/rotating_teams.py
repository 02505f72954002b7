"""Teams of four and their benches, whose starters enter as individuals. Writes need the lock."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from django.db.models import Count, F
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits
from tournaments.errors import Invalid
from tournaments.events import squads
from tournaments.leagues import namesakes
from tournaments.leagues.namesakes import Entrants
from tournaments.leagues.roster import PlayerRef, TeamRef
from tournaments.models import Entrant, Player, RotatingMember, RotatingTeam, Tournament, texts
from tournaments.standings.exports import ExportSheet

STARTERS = RotatingTeam.STARTERS


class Entries(NamedTuple):
    """Holds each entrant as it was named, and the players who are meant."""

    typed: list[Sequence[PlayerRef]]
    found: list[list[Player]]


class TeamSheet(NamedTuple):
    name: str
    starters: list[Player]
    bench: list[Player]


def set_up(tournament: Tournament, entrants: Entrants, taken: Collection[int] = ()) -> Entries:
    """Find the players and store any teams. In what is returned, starters stand for their team."""
    teams = [_as_team(tournament, entrant) for entrant in entrants]
    _check(tournament, [team for team in teams if team])
    everyone: list[Sequence[PlayerRef]] = []
    for entrant, team in zip(entrants, teams, strict=True):
        everyone += [[who] for who in team.players] if team else [entrant]
    found = namesakes.players_meant(tournament, everyone, taken, with_numbers=True)
    entries, named = Entries([], []), zip(everyone, found, strict=True)
    for team in teams:
        own = list(islice(named, len(team.players) if team else 1))
        if team:
            stored = tournament.rotating_teams.create(name=texts.checked_name(team.name))
            for _typed, players in own:
                for player in players:
                    join(stored, player)
        for typed, players in own[:STARTERS]:
            entries.typed.append(typed)
            entries.found.append(players)
    return entries


def join(team: RotatingTeam, player: Player) -> None:
    if other := team_of(team.tournament_id, player.pk):
        message = _("%(player)s is in the team %(team)s already.")
        raise Invalid(message % {"player": player, "team": other})
    if Entrant.objects.filter(tournament=team.tournament_id, player=player).exists():
        message = _("%(player)s is entered alone, and cannot also play for %(team)s.")
        raise Invalid(message % {"player": player, "team": team})
    if team.members.count() >= limits.SQUAD:
        raise squads.too_many(team.name)
    team.members.create(player=player)


def team_of(tournament: int, player: int) -> RotatingTeam | None:
    return RotatingTeam.objects.filter(tournament=tournament, members__player=player).first()


def has_no_place(entrant: Entrant) -> bool:
    """Say whether this withdrawn entrant is of a team that has all its starters."""
    team = team_of(entrant.tournament_id, entrant.player_id)
    return team is not None and team.starters.count() >= STARTERS


def check_starters(tournament: Tournament) -> None:
    """Refuse the entries just made, if they have given a team a fifth starter."""
    if not tournament.format_spec.enters_alone:
        return
    playing = tournament.rotating_teams.filter(
        members__player__entries__tournament=F("tournament"),
        members__player__entries__has_withdrawn=False,
    )
    if team := playing.annotate(count=Count("members")).filter(count__gt=STARTERS).first():
        message = _("%s has its four starters. A reserve comes in by a substitution.")
        raise Invalid(message % team)


def leave(leaver: Entrant) -> None:
    """Take out of their team someone whose entry was deleted. The first reserve gets the entry."""
    if (team := team_of(leaver.tournament_id, leaver.player_id)) is None:
        return
    team.members.filter(player=leaver.player_id).delete()
    entries = Entrant.objects.filter(tournament=leaver.tournament_id)
    reserve = team.members.exclude(player__in=entries.values("player")).first()
    if reserve and team.starters.count() < STARTERS:
        entries.create(
            tournament_id=leaver.tournament_id,
            player_id=reserve.player_id,
            seed=leaver.seed,
            is_present=leaver.is_present,
        )
    elif not team.members.exists():
        team.delete()


def sheets(tournament: Tournament) -> list[TeamSheet]:
    """List the teams with their players as they stand now."""
    if not tournament.format_spec.enters_alone:
        return []
    members = RotatingMember.objects.filter(team__tournament=tournament)
    if not (listed := list(members.select_related("team", "player").order_by("team", "pk"))):
        return []
    playing = set(tournament.entrants.filter(has_withdrawn=False).values_list("player", flat=True))
    found: dict[int, TeamSheet] = {}
    for member in listed:
        sheet = found.setdefault(member.team_id, TeamSheet(member.team.name, [], []))
        (sheet.starters if member.player_id in playing else sheet.bench).append(member.player)
    return list(found.values())


def for_export(tournament: Tournament) -> ExportSheet:
    """List who is in each team now. The ids are those of an export of results."""
    return ("team", "name", "id", "club", "place"), [
        (team.name, player.name, player.pk, player.club, place)
        for team in sheets(tournament)
        for place, players in (("starter", team.starters), ("bench", team.bench))
        for player in players
    ]


def _as_team(tournament: Tournament, entrant: Sequence[PlayerRef]) -> TeamRef | None:
    first = entrant[0] if len(entrant) == 1 and tournament.format_spec.enters_alone else None
    return first if isinstance(first, TeamRef) and first.players else None


def _check(tournament: Tournament, teams: Sequence[TeamRef]) -> None:
    if not teams:
        return
    if STARTERS * len(teams) > limits.ENTRANTS:
        raise Invalid(_("A tournament takes at most %d entrants.") % limits.ENTRANTS)
    keys = {name_key(each.name) for each in tournament.rotating_teams.all()}
    for team in teams:
        name = texts.checked_name(team.name)
        if name_key(name) in keys:
            raise Invalid(_("Two teams are called “%s”.") % name)
        keys.add(name_key(name))
        if len(team.players) < STARTERS:
            message = _("The team “%(team)s” needs at least four players, and has %(count)d.")
            raise Invalid(message % {"team": name, "count": len(team.players)})
        if len(team.players) > limits.SQUAD:
            raise squads.too_many(name)
