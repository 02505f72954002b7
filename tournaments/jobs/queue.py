"""The queue: adding work, claiming it under a lease, and finishing it exactly once."""

import logging
import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils.translation import get_language
from kombu.exceptions import OperationalError

from tournaments import bulk
from tournaments.jobs import workers
from tournaments.models import Job, Match

logger = logging.getLogger(__name__)

# Short, and renewed while the worker lives, so that a dead worker's job is soon taken again.
LEASE = timedelta(seconds=6)
ATTEMPTS = 5


def enqueue(kind: Job.Kind, target: int, priority: Job.Priority, **more: Any) -> None:
    # A ladder runs for everyone, so it does not take the language of whoever last stirred it.
    language = settings.LANGUAGE_CODE if kind == Job.Kind.LADDER else get_language()
    Job.objects.create(kind=kind, target=target, priority=priority, language=language, **more)
    _announce()


def enqueue_matches(matches: Sequence[tuple[int, bool]], priority: Job.Priority) -> None:
    """Queue a play job for each (match id, whether an uploaded bot plays in it)."""
    if matches:
        like = Job(kind=Job.Kind.PLAY, priority=priority, language=get_language())
        bulk.insert(like, ["target", "runs_uploads"], matches)
        _announce()


def enqueue_unless_waiting(
    kind: Job.Kind, target: int, priority: Job.Priority, **more: Any
) -> None:
    """Queue a job, unless the same one is waiting, which is then held until the commit."""
    waiting = Job.objects.filter(kind=kind, target=target, token="", due_at__isnull=False)
    if not waiting.update(priority=priority):
        enqueue(kind, target, priority, **more)


def enqueue_unless_queued(
    kind: Job.Kind, target: int, priority: Job.Priority, pause: float = 0
) -> None:
    """Queue a job, unless the same one is waiting or running, and so will check again."""
    same = Job.objects.filter(kind=kind, target=target)
    if not same.filter(due_at__isnull=False).exists():
        same.delete()  # One that was set aside gets another try.
        enqueue(kind, target, priority, due_at=Now() + timedelta(seconds=pause))


def wake_a_worker() -> None:
    """Send the Celery message. If it is lost, a worker's sweeper soon sends another."""
    try:
        current_app.send_task("doublesix.work")
    except OperationalError as error:
        logger.warning("The broker is not answering: %s", error)


def due() -> QuerySet[Job]:
    # The database's clock, because workers' own clocks may disagree.
    return Job.objects.filter(due_at__lte=Now())


def due_for_this_worker() -> QuerySet[Job]:
    return due().filter(runs_uploads=False) if workers.why_no_uploads_here() else due()


def claim(**only: Any) -> Job | None:
    """Take the most urgent job. It is this worker's alone until its lease runs out."""
    while candidates := list(due_for_this_worker().filter(**only).order_by("priority", "pk")[:8]):
        for job in candidates:
            token = secrets.token_hex(16)
            if (
                due()
                .filter(pk=job.pk, attempts=job.attempts)
                .update(token=token, due_at=Now() + LEASE, attempts=F("attempts") + 1)
            ):
                job.token, job.attempts = token, job.attempts + 1
                return job
    return None


@transaction.atomic
def claim_alike(job: Job, most: int) -> list[int]:
    """Take more jobs of this kind, up to `most` in all, and return their targets."""
    if job.attempts > 1 or most == 1:  # One that has failed goes alone.
        return [job.target]
    alike = due().filter(
        kind=job.kind, priority=job.priority, runs_uploads=job.runs_uploads, attempts=0
    )
    free = alike.order_by("priority", "pk").select_for_update(skip_locked=True)
    targets = dict(free.values_list("pk", "target")[: most - 1])
    Job.objects.filter(pk__in=targets).update(token=job.token, due_at=Now() + LEASE, attempts=1)
    return [job.target, *targets.values()]


def release(job: Job, targets: Iterable[int]) -> None:
    """Give back what was claimed with the job and not begun."""
    _held(job).filter(target__in=targets).update(token="", due_at=Now(), attempts=0)


def renew(job: Job) -> None:
    _held(job).update(due_at=Now() + LEASE)


@transaction.atomic
def finish(job: Job, store: Callable[[], None]) -> None:
    """Store the job's outcome, unless it has since been given to another worker."""
    if job.kind == Job.Kind.PLAY and connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # A worker that stalls here would hold its league.
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '15s'")
    if _held(job).delete()[0]:
        store()


def retry_later(job: Job, error: str) -> None:
    pause = timedelta(seconds=2 ** (job.attempts - 1))
    _held(job).update(token="", due_at=Now() + pause, error=error)


@transaction.atomic
def set_aside(job: Job, tell: Callable[[], None]) -> None:
    if _held(job).update(token="", due_at=None):
        tell()


@transaction.atomic
def revive(jobs: QuerySet[Job]) -> None:
    """Give those that were set aside their attempts again."""
    aside = jobs.filter(due_at=None)
    Match.objects.filter(pk__in=aside.filter(kind=Job.Kind.PLAY).values("target")).update(error="")
    aside.update(due_at=Now(), attempts=0, error="")


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(token=job.token)


def _announce() -> None:
    if settings.REDIS_URL:
        transaction.on_commit(wake_a_worker)
