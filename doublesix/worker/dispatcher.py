"""A worker's link between the table of jobs and the broker."""

import logging
import os
import threading
import time
from collections import defaultdict
from queue import Empty, SimpleQueue
from typing import NoReturn

import psutil
from celery import Celery
from celery.worker import state
from celery.worker.request import Request
from django.db import Error, connections
from kombu.exceptions import OperationalError

from tournaments.jobs import queue, workers
from tournaments.jobs.turns import Turns
from tournaments.models import Job

logger = logging.getLogger("doublesix.worker")

POLL_SECONDS = 0.2
RENEW_SECONDS = 1.5
EXPIRE_SECONDS = 30

_ended: SimpleQueue["JobRequest"] = SimpleQueue()


class JobRequest(Request):  # type: ignore[misc]
    """A task as the worker's main process sees it."""

    @property
    def queue(self) -> str:
        return str(self.delivery_info["routing_key"])

    @property
    def seconds(self) -> float:
        return max(time.time() - self.time_start, 0.0) if self.time_start else 0.0

    @property
    def is_alive(self) -> bool:
        try:
            return bool(psutil.Process(self.worker_pid).status() != psutil.STATUS_STOPPED)
        except psutil.NoSuchProcess:
            return False

    def acknowledge(self) -> None:
        """Wake the dispatcher. Tasks are acknowledged late, so this one has just ended."""
        super().acknowledge()
        _ended.put(self)


def _taken() -> list[JobRequest]:
    """List the tasks that this worker has taken from the broker and not yet ended."""
    # Celery's thread changes this weak set, so it cannot be iterated here.
    requests = (reference() for reference in state.reserved_requests.data.copy())
    return [each for each in requests if isinstance(each, JobRequest)]


class Dispatcher(threading.Thread):
    """Renews the leases of running jobs, and sends a message whenever a process is free.

    Nothing is sent ahead, so the broker never holds a backlog that newer work must wait behind.
    """

    def __init__(self, app: Celery, name: str, slots: dict[str, int]) -> None:
        super().__init__(name=name, daemon=True)
        self.slots = slots
        self.is_consuming = False
        self._app = app
        self._turns: dict[str, Turns] = defaultdict(Turns)
        self._renew_at = self._report_at = self._expire_at = 0.0
        self._working = threading.Lock()

    def run(self) -> NoReturn:
        self._database = connections["default"]
        self._database.inc_thread_sharing()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._pause, after_in_parent=self._working.release)
        while True:
            if not self._try_to_dispatch():
                time.sleep(1)
            try:
                self._charge(_ended.get(timeout=POLL_SECONDS))
            except Empty:
                continue

    def _pause(self) -> None:
        """Close the database before Celery replaces a process: SQLite must not cross a fork."""
        self._working.acquire()
        self._database.close()

    def _try_to_dispatch(self) -> bool:
        with self._working:
            try:
                self._dispatch()
                return True
            except Error as error:
                logger.warning("The database is not answering: %s", str(error).strip())
                self._database.close()
            except OperationalError as error:
                logger.warning("The broker is not answering: %s", error)
            except Exception:
                logger.exception("Jobs could not be sent")
            return False

    def _dispatch(self) -> None:
        while not _ended.empty():
            self._charge(_ended.get())
        taken, now = _taken(), time.monotonic()
        if now >= self._report_at:
            workers.report(self.name)
            self._report_at = now + workers.REPORT_EVERY.total_seconds()
        if now >= self._expire_at:
            self._expire_at = now + EXPIRE_SECONDS
            queue.enqueue_expiry()
        if now >= self._renew_at:
            queue.renew([each.id for each in taken if each.seconds > 1 and each.is_alive])
            self._renew_at = now + RENEW_SECONDS
        if self.is_consuming:
            for name in self.slots:
                self._fill(name, [each for each in taken if each.queue == name])

    def _fill(self, name: str, running: list[JobRequest]) -> None:
        free, turns = self.slots[name] - len(running), self._turns[name]
        for _ in range(free):
            waiting = queue.next_of_each_share(name)
            if not waiting or self._messages_in(name) >= free:
                return
            job = turns.choose(waiting, [(each.kwargs["share"], each.seconds) for each in running])
            if targets := queue.hand_out(job, turns.batch(job), self.slots[name]):
                self._send(job, targets)

    def _charge(self, ended: JobRequest) -> None:
        share, count = ended.kwargs["share"], len(ended.kwargs["targets"])
        self._turns[ended.queue].charge(share, ended.seconds, count)

    def _messages_in(self, name: str) -> int:
        with self._app.pool.acquire(block=True) as broker:
            count = broker.ensure(
                broker, lambda: broker.default_channel.queue_declare(name), max_retries=1
            )
            return int(count().message_count)

    def _send(self, job: Job, targets: list[int]) -> None:
        contents = {"targets": targets, "share": job.share, "attempt": job.attempts + 1}
        self._app.send_task(
            f"doublesix.{job.kind}", kwargs=contents, task_id=job.token, queue=job.queue
        )
