"""A player's next match in each tournament: their own seat, or their team's fixture."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import F, Q

from tournaments.models import Match, Player, Seat, Tournament
from tournaments.teams import fixture_list


class Upcoming(NamedTuple):
    match: Match
    side: int
    team: str  # Empty where the seat is the player's own.
    partners: list[Player]

    @property
    def opponents(self) -> list[str]:
        """List the other sides' names. In a bracket, there may be none yet."""
        names = self.match.side_names
        return [name for side, name in enumerate(names) if name and side != self.side]

    @property
    def table(self) -> int | None:
        is_seated = self.match.status == Match.Status.READY and self.match.tournament.is_in_a_hall
        return self.match.table if is_seated else None


def of_player(player: Player) -> list[Upcoming]:
    today = player.league.today
    seats = _seats_to_come(player, today)
    matches = Match.objects.filter(pk__in=seats).select_related("tournament__league").detailed()
    first: dict[int, Upcoming] = {}
    for match in matches.order_by(F("date").asc(nulls_last=True), "round", "table", "pk"):
        if match.tournament_id not in first and not fixture_list.is_off(match):
            side = match.sides[seats[match.pk].side]
            is_own = seats[match.pk].player_id == player.pk
            partners = [seat.player for seat in side if is_own and seat.player_id != player.pk]
            team = "" if is_own else side[0].label
            first[match.tournament_id] = Upcoming(match, seats[match.pk].side, team, partners)
    return soonest_first(first.values())


def soonest_first(found: Iterable[Upcoming]) -> list[Upcoming]:
    """A seat with no date is being waited for, and so counts as today's."""

    def when(each: Upcoming) -> tuple[date, int]:
        return each.match.date or each.match.tournament.league.today, -each.match.pk

    return sorted(found, key=when)


def _seats_to_come(player: Player, today: date) -> dict[int, Seat]:
    """Find, by match, the seats of the player and of a team whose squad has them on that day."""
    unplayed = Seat.objects.filter(
        Q(match__date=None) | Q(match__date__gte=today),
        match__status__in=Match.UNPLAYED,
    )
    unplayed = unplayed.exclude(match__tournament__status=Tournament.Status.FINISHED)
    found = {seat.match_id: seat for seat in unplayed.filter(player=player)}
    registrations = player.registrations.exclude(left__lte=today)
    squads = list(registrations)
    of_teams = unplayed.filter(entrant__team__in=registrations.values("team"))
    for seat in of_teams.select_related("match", "entrant") if squads else ():
        team, day = seat.entrant and seat.entrant.team_id, seat.match.date or today
        if any(each.team_id == team and each.covers(day) for each in squads):
            found.setdefault(seat.match_id, seat)
    return found
