"""Which of a league's matches and players get pages. The limits keep a large league quick."""

from collections import Counter, defaultdict
from itertools import accumulate
from typing import NamedTuple

from django.db.models import F, Q

from tournaments.models import League, Match, Rating
from tournaments.rankings.stored import all_time


class Limits(NamedTuple):
    matches: int
    players_in_full: int
    matches_listed: int  # On the pages of all those players together.


LARGE = 2_000  # Matches. The lists of results of a larger league take much of the time.
USUAL_LIMITS = Limits(matches=1_000, players_in_full=150, matches_listed=10_000)
LIMITS_IF_LARGE = Limits(matches=200, players_in_full=25, matches_listed=2_500)
MOST_PLAYERS = 2_000


class Extent:
    """A player who is published in full has charts and a list of matches, and others figures."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.tournaments = set(league.tournaments.values_list("pk", flat=True))
        self.is_large = Match.objects.filter(tournament__league=league).count() > LARGE
        limits = LIMITS_IF_LARGE if self.is_large else USUAL_LIMITS
        self.matches = _latest_matches(league, limits.matches)
        rankings = {each.pk: each.choice for each in all_time(league)}
        self.games = list(rankings.values())
        self._played: dict[int, Counter[str]] = defaultdict(Counter)
        ratings = Rating.objects.filter(ranking__in=list(rankings))
        for player, ranking, played in ratings.values_list("player", "ranking", "played"):
            self._played[player][rankings[ranking]] = played
        everybody = league.players.order_by("-pk").values_list("pk", flat=True)
        by_activity = sorted(everybody, key=lambda pk: -self._played[pk].total())
        self.players = set(by_activity[:MOST_PLAYERS])
        most_active = by_activity[: limits.players_in_full]
        listed = accumulate(self._played[pk].total() for pk in most_active)
        self.players_in_full = {
            pk
            for pk, total in zip(most_active, listed, strict=True)
            if total <= limits.matches_listed
        }

    def games_of(self, player: int) -> list[str]:
        """List the games that a player has a page for. The first is their main one."""
        played = self._played[player] if player in self.players_in_full else Counter()
        return sorted((game for game in self.games if game in played), key=lambda g: -played[g])


def _latest_matches(league: League, most: int) -> set[int]:
    """Choose the latest results. If there is room, add the other matches, the soonest first."""
    matches = Match.objects.filter(tournament__league=league).values_list("pk", flat=True)
    is_finished = Q(status=Match.Status.FINISHED)
    finished = matches.filter(is_finished, results__state="final").order_by(
        F("results__played_on").desc(nulls_last=True), "-pk"
    )
    chosen = set(finished[:most])
    others = matches.exclude(is_finished).order_by(F("date").asc(nulls_last=True), "pk")
    return chosen | set(others[: most - len(chosen)])
