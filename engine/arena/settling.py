"""A duel of two bots that goes on until the sequential test has a verdict on the first."""

from collections.abc import Iterable, Iterator
from typing import Literal

from engine.arena.duel import Duel, DuelMatch
from engine.arena.sequential import MAX_DEALS, Verdict, verdict

MOST_MATCHES = 2 * MAX_DEALS


class Settling:
    def __init__(self) -> None:
        self.verdict: Verdict | Literal["stopped"] | None = None
        """It is `stopped` after a forfeit, which cuts a match short and so spoils its margin."""

    def until_settled(self, duel: Duel, outcomes: Iterable[DuelMatch]) -> Iterator[DuelMatch]:
        """Pass the outcomes on, up to the one that gives the verdict."""
        margins: list[float] = []
        for outcome in outcomes:
            half = duel.rules.variant.margin(outcome.scores, 0) / 2
            if any(outcome.faults):
                self.verdict = "stopped"
            elif outcome.deal == len(margins):
                margins.append(half)
            else:
                margins[-1] += half
                self.verdict = verdict(margins)
            yield outcome
            if self.verdict:
                return
