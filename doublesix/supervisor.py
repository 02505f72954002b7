"""Keeping a number of worker processes alive, for `serve` and for `worker`."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

logger = logging.getLogger(__name__)

MOST_WORKERS = 256


@contextmanager
def workers(count: int) -> Iterator[None]:
    """Run them until the block ends. SIGTERM ends it as Ctrl-C does."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    scratch = TemporaryDirectory(prefix="doublesix-")  # A killed worker cannot tidy its own.
    running = [_start(scratch.name) for _ in range(count)]
    stopping = threading.Event()
    watcher = threading.Thread(target=_watch, args=(running, stopping, scratch.name), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()
        for process in running:
            process.kill()  # A job is stored whole or not at all, and its lease soon runs out.
        for process in running:
            process.communicate()
        scratch.cleanup()


def _watch(running: list[subprocess.Popen[bytes]], stopping: threading.Event, scratch: str) -> None:
    while not stopping.wait(1):
        for index, process in enumerate(running):
            if process.poll() is not None:
                logger.warning("A worker ended with status %d; starting another", process.poll())
                process.communicate()
                running[index] = _start(scratch)


def _start(scratch: str) -> subprocess.Popen[bytes]:
    # Its own session, so that the terminal's Ctrl-C reaches the supervisor alone. -P keeps the
    # current folder's modules from standing in for ours.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "doublesix.worker"],
        stdin=subprocess.PIPE,
        start_new_session=True,
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "TMPDIR": scratch},
    )
