"""Where play has got to, as a hall sees it: one round, at numbered tables."""

from dataclasses import dataclass

from analytics.names import plain
from tournaments.models import Entrant, Match, Player, Tournament
from tournaments.models.matches import MatchQuerySet

# A round of a ladder has no limit: a file without dates puts all its matches in one.
MOST_LADDER_TABLES = 200


@dataclass(frozen=True)
class PlayerPlace:
    """One player's seat. A rest or a bye has no table."""

    player: Player
    table: int | None
    partners: list[Player]
    opponents: list[str]


def round_matches(tournament: Tournament, number: int) -> MatchQuerySet:
    return Match.objects.filter(tournament=tournament, round=number).in_order().detailed()


def matches_at_tables(tournament: Tournament, number: int) -> list[Match]:
    return [match for match in _shown(tournament, number) if match.takes_result]


def at_table(tournament: Tournament, number: int, table: int) -> Match | None:
    found = round_matches(tournament, number).filter(table=table)
    return next((match for match in found if match.takes_result), None)


def places(tournament: Tournament, number: int) -> list[PlayerPlace]:
    """List the round's players by name, each with their table, partners and opponents."""
    places = [
        PlayerPlace(
            player=seat.player,
            table=match.table if match.takes_result else None,
            partners=[other.player for other in side if other != seat],
            opponents=[name for i, name in enumerate(match.side_names) if name and i != index],
        )
        for match in _shown(tournament, number)
        if match.status != Match.Status.WAITING
        for index, side in enumerate(match.sides)
        for seat in side
    ]
    return sorted(places, key=lambda place: plain(str(place.player)))


def unseated(tournament: Tournament, places: list[PlayerPlace]) -> list[Entrant]:
    """Return the entrants who have no place in the round: latecomers, and those who are out."""
    seated = {place.player.pk for place in places}
    entrants = tournament.entrants.select_related("player", "partner")
    return [each for each in entrants if each.player_id not in seated]


def _shown(tournament: Tournament, number: int) -> MatchQuerySet:
    matches = round_matches(tournament, number)
    return matches[:MOST_LADDER_TABLES] if tournament.is_ladder else matches
