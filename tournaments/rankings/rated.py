"""Which results rate a league's players. Teams have no rating: their legs rate who played them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from math import inf

from django.db.models import Q, QuerySet

from analytics.cards import as_rated
from analytics.ratings.home import is_ordered_by_result
from analytics.results import MatchResult, Outcome, Wins
from tournaments.federations import clubs, licences
from tournaments.formats.ladder import LADDER
from tournaments.models import Entrant, League, Match
from tournaments.standings import stored_results
from tournaments.standings.stored_results import StoredResult


def team_ids(league: League) -> set[str]:
    """Return the keys of the names that are entered in a tournament with a card."""
    teams = Entrant.objects.filter(tournament__in=clubs.tournaments(league).exclude(card={}))
    return set(map(str, teams.values_list("player", flat=True)))


def rated_results(
    league: League, matches: QuerySet[Match], played: list[StoredResult]
) -> list[StoredResult]:
    """Leave out of `played`, the results of `matches`, all that a team is in, and add the legs.

    A club's player gets the key of the federation's. One who is not settled keeps their own.
    """
    rated = with_grounds(matches, _of_people(league, matches, played))
    if not (known := licences.identities(league)):
        return rated
    return [each._replace(result=_renamed(each.result, known)) for each in rated]


def _renamed(result: MatchResult, known: Mapping[str, str]) -> MatchResult:
    keys = iter(licences.at_one_table([p for side in result.sides for p in side.players], known))
    sides = (replace(s, players=tuple(islice(keys, len(s.players)))) for s in result.sides)
    return replace(result, sides=tuple(sides))


def _of_people(
    league: League, matches: QuerySet[Match], played: list[StoredResult]
) -> list[StoredResult]:
    if not (teams := team_ids(league)):
        return played
    of_people = [
        each for each in played if all(teams.isdisjoint(s.players) for s in each.result.sides)
    ]
    legs = stored_results.legs(matches)
    legs = [leg._replace(result=as_rated(leg.result)) for leg in legs]
    return of_people + legs


def neutral(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Keep the matches whose first side is not the one at home.

    Whoever logs a match may type the winner first, and a bracket puts the better seed first.
    """
    logged = Q(tournament__format=LADDER.name, file_row="")
    return matches.filter(logged | (Q(tournament__card={}) & ~Q(key="")))


def with_grounds(matches: QuerySet[Match], played: list[StoredResult]) -> list[StoredResult]:
    """Mark as neutral the results of `neutral` matches, and of tournaments listed winner first."""
    of_no_side, by_tournament = (
        set(neutral(matches).values_list("pk", flat=True)),
        defaultdict(list),
    )
    for each in played:
        if each.match not in of_no_side:
            by_tournament[each.tournament].append(each.result)
    ordered = {pk for pk, results in by_tournament.items() if is_ordered_by_result(results)}
    return [
        each._replace(result=replace(each.result, is_neutral=True))
        if each.match in of_no_side or each.tournament in ordered
        else each
        for each in played
    ]


def games_played(league: League) -> list[tuple[str, bool]]:
    """List the games that may have results to rate, each with whether it is bots who play it."""
    finished = Match.objects.filter(status=Match.Status.FINISHED)
    tournaments = clubs.tournaments(league)
    plain = finished.filter(tournament__in=tournaments.filter(card={}))
    found = list(plain.values_list("game", "tournament__is_for_bots").distinct())
    for tournament in tournaments.exclude(card={}):
        if (card := tournament.card_spec) and finished.filter(tournament=tournament).exists():
            found += [(leg.game or tournament.game, False) for leg in card.legs]
    return list(dict.fromkeys(found))


def as_wins(result: MatchResult) -> MatchResult:
    """Reduce a result to who won. A bot's forfeit is its own doing, so it counts as a loss."""
    sides = tuple(
        replace(side, score=int(outcome == Outcome.WON), games=None, forfeited=False)
        for side, outcome in zip(result.sides, result.outcomes(), strict=True)
    )
    return replace(result, sides=sides, wins=Wins.HIGHEST, is_neutral=True)


def as_places(result: MatchResult) -> MatchResult:
    """Reduce a result to its order, with a forfeit last.

    Leaving a room must never cost less than playing on, so margins cannot count either.
    """
    merits = [-inf if side.forfeited else result.merit(side) for side in result.sides]
    sides = tuple(
        replace(side, score=sum(other < merit for other in merits), games=None, forfeited=False)
        for side, merit in zip(result.sides, merits, strict=True)
    )
    return replace(result, sides=sides, wins=Wins.HIGHEST, is_neutral=True)
