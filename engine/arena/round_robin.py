"""A duel between every two of several bots, all on one pool of processes."""

from functools import cached_property
from itertools import combinations

from engine.arena.duel import Duel, DuelMatch


class RoundRobin(Duel):
    """Shares `matches` equally among the pairs, which play in order, each on deals of its own."""

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.bots)), 2))

    @property
    def matches_a_pair(self) -> int:
        return self.matches // len(self.pairs)

    def duel(self, pair: int) -> Duel:
        bots = [self.bots[index] for index in self.pairs[pair]]
        seed = self.seed * len(self.pairs) + pair
        return Duel(self.rules, bots, self.matches_a_pair, seed, self.single_hands, self.recorded)

    def play(self, number: int) -> DuelMatch:
        """Play a match as its pair's duel does. Only `logs` has a place for every bot."""
        pair, number = divmod(number, self.matches_a_pair)
        outcome = self.duel(pair).play(number)
        logs = dict(zip(self.pairs[pair], outcome.logs, strict=True))
        return outcome._replace(logs=tuple(logs.get(index, "") for index in range(len(self.bots))))
