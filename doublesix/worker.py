"""One worker process: a Celery worker, and a sweeper thread that keeps it fed and honest."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from typing import NoReturn

from celery.signals import task_prerun
from django.conf import settings
from django.db import Error, close_old_connections, connection

from doublesix import site

logger = logging.getLogger("doublesix.worker")

NAME = f"worker{os.getpid()}@{socket.gethostname()}"
HARD_LIMIT_SECONDS = 3600
# A worker can stop hearing Redis after a reconnection, and never say so.
DEAF_AFTER_SECONDS = 20
RENEW_SECONDS = 1.5


def main() -> None:
    threading.Thread(target=_leave_with_supervisor, daemon=True).start()
    site.set_up()
    from doublesix.celery import app

    task_prerun.connect(lambda **_: close_old_connections(), weak=False)
    app.log.setup = lambda *args, **kwargs: None  # Django's logging is already in place.
    worker = app.WorkController(
        hostname=NAME,
        pool_cls="solo",
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Stopping at any moment is safe: see `jobs`.
    threading.Thread(target=_sweep, daemon=True).start()
    threading.Thread(target=_referee_during_long_jobs, daemon=True).start()
    gc.freeze()  # Matches make much garbage, and each full collection would walk all we loaded.
    worker.start()


def _leave_with_supervisor() -> NoReturn:
    """Exit when standard input closes, which it does even if the supervisor is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _referee_during_long_jobs() -> NoReturn:
    from tournaments.tasks import referee_meanwhile

    while True:
        try:
            referee_meanwhile()
        except Error:  # The sweeper reports it.
            connection.close()
        time.sleep(0.2)


def _sweep() -> NoReturn:
    from tournaments.jobs import queue, workers
    from tournaments.tasks import activity

    pause = 1.0 if settings.REDIS_URL else 0.2
    renewed = idle_without_work = time.monotonic()
    report_at = 0.0
    while True:
        now, job = time.monotonic(), activity.job
        try:
            if now >= report_at:
                workers.report(NAME)
                report_at = now + workers.REPORT_EVERY.total_seconds()
            if job and now - activity.since > HARD_LIMIT_SECONDS:
                _give_up(f"{job} ran past the limit of {HARD_LIMIT_SECONDS} s")
            elif job:
                if now - max(renewed, activity.since) > RENEW_SECONDS:
                    queue.renew(job)
                    renewed = now
            elif not queue.due_for_this_worker().exists():
                idle_without_work = now
            elif now - max(idle_without_work, activity.since) > DEAF_AFTER_SECONDS:
                _give_up("work is due, but no message arrives")
            else:
                queue.wake_a_worker()
        except Error as error:
            logger.warning("The database is not answering: %s", str(error).strip())
            connection.close()
            idle_without_work = now
            time.sleep(1)
        time.sleep(pause)


def _give_up(why: str) -> NoReturn:
    logger.error("Restarting this worker: %s", why)
    os._exit(1)


if __name__ == "__main__":
    main()
