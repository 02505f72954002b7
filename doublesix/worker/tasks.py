"""A Celery task for each kind of job, named `doublesix.<kind>`."""

from typing import Any

from celery import Task
from celery.exceptions import Reject
from django.db import close_old_connections

from doublesix.celery import app
from doublesix.worker.dispatcher import JobRequest
from tournaments import tasks
from tournaments.jobs import queue
from tournaments.models import Job


def run(task: Task, attempt: int, **for_monitors: Any) -> None:
    """Do the jobs that were handed out under this task's id."""
    close_old_connections()
    if queue.needs_another_worker(task.request.id):
        raise Reject("this machine cannot confine uploaded bots", requeue=True)
    tasks.run(task.request.id, attempt)


for kind in Job.Kind.values:
    app.task(run, name=f"doublesix.{kind}", bind=True, Request=JobRequest)
