"""One team's season: its fixtures in its division and its cups, and its place in the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from analytics.standings import Row
from tournaments.models import Entrant, Match, Tournament
from tournaments.models.matches import MatchQuerySet
from tournaments.standings import counting, tables
from tournaments.teams import fixture_list, links

NEIGHBOURS = 2  # The rows above a team, and below it, that its page shows.


@dataclass(frozen=True)
class TeamFixture:
    """Shows a fixture from one team's side."""

    match: Match
    side: int
    today: date

    @property
    def opponent(self) -> str:
        names = self.match.side_names
        return names[1 - self.side] if len(names) == 2 else ""

    @property
    def score(self) -> str:
        """Return the score with this team's first."""
        scores = self.match.result.scores if self.match.result else []
        return "–".join(map(str, reversed(scores) if self.side else scores))

    @property
    def outcome(self) -> str:
        if self.match.status != Match.Status.FINISHED or not self.match.result:
            return ""
        if self.match.winner == self.side:
            return "won"
        return "drawn" if self.match.winner is None and not self.match.result.forfeits else "lost"

    @property
    def is_past_result(self) -> bool:
        """Say whether it has an outcome, and is not a walkover whose date is still to come."""
        is_ahead = (self.match.day or self.today) > self.today
        return bool(self.outcome) and not (is_ahead and fixture_list.is_off(self.match))

    @property
    def is_overdue(self) -> bool:
        is_past = self.match.date is not None and self.match.date < self.today
        return is_past and self.match.status == Match.Status.READY

    @property
    def is_to_come(self) -> bool:
        is_unplayed = self.match.status in Match.UNPLAYED
        is_ahead = (self.match.date or self.today) >= self.today
        return is_unplayed and is_ahead and not fixture_list.is_off(self.match)


class Place(NamedTuple):
    tournament: Tournament
    row: Row
    teams: int
    nearby: Sequence[Row]
    stage: str


def matches_of(team: Entrant) -> MatchQuerySet:
    matches = Match.objects.filter(seats__entrant__in=links.entries_of(team))
    return matches.select_related("tournament__league", "tournament__season").detailed()


def fixtures(team: Entrant) -> list[TeamFixture]:
    """List the team's fixtures by date. Those without one come last, by round."""
    today = team.tournament.league.today
    matches = matches_of(team).order_by("tournament", "round", "pk")
    return [
        TeamFixture(match, side_of(team, match), today)
        for match in sorted(matches, key=lambda match: match.day or date.max)
    ]


def last_result(listed: Sequence[TeamFixture]) -> TeamFixture | None:
    past = (each for each in reversed(listed) if each.is_past_result)
    return max(past, key=lambda each: each.match.day or date.min, default=None)


def side_of(team: Entrant, match: Match) -> int:
    return next(s.side for side in match.sides for s in side if s.player_id == team.player_id)


def place(team: Entrant) -> Place | None:
    """Return the team's place in this tournament's table or, from a cup, in its division's."""
    for entry in (team, *links.entries_of(team)):
        tournament = entry.tournament
        if tournament.ends_in_bracket and not tournament.has_groups:
            continue
        in_group = tournament.matches.filter(seats__entrant=entry, stage__startswith="group-")
        stage = in_group.values_list("stage", flat=True).first() or ""
        scope = counting.Scope(tournament.league, None, tournament, stage)
        rows = list(tables.for_page(scope, "side").rows)
        for at, row in enumerate(rows):
            if row.players == (str(team.player_id),):
                first = max(0, min(at - NEIGHBOURS, len(rows) - 2 * NEIGHBOURS - 1))
                nearby = rows[first : first + 2 * NEIGHBOURS + 1]
                return Place(tournament, row, len(rows), nearby, stage)
    return None
