"""What the end of a hand is worth to a side."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, sqrt

from engine.match_rules import Rules

# A side that is all but sure to win, or to lose, should still play for points.
POINTS_SHARE = 0.2


@dataclass(frozen=True)
class Stakes:
    """A side's aim: points or, if the match's `scores` are given, winning the match."""

    rules: Rules
    side: int
    scores: tuple[int, ...] | None = None

    @property
    def usual_score(self) -> float:
        return self.rules.variant.hints.usual_score(self.rules)

    @property
    def match_worth(self) -> float:
        """What winning the match is worth in points, or 0 if only points count."""
        if self.scores is None or not self.rules.target:
            return 0
        return len(self.scores) * 2 * self._spread(self.rules.target - max(self.scores))

    def worth(self, points: Sequence[int]) -> float:
        """Rate the `points` that each side makes from here. The unit is about one point."""
        margin = self.rules.variant.margin(points, self.side)
        if self.scores is None or not self.rules.target:
            return margin
        target = self.rules.target
        needs = [target - score - made for score, made in zip(self.scores, points, strict=True)]
        return POINTS_SHARE * margin + (1 - POINTS_SHARE) * self.match_worth * self._chance(needs)

    def _chance(self, needs: Sequence[int]) -> float:
        """Estimate the chance of winning the match, when each side `needs` that many points."""
        least = min(needs)
        if least <= 0:  # Sides that are level past the target play another hand.
            return 1 / needs.count(least) if needs[self.side] == least else 0
        spread = self._spread(least)
        strengths = [exp((least - need) / spread) for need in needs]
        return strengths[self.side] / sum(strengths)

    def _spread(self, need: int) -> float:
        """Estimate the lead that gives odds of e to 1. It grows as in a random walk."""
        usual_score = self.usual_score
        return sqrt(usual_score * (max(need, 0) + usual_score))  # A pass may exceed the target.
