"""The players' own standings in a tournament of teams, counted from the legs that they played.

A leg belongs to the team on whose side it was played, wherever its players have gone since.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from django.db.models import QuerySet

from analytics.results import MatchResult
from analytics.scoring import Scoring
from analytics.standings import Row, standings
from tournaments.cache import cached
from tournaments.models import Entrant, Match, Player, Registration, Seat, Team, Tournament
from tournaments.models.teams import RegistrationQuerySet
from tournaments.standings import counting, stored_results

BY_POINTS = ("points",)
BY_SHARE = ("win-rate", "wins")
# These only order the rows that share a rank: a leg whose winner was tapped has no real score.
_WITHIN_A_RANK = ("difference", "for")


class Average(NamedTuple):
    row: Row
    team: str  # The teams that the player has played for, in order, or else is registered with.

    def as_dict(self) -> dict[str, str | float]:
        return self.row.as_dict() | {"team": self.team}


class TeamLeg(NamedTuple):
    result: MatchResult
    teams: Sequence[int | None]  # The id of each side's `Team`.
    squad_day: date | None


def scoring(tournament: Tournament, order: tuple[str, ...] = BY_POINTS) -> Scoring:
    """Score a leg as a fixture is scored, unless winning a fixture earns nothing by itself."""
    win, _draw, loss = points = counting.scoring(tournament).points
    return Scoring(points, order) if win > loss else Scoring(order=order)


def table(
    tournament: Tournament, order: tuple[str, ...] = BY_POINTS, least_played: int = 0
) -> Sequence[Average]:
    """List everyone in a squad or on a card who has played at least that many legs, best first."""
    key = f"averages:{tournament.pk}:{','.join(order)}"
    everyone = cached(tournament.league, key, lambda: _count(tournament, order))
    ranks: dict[int, int] = {}
    listed = (each for each in everyone if each.row.played >= least_played)
    return [
        Average(replace(row, rank=ranks.setdefault(row.rank, place)), team)
        for place, (row, team) in enumerate(listed, 1)
    ]


def of_team(entrant: Entrant) -> list[tuple[Player, Row]]:
    """List the squad and its former players, with the legs that they played for this team.

    A row's rank is the player's place among all who have played in the tournament. It is 0 for one
    who has also played for another team, since that place rests on legs which the row leaves out.
    """
    tournament = entrant.tournament
    legs = team_legs(tournament.matches.filter(pk__in=entrant.seats.values("match")))
    ours = [_for_team(leg, entrant.team_id) for leg in legs]
    squad = Registration.objects.current().filter(team=entrant.team_id)
    members = map(str, squad.values_list("player", flat=True))
    rows = _ranked(tournament, BY_POINTS, ours, members)
    listed = Player.objects.filter(pk__in=[row.players[0] for row in rows])
    players = {each.pk: each for each in stored_results.as_called(listed, tournament)}
    whole = table(tournament, least_played=1)
    places = {(row.players, row.played): row.rank for row, _team in whole}
    rows.sort(key=lambda row: not row.played)
    rows = [replace(row, rank=places.get((row.players, row.played), 0)) for row in rows]
    return [(players[int(row.players[0])], row) for row in rows]


def team_legs(matches: QuerySet[Match]) -> list[TeamLeg]:
    """Return the legs that were played in these fixtures, oldest first."""
    seats = Seat.objects.filter(match__in=matches)
    teams, due = {}, {}
    for match, side, team, day in seats.values_list(
        "match", "side", "entrant__team", "match__date"
    ):
        teams[match, side], due[match] = team, day
    legs = [
        TeamLeg(
            leg.result,
            [teams.get((leg.match, side)) for side in (0, 1)],
            due.get(leg.match) or leg.result.day,
        )
        for leg in stored_results.legs(matches)
    ]
    return sorted(legs, key=lambda leg: leg.squad_day or date.min)


def registrations(tournament: Tournament) -> RegistrationQuerySet:
    """Return those with the tournament's teams, unless a team is struck out."""
    counted = tournament.entrants.filter(is_struck_out=False)
    return Registration.objects.filter(team__in=counted.values("team"))


def _count(tournament: Tournament, order: tuple[str, ...]) -> list[Average]:
    legs = team_legs(tournament.matches.all())
    played_for: defaultdict[str, list[int | None]] = defaultdict(list)
    for leg in legs:
        for side, team in zip(leg.result.sides, leg.teams, strict=True):
            for key in side.players:
                played_for[key].append(team)
    squads: defaultdict[str, list[int | None]] = defaultdict(list)
    for player, team in registrations(tournament).current().values_list("player", "team"):
        squads[str(player)].append(team)
    teams = Team.objects.filter(entries__tournament=tournament).select_related("player")
    names = {team.pk: team.shown_name for team in teams}

    def teams_of(key: str) -> str:
        own = dict.fromkeys(played_for.get(key) or squads[key])
        return ", ".join(names[pk] for pk in own if pk in names)

    rows = _ranked(tournament, order, [leg.result for leg in legs], squads)
    return [Average(row, teams_of(row.players[0])) for row in rows]


def _for_team(leg: TeamLeg, team_id: int | None) -> MatchResult:
    """Return the leg with no players on the other team's side."""
    sides = zip(leg.result.sides, leg.teams, strict=True)
    kept = (side if team == team_id else replace(side, players=()) for side, team in sides)
    return replace(leg.result, sides=tuple(kept))


def _ranked(
    tournament: Tournament, order: tuple[str, ...], legs: list[MatchResult], members: Iterable[str]
) -> list[Row]:
    counted = standings(
        legs,
        scoring(tournament, (*order, *_WITHIN_A_RANK)),
        names=stored_results.names(tournament.league),
        entrants=[(player,) for player in members],
    )
    rows = counted[:1]
    for above, row in pairwise(counted):
        is_level = row.rank == above.rank or row.split_by in _WITHIN_A_RANK
        rows.append(replace(row, rank=rows[-1].rank, split_by=None) if is_level else row)
    return rows
