"""What the end of a hand is worth to a side."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, sqrt

from engine.rules import Rules

# A side that is all but sure to win, or to lose, should still play for points.
_POINTS_SHARE = 0.2


@dataclass(frozen=True)
class Stakes:
    """Points alone count, unless the match's `scores` are given."""

    rules: Rules
    side: int
    scores: tuple[int, ...] | None = None

    def worth(self, points: Sequence[int]) -> float:
        """Of the `points` that each side makes from here, roughly in points."""
        own = points[self.side]
        margin = own - (sum(points) - own) / (len(points) - 1)
        if self.scores is None:
            return margin
        target = self.rules.target
        needs = [target - score - made for score, made in zip(self.scores, points, strict=True)]
        match_worth = len(points) * 2 * self._spread(target - max(self.scores))
        return _POINTS_SHARE * margin + (1 - _POINTS_SHARE) * match_worth * self._chance(needs)

    def _chance(self, needs: Sequence[int]) -> float:
        """Of winning the match, when each side `needs` so many more points."""
        least = min(needs)
        if least <= 0:
            return needs[self.side] == least
        spread = self._spread(least)
        strengths = [exp((least - need) / spread) for need in needs]
        return strengths[self.side] / sum(strengths)

    def _spread(self, need: int) -> float:
        """The lead that is worth odds of e to 1. As in a random walk, it grows with the root."""
        rules = self.rules
        usual_score = {
            "pips": 1.2 * rules.set * rules.players,
            "tiles": 15 * rules.players,
            "headers": 2,
        }[rules.scoring]
        return sqrt(usual_score * (need + usual_score))
