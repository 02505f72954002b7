"""Choosing the ratings of players or teams that a tournament's chances start from, in a worker."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple, NotRequired, TypedDict

from analytics import ratings
from analytics.cards import legs_won, without_scores
from analytics.ratings.summary import AVERAGE, Z95
from analytics.results import MatchResult, Outcome
from tournaments import games
from tournaments.leagues.roster import entered
from tournaments.models import League, Match, Ranking, Rating, Registration, Result, Tournament
from tournaments.rankings.rated import team_ids, with_grounds
from tournaments.standings.stored_results import StoredResult

# With fewer matches each than this, on average, other games are used to rate the entrants.
_ENOUGH_MATCHES = 10
_ENOUGH_FIXTURES = 3  # For each team, on average.
_MOST_INDEPENDENT = 4  # Team-mates are often alike, so a larger squad is not better known.


class Estimate(NamedTuple):
    """A rating with its 95% interval, and the number of matches behind it."""

    rating: float
    low: float
    high: float
    played: int


class Basis(TypedDict):
    """What a forecast was made from: matches by game, and how many players had no rating."""

    matches: dict[str, int]
    is_from_ladder: bool
    unrated: int
    fixtures: NotRequired[int]  # If teams were rated by their fixtures. Then `unrated` is teams.
    home: NotRequired[float]  # What a team gains at home, in rating points, if it gains anything.


@dataclass(frozen=True)
class Strengths:
    """Estimates on one scale, by player. `spread` is the doubt about a player who has none.

    `home` is what a team gains in each leg by playing at home, in rating points.
    """

    estimates: Mapping[int, Estimate] = field(default_factory=dict)
    spread: float | None = None
    matches: Mapping[str, int] = field(default_factory=dict)
    is_from_ladder: bool = False
    home: float = 0

    def played(self, players: Iterable[int]) -> list[int]:
        """List the number of matches of each of these players who has an estimate."""
        return [self.estimates[each].played for each in players if each in self.estimates]

    def worth(self, game: str, players: Sequence[int]) -> tuple[int, bool, int]:
        """Order sources: by players rated, then enough matches of this game, then matches."""
        played = self.played(players)
        is_enough = game in self.matches and sum(played) >= _ENOUGH_MATCHES * len(players)
        return len(played), is_enough, sum(played)

    def basis(self, players: Sequence[int]) -> Basis:
        rated = len(self.played(players))
        matches = dict(self.matches) if rated else {}
        return Basis(
            matches=matches, is_from_ladder=self.is_from_ladder, unrated=len(players) - rated
        )


class KnownStrengths:
    """All that is known of a league's players.

    `rankings` has each ranking with its ratings. `results_of` gives people's matches of a game.
    """

    def __init__(
        self,
        rankings: Iterable[tuple[Ranking, Iterable[Rating]]],
        results_of: Callable[[str], Iterable[MatchResult]],
    ) -> None:
        self._results_of = results_of
        self._of_people: dict[str, Strengths] = {}
        self._of_bots: dict[str, Strengths] = {}
        self._pooled: dict[tuple[str, ...], Strengths] = {}
        for ranking, rows in rankings:
            by_game = self._of_bots if ranking.is_for_bots else self._of_people
            by_game[ranking.game] = _stored(ranking, {row.player_id: row for row in rows})

    def strengths(self, tournament: Tournament) -> tuple[Strengths, Basis]:
        """Choose the ratings that say most about the entrants, and describe the choice."""
        versions = dict(entered(tournament).values_list("pk", "bot"))
        players = list(versions)
        if tournament.is_for_bots:
            sources = [*_ladders(versions), *self._of_bots.values(), Strengths()]
            best = max(sources, key=lambda each: each.worth(tournament.game, players))
        else:
            best = self.of_people(tournament.game, players)
        return best, best.basis(players)

    def of_people(self, game: str, players: Sequence[int]) -> Strengths:
        return self._pool(self._games_for(game, players))

    def _games_for(self, game: str, players: Sequence[int]) -> tuple[str, ...]:
        """Choose this game and the results that name none, or all games if those are too few."""
        played = Counter({name: sum(s.played(players)) for name, s in self._of_people.items()})
        alike = {game, games.OTHER}
        is_enough = sum(played[name] for name in alike) >= _ENOUGH_MATCHES * len(players)
        return tuple(sorted(name for name in (alike if is_enough else played) if played[name]))

    def _pool(self, names: tuple[str, ...]) -> Strengths:
        """Rate people on these games together, since ratings fitted apart share no scale."""
        if len(names) < 2:
            return self._of_people[names[0]] if names else Strengths()
        if names not in self._pooled:
            fit = ratings.fit([result for name in names for result in self._results_of(name)])
            self._pooled[names] = Strengths(
                {int(each.player): estimate_of(each) for each in fit.ratings},
                fit.settings.spread,
                {name: self._of_people[name].matches[name] for name in names},
            )
        return self._pooled[names]


def _ladders(versions: Mapping[int, int | None]) -> Iterator[Strengths]:
    """Read the site's ladders for a league's players. `versions` has each player's bot version."""
    players = {version: player for player, version in versions.items()}
    rankings = Ranking.objects.filter(league__slug=League.ARENA, period="")
    for ranking in rankings.select_related("league").order_by("game"):
        rows = ranking.ratings.filter(player__bot__in=players).select_related("player")
        yield _stored(ranking, {players[row.player.bot_id]: row for row in rows.defer("profile")})


def _stored(ranking: Ranking, rows: Mapping[int, Rating]) -> Strengths:
    return Strengths(
        {player: estimate_of(row) for player, row in rows.items()},
        ranking.report["settings"]["spread"],
        {ranking.game: ranking.matches},
        ranking.league.is_arena,
    )


def estimate_of(row: Rating | ratings.PlayerRating) -> Estimate:
    return Estimate(row.rating, row.low, row.high, row.played)


class TeamStrengths:
    """All that is known of a league's teams. A difference in ratings gives the odds of one leg."""

    def __init__(
        self, league: League, people: KnownStrengths, load: Callable[[], list[StoredResult]]
    ) -> None:
        self._league, self._people, self._load = league, people, load

    def strengths(self, tournament: Tournament) -> tuple[Strengths, Basis]:
        """Rate the teams. Whatever rates them, it is the fixtures that show what home is worth."""
        strengths, basis = self._best_known(tournament)
        if home := self._by_fixtures[0].home:
            basis["home"] = home
        return replace(strengths, home=home), basis

    def _best_known(self, tournament: Tournament) -> tuple[Strengths, Basis]:
        """Use the teams' fixtures, unless those are few and their players have played more."""
        teams = list(tournament.entrants.values_list("player", flat=True))
        by_fixtures, count = self._by_fixtures
        fixtures = sum(by_fixtures.played(teams))
        if fixtures < _ENOUGH_FIXTURES * len(teams):
            members = Registration.objects.of(tournament).current()
            squads = dict(members.values_list("player", "team__player"))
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
        matches = Match.objects.filter(tournament__league=self._league)
        results = [each.result for each in with_grounds(matches, list(self._fixtures()))]
        if not results:
            return Strengths(), 0
        fit = ratings.fit(results)
        estimates = {int(each.player): estimate_of(each) for each in fit.ratings}
        home = fit.home.points if fit.home else 0
        return Strengths(estimates, fit.settings.spread, home=home), len(results)

    def _fixtures(self) -> Iterator[StoredResult]:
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
                yield each._replace(result=without_scores(result, won))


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
