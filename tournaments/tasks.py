"""What each kind of job runs."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import override

from tournaments import expiry
from tournaments.bots import checks, contests, ladders, playing, trials
from tournaments.imports import uploads
from tournaments.jobs import queue, turns
from tournaments.models import Job, Room
from tournaments.rankings import refits, stored
from tournaments.replay import reviews
from tournaments.results import records
from tournaments.rooms import matches as room_matches
from tournaments.rooms import rated as rated_rooms
from tournaments.rooms import reviews as room_reviews
from tournaments.teams import starting

logger = logging.getLogger(__name__)


class Handler(NamedTuple):
    """A kind of job. `run` works outside any transaction, and returns the step that stores it."""

    run: Callable[[int], Callable[[], None]]
    give_up: Callable[[int, str], None] = lambda target, reason: None


def _enter_room_result(room_id: int) -> Callable[[], None]:
    is_rated = Room.objects.filter(pk=room_id, is_rated=True).exists()
    return rated_rooms.enter(room_id) if is_rated else room_matches.enter_result(room_id)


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
    Job.Kind.START_SEASON: Handler(starting.work_on, starting.give_up),
    Job.Kind.UPLOAD: Handler(uploads.work_on, uploads.give_up),
    Job.Kind.EXPIRE: Handler(expiry.clear),
    Job.Kind.ROOM_RESULT: Handler(_enter_room_result, room_matches.give_up),
    Job.Kind.ROOM_REVIEW: Handler(room_reviews.make, room_reviews.give_up),
}


def run(token: str, attempt: int) -> None:
    """Do the jobs that were handed out under a token. A failure is noted, and then raised."""
    if not (jobs := queue.start(token, attempt)):
        return
    job = jobs[0]
    with override(job.language):
        if attempt > queue.ATTEMPTS:
            _set_aside(job)
            return
        logger.info("Attempt %d: %s", attempt, ", ".join(map(str, jobs)))
        try:
            is_play = job.kind == Job.Kind.PLAY
            queue.finish(job, _play(jobs) if is_play else HANDLERS[job.kind].run(job.target))
        except Exception as error:
            queue.retry_later(job, repr(error))
            raise


def _set_aside(job: Job) -> None:
    logger.error("Set aside after %d attempts: %s", queue.ATTEMPTS, job)
    reason = _("Set aside: the workers failed at it %d times.") % queue.ATTEMPTS
    give_up = playing.give_up if job.kind == Job.Kind.PLAY else HANDLERS[job.kind].give_up
    queue.set_aside(job, lambda: give_up(job.target, reason))


def _play(jobs: list[Job]) -> Callable[[], None]:
    store, left = playing.play([job.target for job in jobs], 2 * turns.BATCH_SECONDS)
    if left:
        queue.release(jobs[0], left)
    return store
