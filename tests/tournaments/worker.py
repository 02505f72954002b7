"""Doing jobs in the test's own process, the most urgent first, with no broker."""

from django.db.models.functions import Now

from tournaments import tasks
from tournaments.jobs import queue
from tournaments.models import Job


def hand_out(most=1, **only):
    due = queue.due().filter(**only)
    waiting = [job for name in Job.Queue for job in queue.next_of_each_share(name)]
    if only:
        waiting = due.order_by("priority", "pk")[:1]
    job = min(waiting, key=lambda job: (job.priority, job.pk), default=None)
    if job:
        job.targets = queue.hand_out(job, most if job.kind == "play" and not job.attempts else 1)
    return job


def claim(most=1, **only):
    """Start the next job, as a worker does, and leave it unfinished."""
    if job := hand_out(most, **only):
        assert queue.start(job.token, job.attempts + 1)
    return job


def work():
    while job := hand_out(100):
        tasks.run(job.token, job.attempts + 1)


def expire():
    """Do the regular job that a worker's dispatcher would queue."""
    queue.enqueue_expiry()
    while Job.objects.filter(kind=Job.Kind.EXPIRE).update(due_at=Now()):
        work()
