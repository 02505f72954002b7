"""The Celery task. Its message only wakes a worker, which then takes jobs from the database."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from celery import shared_task
from django.utils.translation import gettext as _

from tournaments.models import Job
from tournaments.services import (
    bot_checks,
    bot_entries,
    bot_matches,
    jobs,
    ladders,
    rankings,
    records,
    refits,
    trials,
    uploads,
)

logger = logging.getLogger(__name__)


class Handler(NamedTuple):
    """`run` does the work outside any transaction, and returns the step that stores it."""

    run: Callable[[int], Callable[[], None]]
    give_up: Callable[[int, str], None] = lambda target, reason: None


HANDLERS: dict[str, Handler] = {
    Job.Kind.PLAY: Handler(bot_matches.play, bot_matches.give_up),
    Job.Kind.REFEREE: Handler(records.referee, records.refuse),
    Job.Kind.CHECK: Handler(bot_checks.check),
    Job.Kind.TRIAL: Handler(trials.play_on, trials.stop),
    Job.Kind.LADDER: Handler(ladders.step),
    Job.Kind.REFIT: Handler(refits.refit),
    Job.Kind.FILTER: Handler(rankings.fit_wanted, rankings.drop_wanted),
    Job.Kind.START: Handler(bot_entries.start_at_deadline),
    Job.Kind.UPLOAD: Handler(uploads.work_on, uploads.give_up),
    Job.Kind.EXPIRE: Handler(uploads.expire),
}


@dataclass
class Activity:
    """What this process is doing, for its sweeper to see."""

    job: Job | None = None
    since: float = 0.0


activity = Activity()


@shared_task(name="doublesix.work")  # type: ignore[untyped-decorator]
def work() -> None:
    """Do jobs until none is due."""
    try:
        while job := jobs.claim():
            activity.since, activity.job = time.monotonic(), job
            _do(job)
    finally:
        activity.since, activity.job = time.monotonic(), None


def referee_meanwhile() -> None:
    """For a second thread: a large league's refit takes seconds, and no record waits for it."""
    busy = activity.job
    if busy and busy.priority == Job.Priority.REFIT:
        while job := jobs.claim(kind=Job.Kind.REFEREE):
            _do(job)


def _do(job: Job) -> None:
    handler = HANDLERS[job.kind]
    if job.attempts > jobs.ATTEMPTS:
        logger.error("Set aside after %d attempts: %s", jobs.ATTEMPTS, job)
        reason = _("Set aside: the workers failed at it %d times.") % jobs.ATTEMPTS
        jobs.set_aside(job, lambda: handler.give_up(job.target, reason))
        return
    try:
        jobs.finish(job, handler.run(job.target))
    except Exception as error:
        logger.exception("Attempt %d failed: %s", job.attempts, job)
        jobs.retry_later(job, repr(error))
