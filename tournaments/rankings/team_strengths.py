"""Rating teams for their chances: by their fixtures, or early on by their squads."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from statistics import fmean

from analytics import ratings
from analytics.cards import legs_won, without_scores
from analytics.ratings.summary import AVERAGE, Z95
from analytics.results import MatchResult, Outcome
from tournaments.models import League, Result, Tournament
from tournaments.rankings.rated import team_ids
from tournaments.rankings.strengths import Basis, Estimate, KnownStrengths, Strengths, estimate_of
from tournaments.standings.stored_results import StoredResult

_ENOUGH_FIXTURES = 3  # For each team, on average.
_MOST_INDEPENDENT = 4  # Team-mates are often alike, so a larger squad is not better known.


class TeamStrengths:
    """All that is known of a league's teams. A difference in ratings gives the odds of one leg."""

    def __init__(
        self, league: League, people: KnownStrengths, load: Callable[[], list[StoredResult]]
    ) -> None:
        self._league, self._people, self._load = league, people, load

    def strengths(self, tournament: Tournament) -> tuple[Strengths, Basis]:
        """Use the teams' fixtures, unless those are few and their players have played more."""
        teams = list(tournament.entrants.values_list("player", flat=True))
        by_fixtures, count = self._by_fixtures
        fixtures = sum(by_fixtures.played(teams))
        if fixtures < _ENOUGH_FIXTURES * len(teams):
            squads = dict(tournament.squad_members.values_list("player", "team__player"))
            people = self._people.of_people(tournament.game, list(squads))
            seats = sum(players for players, _game in tournament.card["legs"])
            if sum(people.played(squads)) > seats * fixtures:
                return _by_squads(squads, people), people.basis(list(squads))
        basis = by_fixtures.basis(teams)
        if fixtures:
            basis["fixtures"] = count
        return by_fixtures, basis

    @cached_property
    def _by_fixtures(self) -> tuple[Strengths, int]:
        results = list(self._fixtures())
        if not results:
            return Strengths(), 0
        fit = ratings.fit(results)
        estimates = {int(each.player): estimate_of(each) for each in fit.ratings}
        return Strengths(estimates, fit.settings.spread), len(results)

    def _fixtures(self) -> Iterator[MatchResult]:
        """Yield each fixture as its legs won. One whose legs are not known counts as one leg."""
        teams, tournaments = team_ids(self._league), self._league.tournaments
        by_legs = set(tournaments.filter(card__score="legs").values_list("pk", flat=True))
        by_points = tournaments.filter(card__score="points")
        finals = Result.objects.filter(match__tournament__in=by_points, state=Result.State.FINAL)
        legs_of = dict(finals.values_list("match", "legs"))
        for each in self._load():
            result, sides = each.result, each.result.sides
            if len(sides) == len(result.stayed) == 2 and all({*s.players} <= teams for s in sides):
                if each.tournament in by_legs:
                    won = [side.score for side in sides]
                elif legs := legs_of.get(each.match):
                    won = legs_won(legs)
                else:
                    won = [int(outcome is Outcome.WON) for outcome in result.outcomes()]
                yield without_scores(result, won)


def _by_squads(team_of: dict[int, int], people: Strengths) -> Strengths:
    reach = Z95 * (people.spread or 0)
    stranger = Estimate(AVERAGE, AVERAGE - reach, AVERAGE + reach, 0)
    squads = defaultdict(list)
    for player, team in team_of.items():
        squads[team].append(people.estimates.get(player, stranger))
    return Strengths({team: _mean(squad) for team, squad in squads.items()}, people.spread)


def _mean(squad: Sequence[Estimate]) -> Estimate:
    rating = fmean(each.rating for each in squad)
    reach = fmean(each.high - each.rating for each in squad)
    reach /= min(len(squad), _MOST_INDEPENDENT) ** 0.5
    return Estimate(rating, rating - reach, rating + reach, sum(each.played for each in squad))
