"""Whose turn it is in a queue: the league or account that has had the least time goes next."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tournaments.models import Job

# Quick matches are played for about this long and stored together, since storing one costs more
# than playing it.
BATCH_SECONDS = 1.0
LARGEST_BATCH = 500
# Nobody waits for a ladder's routine matches, so their time counts this many times.
_BACKGROUND_COST = 4
_REMEMBERED = 10_000  # Shares. Every room and every visitor's address may be one.
_COST_OF_A_TURN = 0.01  # So that processes which are free together go to different shares.


class Turns:
    """One worker's account of one queue. Every worker keeps its own, so the whole site is fair."""

    def __init__(self) -> None:
        self._used: dict[str, float] = {}
        self._least = 0.0
        self._batches: dict[str, int] = {}

    def choose(self, waiting: Sequence[Job], running: Iterable[tuple[str, float]] = ()) -> Job:
        """Choose among each share's next job. `running` has the share and seconds of each task."""
        if len(self._used) > _REMEMBERED:  # Everybody starts level again.
            self._used, self._batches = {}, {}
        so_far: dict[str, float] = defaultdict(float)
        for share, seconds in running:
            so_far[share] += _cost(share, seconds)
        # Time is not saved up: whoever comes or returns starts level with the least served.
        for job in waiting:
            self._used[job.share] = max(self._used.get(job.share, 0), self._least)
        self._least = min(self._used[job.share] for job in waiting)
        chosen = min(
            waiting, key=lambda job: (self._used[job.share] + so_far[job.share], job.priority)
        )
        self._used[chosen.share] += _COST_OF_A_TURN
        return chosen

    def charge(self, share: str, seconds: float, jobs: int) -> None:
        """Count a task that has ended, and size the share's next batch by its pace."""
        self._used[share] = self._used.get(share, self._least) + _cost(share, seconds)
        self._batches[share] = int(jobs * BATCH_SECONDS / max(seconds, 1e-3))

    def batch(self, job: Job) -> int:
        """Say how many jobs like this one should go in one message."""
        if job.kind != Job.Kind.PLAY or job.attempts:  # One that has failed goes alone.
            return 1
        return max(1, min(self._batches.get(job.share, 1), LARGEST_BATCH))


def _cost(share: str, seconds: float) -> float:
    return seconds * _BACKGROUND_COST if share == Job.BACKGROUND else seconds
