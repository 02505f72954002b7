"""Where play has got to, as a hall sees it: one round, at numbered tables."""

from dataclasses import dataclass

from analytics.names import plain
from tournaments.leagues import past_names
from tournaments.models import Entrant, Match, Player, Seat, Tournament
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


@dataclass(frozen=True)
class Table:
    """Who sits in one match. Its players have only their ids, and their names of that season."""

    match_id: int
    number: int
    sides: list[list[Player]]

    @property
    def seating(self) -> str:
        return Match.seating_of(self.match_id, [[each.pk for each in side] for side in self.sides])


def round_matches(tournament: Tournament, number: int) -> MatchQuerySet:
    return Match.objects.filter(tournament=tournament, round=number).in_order().detailed()


def matches_at_tables(tournament: Tournament, number: int) -> list[Match]:
    return past_names.in_matches(each for each in _shown(tournament, number) if each.takes_result)


def at_table(tournament: Tournament, number: int, table: int) -> Match | None:
    found = round_matches(tournament, number).filter(table=table)
    return next((match for match in found if match.takes_result), None)


def tables_of(tournament: Tournament, number: int) -> list[Table]:
    """List who sits in each of the round's matches. For 2,000 players, models would be too slow."""
    seats = Seat.objects.filter(match__in=_shown(tournament, number).values("pk"))
    seats = seats.exclude(match__status=Match.Status.WAITING)
    seats = seats.order_by("match__table", "match", "side", "pk")
    player = "player", Seat.NAME, "player__name", "player__tag", "player__club"
    tables: dict[int, Table] = {}
    past = past_names.PastNames(tournament.league_id)
    for match, table, side, pk, name, present_name, tag, club in seats.values_list(
        "match", "match__table", "side", *player
    ):
        sides = tables.setdefault(match, Table(match, table, [])).sides
        sides += ([] for _ in range(side + 1 - len(sides)))
        own_tag = past.tags(tournament).get(pk, tag) if tag and name == present_name else ""
        sides[side].append(Player(pk=pk, name=name, tag=own_tag, club=club))
    return list(tables.values())


def places(tournament: Tournament, number: int) -> list[PlayerPlace]:
    """List the round's players by name, each with their table, partners and opponents."""
    places = [
        PlayerPlace(
            player=player,
            table=table.number if Match.has_opponents(table.sides) else None,
            partners=[other for other in side if other is not player],
            opponents=Match.names_of(each for each in table.sides if each and each is not side),
        )
        for table in tables_of(tournament, number)
        for side in table.sides
        for player in side
    ]
    return sorted(places, key=lambda place: plain(str(place.player)))


def unseated(tournament: Tournament, places: list[PlayerPlace]) -> list[Entrant]:
    """Return the entrants who have no place in the round: latecomers, and those who are out."""
    seated = {place.player.pk for place in places}
    entrants = tournament.entrants.exclude(player__in=seated)
    return past_names.in_entrants(entrants, tournament)


def _shown(tournament: Tournament, number: int) -> MatchQuerySet:
    matches = round_matches(tournament, number)
    return matches[:MOST_LADDER_TABLES] if tournament.is_ladder else matches
