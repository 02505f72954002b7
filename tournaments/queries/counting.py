"""Counting stored results and penalties into rows, afresh."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from django.db.models import Count, QuerySet, Sum

from analytics.results import Result
from analytics.scoring import Scoring
from analytics.standings import Row, standings
from tournaments.models import League, Match, Penalty, Season, Tournament
from tournaments.queries import results

By = Literal["player", "side"]


@dataclass(frozen=True)
class Scope:
    """What a table covers: a league, a season of it, a tournament, or one of its groups."""

    league: League
    season: Season | None = None
    tournament: Tournament | None = None
    stage: str = ""

    def __str__(self) -> str:
        return ":".join(
            [*(str(each and each.pk) for each in (self.season, self.tournament)), self.stage]
        )

    @property
    def tournaments(self) -> QuerySet[Tournament]:
        found = (self.season or self.league).tournaments.all()
        return found.filter(pk=self.tournament.pk) if self.tournament else found

    @property
    def matches(self) -> QuerySet[Match]:
        matches = Match.objects.filter(tournament__in=self.tournaments)
        return matches.filter(stage=self.stage) if self.stage else matches

    @property
    def scoring(self) -> Scoring:
        return scoring(self.tournament or self.league)

    def arguments(self, by: By) -> dict[str, Any]:
        """What `standings` needs besides the results and the scoring."""
        penalties = Penalty.objects.filter(tournament__in=self.tournaments).order_by("player")
        totals = penalties.values_list("player").annotate(Sum("points"))
        return {
            "by": by,
            "names": results.names(self.league),
            "entrants": self._entrants(by),
            "adjustments": {str(player): -points for player, points in totals},
        }

    def _entrants(self, by: By) -> list[tuple[str, ...]]:
        if not self.tournament or (by == "side" and self.tournament.format == "rotating"):
            return []
        entrants = self.tournament.entrants.all()
        if self.stage:
            entrants = entrants.filter(seats__match__in=self.matches).distinct()
        pairs = entrants.values_list("player", "partner")
        return [tuple(str(player) for player in pair if player) for pair in pairs]


def scoring(owner: League | Tournament) -> Scoring:
    chosen = Scoring(**owner.scoring)
    win, draw, loss = chosen.points
    return replace(chosen, points=(win, draw, loss), order=tuple(chosen.order))


def rows(scope: Scope, by: By, counted: Iterable[Result] | None = None) -> list[Row]:
    """`counted` is the scope's results, if the caller has them already."""
    counted = results.counted(scope.matches) if counted is None else counted
    return standings(counted, scope.scoring, **scope.arguments(by))


def checksum(matches: QuerySet[Match]) -> list[int]:
    """Of the finished ones: their number, and the sums of their ids and of their revisions.

    Ids are never used again and revisions only rise, so any change of result changes it.
    """
    finished = matches.filter(status=Match.Status.FINISHED)
    sums = finished.aggregate(count=Count("pk"), ids=Sum("pk"), revisions=Sum("revision"))
    return [int(value or 0) for value in sums.values()]


def bye_ids(matches: QuerySet[Match]) -> list[int]:
    return sorted(matches.filter(status=Match.Status.BYE, key="").values_list("pk", flat=True))
