"""The players' own standings in a tournament of teams, counted from the legs that they played."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from analytics.scoring import Scoring
from analytics.standings import Row, standings
from tournaments.cache import cached
from tournaments.models import Player, Registration, Tournament
from tournaments.standings import counting, stored_results

BY_POINTS = ("points", "difference", "for")
BY_SHARE = ("win-rate", "wins", "difference")


class Average(NamedTuple):
    row: Row
    team: Player | None

    def as_dict(self) -> dict[str, str | float]:
        return self.row.as_dict() | {"team": self.team.name if self.team else ""}


def scoring(tournament: Tournament, order: tuple[str, ...] = BY_POINTS) -> Scoring:
    """Score a leg as a fixture is scored, unless winning a fixture earns nothing by itself."""
    win, _draw, loss = points = counting.scoring(tournament).points
    return Scoring(points, order) if win > loss else Scoring(order=order)


def table(
    tournament: Tournament, order: tuple[str, ...] = BY_POINTS, least_played: int = 0
) -> Sequence[Average]:
    """List everyone in a squad who has played at least that many legs, best first."""
    league = tournament.league

    def count() -> list[Average]:
        members = Registration.objects.current().select_related("team__player")
        members = members.filter(
            team__in=tournament.entrants.filter(is_struck_out=False).values("team")
        )
        teams = {str(member.player_id): member.team.player for member in members}
        rows = standings(
            (each.result for each in stored_results.legs(tournament.matches.all())),
            scoring(tournament, order),
            names=stored_results.names(league),
            entrants=[(player,) for player in teams],
        )
        return [Average(row, teams.get(row.players[0])) for row in rows]

    everyone = cached(league, f"averages:{tournament.pk}:{','.join(order)}", count)
    ranks: dict[int, int] = {}
    listed = (each for each in everyone if each.row.played >= least_played)
    return [
        Average(replace(row, rank=ranks.setdefault(row.rank, place)), team)
        for place, (row, team) in enumerate(listed, 1)
    ]
