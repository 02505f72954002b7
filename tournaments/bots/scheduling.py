"""Which bots of a ladder should play next: new versions first, then neighbours not yet parted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from analytics.ratings import Fit

FIRST_MATCHES = 12
FEWEST_MATCHES = 60
BUDGET = 500
_OPPONENTS_AT_FIRST = 6
_MATCHES_AT_A_TIME = 12
_PAIRS_AT_A_TIME = 20
# Wider than the 1.96 of the intervals shown, because the ladder looks again after every batch.
_SETTLED = 2.5


@dataclass(frozen=True)
class Climber:
    """A bot on a ladder. `key` names it in the fit, and `matches` includes those scheduled."""

    id: int
    key: str
    owner: int | None
    matches: int

    def may_meet(self, other: "Climber") -> bool:
        return self.id != other.id and (self.owner is None or self.owner != other.owner)


Meeting = tuple[int, int]


def first_matches(climbers: Sequence[Climber], fit: Fit) -> dict[int | None, list[Meeting]]:
    """Give each newcomer opponents from all over the ladder, so that it soon has a rating.

    The meetings are grouped by the newcomer's owner.
    """
    ordered = _ordered(climbers, fit)
    meetings: dict[int | None, list[Meeting]] = defaultdict(list)
    newcomers = [climber for climber in climbers if not climber.matches]
    # An author is waiting, so house bots that are new too get their turn afterwards.
    for newcomer in [each for each in newcomers if each.owner] or newcomers:
        others = [other for other in ordered if newcomer.may_meet(other)]
        others = [other for other in others if other.matches] or others
        count = min(len(others), _OPPONENTS_AT_FIRST)
        for step in range(count):
            other = others[(2 * step + 1) * len(others) // (2 * count)]
            meetings[newcomer.owner] += _from_both_seats(newcomer, other, FIRST_MATCHES / count)
    return meetings


def next_matches(climbers: Sequence[Climber], fit: Fit) -> list[Meeting]:
    """Choose matches for the bots whose order is in doubt, until their budgets are spent."""
    ordered = _ordered(climbers, fit)
    ratings = {rating.player: rating.rating for rating in fit.ratings}
    doubts = {}
    for place, climber in enumerate(ordered):
        for others in (reversed(ordered[:place]), ordered[place + 1 :]):
            other = next(filter(climber.may_meet, others), None)
            if other is None or climber.matches >= BUDGET:
                continue
            apart = 0.0
            if climber.matches >= FEWEST_MATCHES and {climber.key, other.key} <= ratings.keys():
                gap = abs(ratings[climber.key] - ratings[other.key])
                apart = gap / fit.error_of_difference(climber.key, other.key)
            if apart < _SETTLED and (other, climber) not in doubts:
                doubts[climber, other] = (climber.matches >= FEWEST_MATCHES, apart)
    pairs = sorted(doubts, key=doubts.__getitem__)[:_PAIRS_AT_A_TIME]
    return [meeting for pair in pairs for meeting in _from_both_seats(*pair, _MATCHES_AT_A_TIME)]


def _ordered(climbers: Sequence[Climber], fit: Fit) -> list[Climber]:
    places = {rating.player: place for place, rating in enumerate(fit.ratings)}
    return sorted(climbers, key=lambda climber: places.get(climber.key, len(places) / 2))


def _from_both_seats(one: Climber, other: Climber, matches: float) -> list[Meeting]:
    return [(one.id, other.id), (other.id, one.id)] * ceil(matches / 2)
