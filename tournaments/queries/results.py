"""Stored matches as the analytics want them. A player's key is their id, as text."""

from collections import defaultdict

from django.db.models import Q, QuerySet

from analytics.results import Result, Side
from tournaments import models, outcomes
from tournaments.models import League, Match, Seat


def counted(matches: QuerySet[Match]) -> list[Result]:
    """The finished matches among these, and the byes. A bracket's bye is only a gap in it."""
    matches = matches.filter(
        Q(status=Match.Status.FINISHED) | Q(status=Match.Status.BYE, key="")
    ).order_by()
    seated: defaultdict[int, defaultdict[int, tuple[str, ...]]]
    seated = defaultdict(lambda: defaultdict(tuple))
    seats = Seat.objects.filter(match__in=matches)
    for match, side, player in seats.values_list("match", "side", "player"):
        seated[match][side] += (str(player),)
    finals = models.Result.objects.filter(match__in=matches, state=models.Result.State.FINAL)
    stored = {
        row[0]: row[1:]
        for row in finals.values_list("match", "scores", "games", "forfeits", "played_on")
    }
    results = []
    for match, status, number, target in matches.values_list(
        "pk", "status", "round", "rules__target"
    ):
        players = [side for _, side in sorted(seated[match].items())]
        # A match that changed between these queries is left for the next revision.
        if status == Match.Status.BYE and players:
            results.append(Result((Side(players[0], 0),), None, number, target))
        elif match in stored and len(stored[match][0]) == len(players) > 0:
            scores, games, forfeits, day = stored[match]
            sides = outcomes.sides(players, scores, games, forfeits)
            results.append(Result(sides, day, number, target))
    return results


def names(league: League) -> dict[str, str]:
    return {str(pk): name for pk, name in league.players.values_list("pk", "name")}
