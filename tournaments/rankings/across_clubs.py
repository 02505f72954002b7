"""The matches of a federation's player: those of the federation, and those of its clubs."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.federations import licences
from tournaments.models import Player, Result
from tournaments.rankings import appearances
from tournaments.rankings.appearances import Appearance, Listed
from tournaments.standings import places


class ListedAs(NamedTuple):
    """Names a match, and the player of its own league who played in it."""

    player: Player
    listed: Listed


def plays_in(player: Player, club_ids: Collection[int]) -> bool:
    """Say whether a federation's player is also a player of one of these clubs."""
    if not club_ids:
        return False
    return Player.objects.filter(pk__in=licences.in_clubs_as(player), league__in=club_ids).exists()


class Matches:
    """Lists one person's matches. Those of a club are left out unless its id is in `visible`."""

    def __init__(self, player: Player, visible: Collection[int]) -> None:
        self._player, self._visible = player, visible

    def listed(self, other: Player | None = None, most: int | None = None) -> list[ListedAs]:
        """List them newest first, or only those in which `other` played too."""
        names = self._names_of(self._player)
        others: Sequence[Player | None] = self._names_of(other) if other else [None]
        found = [
            ListedAs(name, each)
            for name in names
            for rival in others
            if rival is None or rival.league_id == name.league_id
            for each in appearances.listed(name, rival, most)
        ]
        if len(names) == 1:
            return found
        matches = {each.listed.match for each in found}
        finals = Result.objects.filter(match__in=matches, state=Result.State.FINAL)
        position = places.positions(places.of_results(finals))
        return sorted(found, key=lambda each: -position.get(each.listed.match, 0))[:most]

    def read(self, shown: Sequence[ListedAs]) -> list[Appearance]:
        by_name = defaultdict(list)
        for name, listed in shown:
            by_name[name].append(listed)
        found = [each for name, own in by_name.items() for each in appearances.read(name, own)]
        if all(name == self._player for name in by_name):
            return found
        position = {each.listed.match: at for at, each in enumerate(shown)}
        return self._renamed(sorted(found, key=lambda each: position[each.match.pk]))

    def _names_of(self, player: Player) -> list[Player]:
        ids = licences.in_clubs_as(player) if self._visible else []
        in_clubs = Player.objects.filter(pk__in=ids).select_related("league").order_by("pk")
        return [player, *(each for each in in_clubs if each.league_id in self._visible)]

    def _renamed(self, found: list[Appearance]) -> list[Appearance]:
        met = {p for each in found for side in each.opponents for p in side.players}
        met.update(p for each in found for p in each.partners)
        same = {each.pk: each.pk for each in met}
        same |= licences.identities_among(self._player.league, Q(pk__in=list(same)))
        own = self._player.league.players.in_bulk(same.values())
        unknown = Player(name=_("Unlisted player"))

        def renamed(players: list[Player]) -> list[Player]:
            return [own.get(same[each.pk], unknown) for each in players]

        return [
            each._replace(
                partners=renamed(each.partners),
                opponents=[s._replace(players=renamed(s.players)) for s in each.opponents],
            )
            for each in found
        ]
