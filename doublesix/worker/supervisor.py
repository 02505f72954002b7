"""Keeping a worker alive, for `serve` and for `worker`."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from doublesix.scratch import scratch_folder

logger = logging.getLogger(__name__)

MOST_JOBS = 256


@contextmanager
def worker(jobs: int) -> Iterator[None]:
    """Run a worker, unless `jobs` is 0, until the block ends. SIGTERM ends it as Ctrl-C does."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    if not jobs:
        yield
        return
    stopping = threading.Event()
    # A killed worker cannot remove its own temporary files.
    with scratch_folder() as folder:
        scratch = str(folder)
        first = _start(jobs, scratch)
        watcher = threading.Thread(target=_keep_alive, args=(first, jobs, scratch, stopping))
        watcher.start()
        try:
            yield
        finally:
            stopping.set()
            watcher.join()


def _keep_alive(
    process: subprocess.Popen[bytes], jobs: int, scratch: str, stopping: threading.Event
) -> None:
    while not stopping.wait(1):
        if process.poll() is not None:
            logger.warning("The worker ended with status %d; starting another", process.poll())
            process.communicate()
            process = _start(jobs, scratch)
    try:
        process.communicate(timeout=5)  # This closes the pipe, at which the worker ends.
    except subprocess.TimeoutExpired:
        process.kill()


def _start(jobs: int, scratch: str) -> subprocess.Popen[bytes]:
    # Its own session or group, so that the terminal's Ctrl-C reaches the supervisor alone.
    # -P keeps the current folder's modules from standing in for ours.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "doublesix.worker", str(jobs)],
        stdin=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        env={**os.environ, "TMPDIR": scratch},
    )
