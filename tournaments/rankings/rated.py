"""Which results rate a league's players. Teams have no rating: their legs rate who played them."""

from django.db.models import QuerySet

from analytics.cards import as_rated
from tournaments.models import Entrant, League, Match
from tournaments.standings import stored_results
from tournaments.standings.stored_results import StoredResult


def team_ids(league: League) -> set[str]:
    """Return the keys of the names that are entered in a tournament with a card."""
    teams = Entrant.objects.filter(tournament__in=league.tournaments.exclude(card={}))
    return set(map(str, teams.values_list("player", flat=True)))


def rated_results(
    league: League, matches: QuerySet[Match], played: list[StoredResult]
) -> list[StoredResult]:
    """Leave out of `played`, the results of `matches`, all that a team is in, and add the legs."""
    if not (teams := team_ids(league)):
        return played
    of_people = [
        each for each in played if all(teams.isdisjoint(s.players) for s in each.result.sides)
    ]
    legs = stored_results.legs(matches)
    return of_people + [leg._replace(result=as_rated(leg.result)) for leg in legs]


def games_played(league: League) -> list[tuple[str, bool]]:
    """List the games that may have results to rate, each with whether it is bots who play it."""
    finished = Match.objects.filter(status=Match.Status.FINISHED)
    plain = finished.filter(tournament__in=league.tournaments.filter(card={}))
    found = list(plain.values_list("game", "tournament__is_for_bots").distinct())
    for tournament in league.tournaments.exclude(card={}):
        if (card := tournament.card_spec) and finished.filter(tournament=tournament).exists():
            found += [(leg.game or tournament.game, False) for leg in card.legs]
    return list(dict.fromkeys(found))
