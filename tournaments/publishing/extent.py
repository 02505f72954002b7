"""Which of a league's matches and players get pages. The limits keep a large league quick."""

from collections import Counter, defaultdict
from itertools import accumulate

from django.db.models import F, Q

from tournaments.models import League, Match, Rating
from tournaments.rankings.stored import all_time

MOST_MATCHES = 1_000
MOST_PLAYERS = 2_000
MOST_PLAYERS_IN_FULL = 100
MOST_MATCHES_LISTED = 15_000  # On the pages of all those players together.


class Extent:
    """A player who is published in full has charts, and a list of all their matches."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.tournaments = set(league.tournaments.values_list("pk", flat=True))
        self.matches = _latest_matches(league)
        rankings = {each.pk: each.choice for each in all_time(league)}
        self.games = list(rankings.values())
        self._played: dict[int, Counter[str]] = defaultdict(Counter)
        ratings = Rating.objects.filter(ranking__in=list(rankings))
        for player, ranking, played in ratings.values_list("player", "ranking", "played"):
            self._played[player][rankings[ranking]] = played
        everybody = league.players.order_by("-pk").values_list("pk", flat=True)
        by_activity = sorted(everybody, key=lambda pk: -self._played[pk].total())
        self.players = set(by_activity[:MOST_PLAYERS])
        most_active = by_activity[:MOST_PLAYERS_IN_FULL]
        listed = accumulate(self._played[pk].total() for pk in most_active)
        self.players_in_full = {
            pk for pk, sum_ in zip(most_active, listed, strict=True) if sum_ <= MOST_MATCHES_LISTED
        }

    def games_of(self, player: int) -> list[str]:
        """List the games that a player is rated in. Their page opens on the first."""
        played = self._played[player]
        return sorted((game for game in self.games if game in played), key=lambda g: -played[g])


def _latest_matches(league: League) -> set[int]:
    """Choose the latest results. If there is room, add the other matches, the soonest first."""
    matches = Match.objects.filter(tournament__league=league).values_list("pk", flat=True)
    is_finished = Q(status=Match.Status.FINISHED)
    finished = matches.filter(is_finished, results__state="final").order_by(
        F("results__played_on").desc(nulls_last=True), "-pk"
    )
    chosen = set(finished[:MOST_MATCHES])
    others = matches.exclude(is_finished).order_by(F("date").asc(nulls_last=True), "pk")
    return chosen | set(others[: MOST_MATCHES - len(chosen)])
