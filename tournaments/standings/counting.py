"""Counting stored results and penalties into rows of standings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum

from analytics.line_ups import LineUp, as_now
from analytics.results import MatchResult
from analytics.scoring import Scoring
from analytics.standings import Row, side_key, standings
from tournaments.models import Entrant, League, Match, Penalty, Season, Seat, Tournament
from tournaments.standings import line_ups, stored_results

By = Literal["player", "side"]
Group = Literal["club", "team"]
ByOrGroup = Literal["player", "side", "club", "team"]
GROUPS: tuple[Group, ...] = ("club", "team")


@dataclass(frozen=True)
class Scope:
    """What a table covers: a league, a season of it, a tournament, or one of its groups.

    Bots are never ranked among people: a league or a season has them only until people play in it.
    Teams' fixtures, divisions and the cups of their season count in their own tournament alone.
    """

    league: League
    season: Season | None = None
    tournament: Tournament | None = None
    stage: str = ""
    is_before_knockout: bool = False  # Only for the table by which entrants qualify.

    def __str__(self) -> str:
        return ":".join(
            [*(str(each and each.pk) for each in (self.season, self.tournament)), self.stage]
        )

    @property
    def tournaments(self) -> QuerySet[Tournament]:
        found = (self.season or self.league).tournaments.all()
        if self.tournament:
            return found.filter(pk=self.tournament.pk)
        divided = self.league.seasons.filter(tournaments__division__gt=0)
        found = found.filter(card={}, division=None).exclude(season__in=divided)
        return found.filter(is_for_bots=False) if self._people_have_played else found

    @cached_property
    def _people_have_played(self) -> bool:
        finished = Match.objects.filter(tournament=OuterRef("pk"), status=Match.Status.FINISHED)
        of_people = (self.season or self.league).tournaments.filter(is_for_bots=False)
        return of_people.filter(Exists(finished)).exists()

    @property
    def penalties(self) -> QuerySet[Penalty]:
        given = Penalty.objects.filter(tournament__in=self.tournaments)
        if self.stage or self.is_before_knockout:
            return given.filter(is_in_knockout=False)
        return given

    @property
    def matches(self) -> QuerySet[Match]:
        matches = Match.objects.filter(tournament__in=self.tournaments)
        return matches.filter(stage=self.stage) if self.stage else matches

    @cached_property
    def chosen_scoring(self) -> dict[str, Any]:
        """Return what was chosen of `Scoring`: by the tournament, or else by the league.

        Where the league leaves a setting as usual and its tournaments all agree, theirs counts.
        """
        if self.tournament:
            return dict(self.tournament.scoring)
        own, usual = vars(scoring(self.league)), vars(Scoring())
        started = list(self.tournaments.exclude(status=Tournament.Status.OPEN))
        shared = {
            name: value
            for name, value in (started[0].scoring if started else {}).items()
            if own[name] == usual[name]
            and len({getattr(scoring(each), name) for each in started}) == 1
        }
        return {**self.league.scoring, **shared}

    @property
    def scoring(self) -> Scoring:
        return _as_scoring(self.chosen_scoring)

    @cached_property
    def present_pairs(self) -> dict[str, LineUp]:
        """Return the changed pairs' line-ups, by player. Wider tables keep pairs as they played."""
        return line_ups.present(self.tournament) if self.tournament else {}

    def as_ranked(self, result: MatchResult, by: By) -> MatchResult:
        """Return the result as this table counts it: a pair keeps its own through a change."""
        return as_now(result, self.present_pairs) if by == "side" else result

    def arguments(self, by: By) -> dict[str, Any]:
        """Return what `standings` needs besides the results and the scoring."""
        return {
            "by": by,
            "names": stored_results.names(self.league, self.tournament or self.season),
            "entrants": self._entrants(by),
            "adjustments": self._adjustments(by),
        }

    def _adjustments(self, by: By) -> dict[str, Decimal]:
        """Count each penalty against its player, and against their pairs in that tournament."""
        given = list(self.penalties.values_list("tournament", "player", "points"))
        if not given:
            return {}
        partners = self._partners({player for _, player, _ in given} if by == "side" else set())
        totals: defaultdict[str, Decimal] = defaultdict(Decimal)
        for tournament, player, points in given:
            keys = {
                side_key({str(player), str(e)}) for e in {player} | partners[tournament, player]
            }
            if by == "side" and (pair := self.present_pairs.get(str(player))):
                keys.add(side_key(pair))
            for key in keys:
                totals[key] -= points
        return dict(sorted(totals.items()))

    def _partners(self, players: set[int]) -> defaultdict[tuple[int, int], set[int]]:
        """Find who is entered or seated with these players, by tournament and player."""
        entrants = Entrant.objects.filter(tournament__in=self.tournaments, partner__isnull=False)
        entrants = entrants.filter(Q(player__in=players) | Q(partner__in=players))
        seats = Seat.objects.filter(player__in=players, match__seats__side=F("side"))
        partners = defaultdict(set)
        for tournament, one, other in (
            *entrants.values_list("tournament", "player", "partner"),
            *seats.values_list("match__tournament", "player", "match__seats__player").distinct(),
        ):
            partners[tournament, one].add(other)
            partners[tournament, other].add(one)
        return partners

    def _entrants(self, by: By) -> list[tuple[str, ...]]:
        if not self.tournament or (by == "side" and self.tournament.format_spec.enters_alone):
            return []
        entrants = self.tournament.entrants.filter(is_struck_out=False)
        if self.stage:
            entrants = entrants.filter(seats__match__in=self.matches).distinct()
        pairs = entrants.values_list("player", "partner")
        return [tuple(str(player) for player in pair if player) for pair in pairs]


def scoring(owner: League | Tournament) -> Scoring:
    return _as_scoring(owner.scoring)


def _as_scoring(settings: Mapping[str, Any]) -> Scoring:
    chosen = Scoring(**settings)
    win, draw, loss = chosen.points
    return replace(chosen, points=(win, draw, loss), order=tuple(chosen.order))


def rows(scope: Scope, by: By, counted: Iterable[MatchResult] | None = None) -> list[Row]:
    """Count the scope's standings. Pass its results as `counted` if you have them already."""
    counted = stored_results.counted(scope.matches) if counted is None else counted
    return standings(
        (scope.as_ranked(each, by) for each in counted), scope.scoring, **scope.arguments(by)
    )


def checksum(matches: QuerySet[Match]) -> list[int]:
    """Return the number of finished matches, and the sums of their ids and of their revisions.

    Ids are never used again and revisions only rise, so any change of result changes it.
    """
    finished = matches.filter(status=Match.Status.FINISHED)
    sums = finished.aggregate(count=Count("pk"), ids=Sum("pk"), revisions=Sum("revision"))
    return [int(value or 0) for value in sums.values()]


def bye_ids(matches: QuerySet[Match]) -> list[int]:
    return sorted(matches.filter(status=Match.Status.BYE, key="").values_list("pk", flat=True))
