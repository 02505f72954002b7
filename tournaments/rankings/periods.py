"""Which results a ranking counts, and which earlier ones its ratings also rest on."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet

from tournaments.federations import clubs, weights
from tournaments.models import Match, Ranking
from tournaments.rankings.rated import rated_results
from tournaments.standings import stored_results
from tournaments.standings.stored_results import StoredResult


class Period(NamedTuple):
    """Holds the results that are `counted`, and all that are `known` by the period's end.

    Both are oldest first. `since` is the period's first playing day, unless it is all time.
    """

    counted: list[StoredResult]
    known: list[StoredResult]
    since: date | None


def all_matches_of(ranking: Ranking) -> QuerySet[Match]:
    """Return the matches of the ranking's game, and all fixtures, whose legs may be of any game."""
    tournaments = clubs.tournaments(ranking.league).filter(is_for_bots=ranking.is_for_bots)
    of_game = Q(game=ranking.game) | Q(tournament__in=list(tournaments.exclude(card={})))
    return Match.objects.filter(of_game, tournament__in=tournaments)


def matches_of(ranking: Ranking) -> QuerySet[Match]:
    """Return those of `all_matches_of` that are in the ranking's season and between its dates."""
    matches = all_matches_of(ranking)
    if ranking.season:
        own = ranking.season.tournaments.values_list("pk", flat=True)
        of_clubs = weights.of_clubs(ranking.league, ranking.season)
        inside = [*own, *of_clubs.values_list("tournament", flat=True)]
        matches = matches.filter(tournament__in=inside)
    if ranking.since or ranking.until:
        days = (ranking.since or date.min, ranking.until or date.max)
        matches = matches.filter(results__state="final", results__played_on__range=days)
    return matches


def period_of(ranking: Ranking, played: list[StoredResult] | None = None) -> Period:
    """Divide up the results of the ranking's game. Pass them as `played` if you have them."""
    if played is None:
        matches = all_matches_of(ranking)
        every_game = rated_results(ranking.league, matches, stored_results.played(matches))
        played = [each for each in every_game if each.game == ranking.game]
    played = sorted(played, key=lambda each: (each.result.day or date.min, each.match))
    if not (ranking.season or ranking.since or ranking.until):
        return Period(played, played, None)
    inside = set(matches_of(ranking).values_list("pk", flat=True))
    if not (counted := [each for each in played if each.match in inside]):
        return Period([], [], None)
    days = [each.result.day for each in counted if each.result.day]
    of_later_seasons = _tournaments_after(ranking)

    def is_known(each: StoredResult) -> bool:
        if days and each.result.day:
            return each.result.day <= days[-1]
        return each.tournament not in of_later_seasons

    return Period(counted, list(filter(is_known, played)), days[0] if days else None)


def _tournaments_after(ranking: Ranking) -> set[int]:
    """Return the tournaments of later seasons. Where dates are missing, the seasons give order."""
    if not ranking.season:
        return set()
    later = ranking.league.tournaments.filter(season__gt=ranking.season.pk)
    of_clubs = weights.of_clubs(ranking.league).filter(season__gt=ranking.season.pk)
    return {*later.values_list("pk", flat=True), *of_clubs.values_list("tournament", flat=True)}
