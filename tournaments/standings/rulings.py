"""Reading stored sanctions into the rulings that the analytics count."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet

from analytics import outcomes
from analytics.results import MatchResult, Ruling, Side
from analytics.sanctions import with_rulings
from tournaments.models import Match, Result, Sanction


@dataclass
class Rulings:
    """The sanctions of one match by player's key, and those of these players in a fixed pair."""

    given: list[tuple[str, Ruling]] = field(default_factory=list)
    in_pairs: set[str] = field(default_factory=set)

    def put_on(self, sides: Sequence[Side]) -> tuple[Side, ...]:
        return with_rulings(sides, self.given, self.in_pairs)


def of_matches(matches: QuerySet[Match] | Iterable[int]) -> dict[int, Rulings]:
    """Return the rulings by the match's id, in one query. A match without any is left out."""
    found: defaultdict[int, Rulings] = defaultdict(Rulings)
    rows = Sanction.objects.filter(match__in=matches).values_list(
        "match", "player", "points", "card", "is_absence", "counts_for_pair"
    )
    for match, player, points, card, is_absence, is_in_pair in rows:
        found[match].given.append((str(player), Ruling(points, card, is_absence)))
        if is_in_pair:
            found[match].in_pairs.add(str(player))
    return dict(found)


def ruled_result(match: Match, stored: Result | None, rulings: Rulings | None) -> MatchResult:
    """Return this result of the match with the rulings. Without a result, the score is 0–0."""
    players = [tuple(str(seat.player_id) for seat in side) for side in match.sides]
    stored = stored or Result(scores=[0] * len(players))
    sides = outcomes.sides(players, stored.scores, stored.games, stored.forfeits, match.wins)
    sides = rulings.put_on(sides) if rulings else sides
    return MatchResult(sides, target=match.rules.get("target"), wins=match.wins)
