"""Where play has got to, as a hall sees it: one round, at numbered tables."""

from dataclasses import dataclass

from django.db.models import Max, Min

from analytics.names import plain
from tournaments.models import Clock, Entrant, Match, Player, Result, Tournament
from tournaments.models.matches import MatchQuerySet


@dataclass(frozen=True)
class Place:
    """One player's seat. A rest or a bye has no table."""

    player: Player
    table: int | None
    partners: list[Player]
    opponents: list[str]


def current_round(tournament: Tournament) -> int:
    """The last that has begun, or 0."""
    begun = tournament.matches.exclude(status=Match.Status.WAITING)
    return begun.aggregate(last=Max("round"))["last"] or 0


def round_in_play(tournament: Tournament) -> int:
    """The first round with a table still out, or else the last that was played."""
    out = tournament.matches.filter(status__in=Match.IN_PLAY)
    return out.aggregate(first=Min("round"))["first"] or current_round(tournament)


def round_matches(tournament: Tournament, number: int) -> MatchQuerySet:
    return Match.objects.filter(tournament=tournament, round=number).in_order().detailed()


def tables(tournament: Tournament, number: int) -> list[Match]:
    return [match for match in round_matches(tournament, number) if match.takes_result]


def at_table(tournament: Tournament, table: int) -> Match | None:
    found = round_matches(tournament, round_in_play(tournament)).filter(table=table)
    return next((match for match in found if match.takes_result), None)


def seating(tournament: Tournament, number: int) -> list[Place]:
    """By name."""
    places = [
        Place(
            player=seat.player,
            table=match.table if match.takes_result else None,
            partners=[other.player for other in side if other != seat],
            opponents=[name for i, name in enumerate(match.side_names) if name and i != index],
        )
        for match in round_matches(tournament, number).exclude(status=Match.Status.WAITING)
        for index, side in enumerate(match.sides)
        for seat in side
    ]
    return sorted(places, key=lambda place: plain(str(place.player)))


def unseated(tournament: Tournament, places: list[Place]) -> list[Entrant]:
    """Return the entrants who have no place in the round: latecomers, and those who are out."""
    seated = {place.player.pk for place in places}
    entrants = tournament.entrants.select_related("player", "partner")
    return [each for each in entrants if each.player_id not in seated]


def clock(tournament: Tournament, number: int) -> Clock | None:
    return Clock.objects.filter(tournament=tournament, round=number).first()


def sent_in(matches: list[Match]) -> dict[int, list[Result]]:
    """What the players have sent for each match: one result for each different score."""
    sent: dict[int, dict[str, Result]] = {match.pk: {} for match in matches}
    for result in Result.objects.filter(match__in=matches, state=Result.State.SUBMITTED):
        sent[result.match_id].setdefault(f"{result.scores}{result.games}", result)
    return {pk: list(each.values()) for pk, each in sent.items()}
