"""Stored matches as the analytics want them. A player's key is their id, as text."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from analytics import outcomes
from analytics.results import MatchResult, Side, Wins
from tournaments import models
from tournaments.models import League, Match, Player, Seat


class StoredResult(NamedTuple):
    """A result and its place in the database. `statement` is the `Result`'s id, or 0 for a bye."""

    match: int
    tournament: int
    game: str
    stage: str
    statement: int
    revision: int
    result: MatchResult


def counted(matches: QuerySet[Match]) -> list[MatchResult]:
    """Return the results that standings count: finished matches, and byes."""
    return [each.result for each in played(matches)]


def played(matches: QuerySet[Match]) -> list[StoredResult]:
    finished = matches.filter(status=Match.Status.FINISHED).order_by()
    finals = models.Result.objects.filter(match__in=finished, state=models.Result.State.FINAL)
    return sorted([*from_statements(finals, finished), *byes(matches)], key=lambda each: each.match)


def from_statements(
    statements: QuerySet[models.Result], matches: QuerySet[Match]
) -> list[StoredResult]:
    """Read these results of these matches, whether or not they are still final."""
    seated, found = _seated(matches), []
    of_match = ("match", "match__tournament", "match__game", "match__stage")
    rows = statements.values_list(
        *(*of_match, "pk", "revision", "played_on", "match__round", "match__rules__target"),
        *("scores", "games", "forfeits", "match__rules__wins"),
    )
    for match, *where, day, number, target, scores, games, forfeits, option in rows:
        # A match that changed between these queries is left for the next revision.
        if len(scores) == len(seated[match]) > 0:
            wins = Wins.named(option)
            sides = outcomes.sides(seated[match], scores, games, forfeits, wins)
            result = MatchResult(sides, day, number, target, wins)
            found.append(StoredResult._make((match, *where, result)))
    return found


def byes(matches: QuerySet[Match]) -> list[StoredResult]:
    """Return the byes among these matches. A bracket's bye is only a gap in it, and is left out."""
    matches = matches.filter(status=Match.Status.BYE, key="").order_by()
    seated = _seated(matches)
    columns = ("pk", "tournament", "game", "stage", "round", "rules__target", "rules__wins")
    found = []
    for pk, tournament, game, stage, number, target, wins in matches.values_list(*columns):
        for side in seated[pk][:1]:
            bye = MatchResult((Side(side, 0),), None, number, target, Wins.named(wins))
            found.append(StoredResult(pk, tournament, game, stage, 0, 0, bye))
    return found


def names(league: League) -> dict[str, str]:
    return {str(pk): name for pk, name in league.players.values_list("pk", "name")}


def labels(league: League) -> dict[str, str]:
    """Return the names of the league's namesakes as pages show them, by the player's key."""
    tagged = league.players.exclude(tag="").values_list("pk", "name", "tag")
    return {str(pk): Player.label(name, tag) for pk, name, tag in tagged}


def _seated(matches: QuerySet[Match]) -> defaultdict[int, list[tuple[str, ...]]]:
    sides: defaultdict[tuple[int, int], tuple[str, ...]] = defaultdict(tuple)
    seats = Seat.objects.filter(match__in=matches)
    for match, side, player in seats.values_list("match", "side", "player"):
        sides[match, side] += (str(player),)
    seated = defaultdict(list)
    for (match, _side), players in sorted(sides.items()):
        seated[match].append(players)
    return seated
