"""The ledger of jobs: adding work, handing it out under a lease, and finishing it exactly once."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from math import ceil
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.translation import get_language

from tournaments.jobs import workers
from tournaments.models import Job, Match, bulk

# Short, and renewed while the worker lives, so that a dead worker's job is soon taken again.
LEASE = timedelta(seconds=6)
ATTEMPTS = 5
_PAGE = 20


def league_share(league_id: int) -> str:
    return f"league {league_id}"


def account_share(user_id: int | None) -> str:
    return f"account {user_id}"


def visitor_share(visitor: str) -> str:
    """Name the share of what `throttle.visitor_at` gives for an address."""
    return f"visitor {visitor[:32]}"


def enqueue(
    kind: Job.Kind, target: int, priority: Job.Priority, share: str = "", **more: Any
) -> None:
    """Queue a job. Without a `share`, all the jobs of its kind take their turn as one."""
    # A ladder runs for everyone, so it does not take the language of whoever last stirred it.
    language = settings.LANGUAGE_CODE if kind == Job.Kind.LADDER else get_language()
    more |= {"queue": Job.QUEUES[kind], "share": share or kind, "language": language}
    Job.objects.create(kind=kind, target=target, priority=priority, **more)


def enqueue_matches(
    matches: Sequence[tuple[int, bool]], priority: Job.Priority, share: str
) -> None:
    """Queue a play job for each (match id, whether an uploaded bot plays in it)."""
    place = {"queue": Job.Queue.BOTS, "share": share, "priority": priority}
    like = Job(kind=Job.Kind.PLAY, language=get_language(), **place)
    if matches:
        bulk.insert(like, ["target", "runs_uploads"], matches)


def enqueue_refit(league_id: int, pause: float = 0) -> None:
    share = league_share(league_id)
    enqueue_unless_queued(Job.Kind.REFIT, league_id, Job.Priority.REFIT, pause, share)


def enqueue_expiry() -> None:
    enqueue_unless_queued(Job.Kind.EXPIRE, 0, Job.Priority.CHECK)


def enqueue_unless_waiting(
    kind: Job.Kind, target: int, priority: Job.Priority, **more: Any
) -> None:
    """Queue a job, unless the same one is waiting, which is then held until the commit."""
    waiting = Job.objects.filter(kind=kind, target=target, token="", due_at__isnull=False)
    if not waiting.update(priority=priority):
        enqueue(kind, target, priority, **more)


def enqueue_unless_queued(
    kind: Job.Kind, target: int, priority: Job.Priority, pause: float = 0, share: str = ""
) -> None:
    """Queue a job, unless the same one is waiting or running, and so will check again."""
    same = Job.objects.filter(kind=kind, target=target)
    if not same.filter(due_at__isnull=False).exists():
        same.delete()  # One that was set aside gets another try.
        enqueue(kind, target, priority, share, due_at=Now() + timedelta(seconds=pause))


def due() -> QuerySet[Job]:
    # The database's clock, because workers' own clocks may disagree.
    return Job.objects.filter(due_at__lte=Now())


def next_of_each_share(queue: str) -> list[Job]:
    """Return the most urgent job of each league or account that this worker could start now."""
    jobs = due().filter(queue=queue).order_by("share", "priority", "pk")
    if workers.why_no_uploads_here():
        jobs = jobs.filter(runs_uploads=False)
    firsts: dict[str, Job] = {}
    # Each query jumps over the rest of the last share, which may be 100,000 matches.
    while page := list(jobs.filter(share__gt=max(firsts, default=""))[:_PAGE]):
        for job in page:
            firsts.setdefault(job.share, job)
    if firsts and queue != Job.Queue.BOTS:  # Here a share runs one job at a time.
        running = Job.objects.filter(queue=queue, token__gt="", due_at__gt=Now())
        for share in running.values_list("share", flat=True):
            firsts.pop(share, None)
    return list(firsts.values())


@transaction.atomic
def hand_out(job: Job, most: int = 1, processes: int = 1) -> list[int]:
    """Lease a job and others like it under a new token, which it gets. Return their targets.

    The list is empty if another worker was quicker. The last jobs are split between `processes`.
    """
    alike = due().filter(queue=job.queue, share=job.share, priority=job.priority, kind=job.kind)
    alike = alike.filter(runs_uploads=job.runs_uploads, attempts=job.attempts, pk__gte=job.pk)
    free = alike.order_by("pk").select_for_update(skip_locked=True)
    rows = list(free.values_list("pk", "target")[: most * processes])
    targets = dict(rows[: ceil(len(rows) / processes)])
    job.token = secrets.token_hex(16)
    Job.objects.filter(pk__in=targets).update(token=job.token, due_at=Now() + LEASE)
    return list(targets.values())


def needs_another_worker(token: str) -> bool:
    """Say whether these jobs run uploaded bots, which this machine may not."""
    return bool(workers.why_no_uploads_here()) and _leased(token).filter(runs_uploads=True).exists()


def start(token: str, attempt: int) -> list[Job]:
    """Count the attempt and return its jobs, or none if the message is late or a repeat."""
    unstarted = _leased(token).filter(attempts=attempt - 1)
    if not unstarted.update(attempts=attempt, due_at=Now() + LEASE):
        return []
    return list(Job.objects.filter(token=token).order_by("pk"))


def release(job: Job, targets: Iterable[int]) -> None:
    """Give back what was handed out with the job and not begun."""
    _held(job).filter(target__in=targets).update(token="", due_at=Now(), attempts=0)


def renew(tokens: Sequence[str]) -> None:
    Job.objects.filter(token__in=tokens).update(due_at=Now() + LEASE)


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


def _leased(token: str) -> QuerySet[Job]:
    return Job.objects.filter(token=token, due_at__gt=Now())
