"""The Celery task. Its message only wakes a worker, which then takes jobs from the database."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from celery import shared_task
from django.utils.translation import gettext as _
from django.utils.translation import override

from tournaments.bots import checks, contests, ladders, playing, trials
from tournaments.imports import uploads
from tournaments.jobs import queue
from tournaments.models import Job
from tournaments.rankings import refits, stored
from tournaments.replay import reviews
from tournaments.results import records

logger = logging.getLogger(__name__)


# Quick matches are played for this long and stored together, since storing one costs more than
# playing it. It is also about the longest that they keep more urgent work waiting.
BATCH_SECONDS = 0.5
LARGEST_BATCH = 250


class Handler(NamedTuple):
    """A kind of job. `run` works outside any transaction, and returns the step that stores it."""

    run: Callable[[int], Callable[[], None]]
    give_up: Callable[[int, str], None] = lambda target, reason: None


# Every kind but PLAY, which goes in batches.
HANDLERS: dict[str, Handler] = {
    Job.Kind.REFEREE: Handler(records.referee, records.refuse),
    Job.Kind.CHECK: Handler(checks.check),
    Job.Kind.TRIAL: Handler(trials.play_more_deals, trials.stop),
    Job.Kind.LADDER: Handler(ladders.step),
    Job.Kind.REFIT: Handler(refits.refit),
    Job.Kind.FILTER: Handler(stored.fit_wanted, stored.drop_wanted),
    Job.Kind.REVIEW: Handler(reviews.make, reviews.give_up),
    Job.Kind.START: Handler(contests.start_at_deadline),
    Job.Kind.UPLOAD: Handler(uploads.work_on, uploads.give_up),
    Job.Kind.EXPIRE: Handler(uploads.expire),
}


@dataclass
class Activity:
    """What this process is doing, for its sweeper to see."""

    job: Job | None = None
    since: float = 0.0
    batch: int = 1


activity = Activity()


@shared_task(name="doublesix.work")  # type: ignore[untyped-decorator]
def work() -> None:
    """Do jobs until none is due."""
    try:
        while job := queue.claim():
            activity.since, activity.job = time.monotonic(), job
            _do(job)
    finally:
        activity.since, activity.job = time.monotonic(), None


def referee_meanwhile() -> None:
    """Referee records from a second thread, so that none waits for a refit or a review."""
    busy = activity.job
    if busy and busy.priority in (Job.Priority.REFIT, Job.Priority.REVIEW):
        while job := queue.claim(kind=Job.Kind.REFEREE):
            _do(job)


def _do(job: Job) -> None:
    with override(job.language):
        _attempt(job)


def _attempt(job: Job) -> None:
    is_play = job.kind == Job.Kind.PLAY
    if job.attempts > queue.ATTEMPTS:
        logger.error("Set aside after %d attempts: %s", queue.ATTEMPTS, job)
        reason = _("Set aside: the workers failed at it %d times.") % queue.ATTEMPTS
        give_up = playing.give_up if is_play else HANDLERS[job.kind].give_up
        queue.set_aside(job, lambda: give_up(job.target, reason))
        return
    logger.info("Attempt %d: %s", job.attempts, job)
    try:
        queue.finish(job, _play(job) if is_play else HANDLERS[job.kind].run(job.target))
    except Exception as error:
        logger.exception("Attempt %d failed: %s", job.attempts, job)
        queue.retry_later(job, repr(error))


def _play(job: Job) -> Callable[[], None]:
    started = time.monotonic()
    targets = queue.claim_alike(job, activity.batch)
    if len(targets) > 1:
        logger.info("With it: %s", ", ".join(f"match {pk}" for pk in targets[1:]))
    store, left = playing.play(targets, 2 * BATCH_SECONDS)
    if left:
        queue.release(job, left)
    rate = (len(targets) - len(left)) / max(time.monotonic() - started, 1e-3)
    activity.batch = max(1, min(int(rate * BATCH_SECONDS), LARGEST_BATCH))
    return store
