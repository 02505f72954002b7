"""Makes a review in short turns, each of which is a job, so that a long one holds up no other.

Addresses take turns as shares of the queue. Within an address, the quick reviews go first.
"""

import time
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel

from engine.bots.search.trials import is_costly
from engine.findings import Finding, finding
from engine.match import RefereedMatch
from engine.review import Judged, Reviewer
from tournaments.accounts import throttle
from tournaments.errors import OverQuota
from tournaments.jobs import queue
from tournaments.models import Job

MOST_WAITING = 100
MOST_WAITING_AT_AN_ADDRESS = 30
MOST_WAITING_BEFORE_A_BATCH = 60
"""The rest of the places are left for those who ask for one match."""
# These three are seconds of processor time.
SECONDS_IN_A_TURN = 0.5
QUICK_SECONDS = 10
MOST_SECONDS = 60


class Verdict(BaseModel):
    game: int
    seat: int
    loss: float
    decision: dict[str, Any]  # As it will be stored.
    finding: Finding | None = None


class Progress(BaseModel):
    """How far a review has got. It is stored between turns."""

    share: str = ""
    is_costly: bool = False  # True once its rules are known to be slow to search.
    is_in_batch: bool = False
    wants_findings: bool = False
    # In a room, the people's seats. Only they get findings, and can try their mistakes again.
    learners: list[int] | None = None
    seconds: float = 0
    game: int = 0
    choice: int = 0  # The next one to judge in that game.
    verdicts: list[Verdict] = []

    def take_a_turn(self, games: Sequence[RefereedMatch]) -> bool:
        """Judge the next few choices, and say whether the review has ended."""
        if not self.is_costly and any(is_costly(game.rules) for game in games):
            self.is_costly = True  # Even one choice would be too long for a quick review's turn.
            return False
        started = time.thread_time()
        while self.game < len(games):
            reviewer = Reviewer(games[self.game])
            while self.choice < reviewer.count:
                if judged := reviewer.judge(self.choice):
                    self._add(reviewer, judged)
                self.choice += 1
                if (spent := time.thread_time() - started) >= SECONDS_IN_A_TURN:
                    self.seconds += spent
                    return self.seconds >= MOST_SECONDS
            self.game, self.choice = self.game + 1, 0
        return True

    def queue_next_turn(self, kind: Job.Kind, target: int) -> None:
        is_quick = not (self.is_costly or self.is_in_batch) and self.seconds < QUICK_SECONDS
        priority = Job.Priority.REVIEW if is_quick else Job.Priority.LONG_REVIEW
        queue.enqueue(kind, target, priority, self.share)

    def losses(self, game: int, seat: int) -> list[float]:
        return [each.loss for each in self.verdicts if (each.game, each.seat) == (game, seat)]

    def findings(self, game: int, seat: int) -> list[Finding]:
        own = (each for each in self.verdicts if (each.game, each.seat) == (game, seat))
        return [each.finding for each in own if each.finding]

    def _add(self, reviewer: Reviewer, judged: Judged) -> None:
        decision, loss, found = judged.decision, judged.loss, None
        if self.wants_findings and (self.learners is None or decision.seat in self.learners):
            found = finding(reviewer, self.choice, judged)
        stored: dict[str, Any] = {
            "game": self.game,
            "hand": decision.hand,
            "move": decision.move,
            "best": str(decision.best),
            "cost": round(decision.cost, 2),
            "is_mistake": decision.is_mistake,
            "expected": round(decision.expected, 1),
        }
        if decision.is_mistake and decision.seat in (self.learners or ()):
            losses = reviewer.loss_of_every_move(self.choice, judged)
            stored["losses"] = {str(move): round(each, 2) for move, each in losses.items()}
        self.verdicts.append(
            Verdict(game=self.game, seat=decision.seat, loss=loss, decision=stored, finding=found)
        )


def admit(address: str, *, is_in_batch: bool = False) -> Progress:
    """Refuse a review that is past a limit, or return its start. Use a transaction."""
    share = queue.visitor_share(throttle.visitor_at(address))
    kinds = (Job.Kind.REVIEW, Job.Kind.ROOM_REVIEW)
    waiting = Job.objects.filter(kind__in=kinds, due_at__isnull=False)
    if (
        waiting.count() >= (MOST_WAITING_BEFORE_A_BATCH if is_in_batch else MOST_WAITING)
        or waiting.filter(share=share).count() >= MOST_WAITING_AT_AN_ADDRESS
    ):
        raise OverQuota(_("Many reviews are waiting. Try again in a few minutes."))
    throttle.spend(throttle.REVIEW, address)
    return Progress(share=share, is_in_batch=is_in_batch)
