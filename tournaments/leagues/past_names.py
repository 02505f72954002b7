"""What teams were called in a season or a tournament, and what told namesakes apart there.

A player who is given a past name or tag is only for showing. Never save one.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet, prefetch_related_objects

from tournaments.leagues import roster
from tournaments.models import (
    Entrant,
    Match,
    Penalty,
    Player,
    Registration,
    Season,
    Team,
    Tournament,
)

When = Season | Tournament


class _Place(NamedTuple):
    """Holds the id of either a season or a tournament."""

    season: int | None = None
    tournament: int | None = None


class _Squad(NamedTuple):
    """Says which team a player was with, and the club that they had if they have since moved."""

    team: str
    club: str = ""


class PastNames:
    """Answers for all of a league's seasons in at most three queries, each made when needed."""

    def __init__(self, league_id: int) -> None:
        self._league_id = league_id
        self._tags: dict[_Place, dict[int, str]] = {}

    def put_on(self, players: Iterable[Player], when: When) -> None:
        for player in players:
            if name := self.of_teams(when).get(player.pk):
                player.name, player.tag = name, ""
            elif player.tag:
                player.tag = self.tags(when).get(player.pk, player.tag)

    def of_teams(self, when: When) -> dict[int, str]:
        """Return, by the player's id, the names of the teams that are now called something else."""
        return self._old_names.get(_place(when), {})

    def tags(self, when: When) -> dict[int, str]:
        """Return, by the player's id, the tags that differ from today's.

        A tournament without squads goes by its season's, once it has finished. Until then its
        players look for themselves under today's tags.
        """
        place = _place(when)
        if isinstance(when, Tournament) and not when.is_team_event:
            if when.season_id is None or when.status != Tournament.Status.FINISHED:
                return {}
            place = _Place(season=when.season_id)
        if place not in self._tags:
            self._tags[place] = self._tags_in(place) if place in self._squads else {}
        return self._tags[place]

    def _tags_in(self, place: _Place) -> dict[int, str]:
        squads, found = self._squads[_Place()] | self._squads[place], {}
        for _key, group in groupby(self._namesakes, lambda player: player.key):
            namesakes = list(group)
            details = [_detail(each, squads.get(each.pk, _Squad(""))) for each in namesakes]
            for player, tag in zip(namesakes, roster.tags_from(details), strict=True):
                if tag != player.tag:
                    found[player.pk] = tag
        return found

    @property
    def _tagged(self) -> QuerySet[Player]:
        return Player.objects.filter(league=self._league_id).exclude(tag="")

    @cached_property
    def _namesakes(self) -> list[Player]:
        return list(self._tagged.order_by("key", "pk"))

    @cached_property
    def _squads(self) -> dict[_Place, dict[int, _Squad]]:
        """Return each namesake's last squad in each place. The empty place stands for today."""
        found: dict[_Place, dict[int, _Squad]] = {}
        registrations = Registration.objects.filter(player__in=self._tagged).oldest_first()
        where = "team__season", "team__entries__tournament"
        rows = registrations.values_list(
            *where, "player", "club", "team__name", "team__player__name"
        )
        for season, tournament, player, club, old_name, name in rows:
            for place in _places(season, tournament):
                found.setdefault(place, {})[player] = _Squad(old_name or name, club)
            found.setdefault(_Place(), {})[player] = _Squad(name)
        return found

    @cached_property
    def _old_names(self) -> dict[_Place, dict[int, str]]:
        found: dict[_Place, dict[int, str]] = {}
        renamed = Team.objects.filter(league=self._league_id).exclude(name="")
        rows = renamed.values_list("season", "entries__tournament", "player", "name")
        for season, tournament, player, name in rows:
            for place in _places(season, tournament):
                found.setdefault(place, {})[player] = name
        return found


def in_matches(matches: Iterable[Match]) -> list[Match]:
    """Name the players of one league's `detailed()` matches as they were then.

    It makes no query unless one of them has a namesake.
    """
    matches, tagged = list(matches), []
    for match in matches:
        for seat in (seat for side in match.sides for seat in side):
            if seat.name != seat.player.name:
                seat.player.name, seat.player.tag = seat.name, ""
            elif seat.player.tag:
                tagged.append((match, seat.player))
    if tagged:
        prefetch_related_objects(matches, "tournament")
        past = PastNames(matches[0].tournament.league_id)
        for match, player in tagged:
            player.tag = past.tags(match.tournament).get(player.pk, player.tag)
    return matches


def in_entrants(entrants: QuerySet[Entrant], tournament: Tournament) -> list[Entrant]:
    found = list(entrants.select_related("player", "partner", "team"))
    players = (player for each in found for player in (each.player, each.partner) if player)
    PastNames(tournament.league_id).put_on(players, tournament)
    return found


def in_penalties(penalties: QuerySet[Penalty], when: When | None) -> list[Penalty]:
    """Name the penalised players as the table of that season or tournament does."""
    found = list(penalties.select_related("player", "tournament"))
    if when:
        PastNames(when.league_id).put_on((each.player for each in found), when)
    return found


def penalties_of(tournament: Tournament) -> list[Penalty]:
    return in_penalties(tournament.penalties.all(), tournament)


def _place(when: When) -> _Place:
    return _Place(season=when.pk) if isinstance(when, Season) else _Place(tournament=when.pk)


def _places(season: int | None, tournament: int | None) -> list[_Place]:
    return [each for each in (_Place(season=season), _Place(tournament=tournament)) if any(each)]


def _detail(player: Player, squad: _Squad) -> str:
    """As in today's tags, a club comes before a team."""
    return (squad.club or player.club) if player.club else squad.team
