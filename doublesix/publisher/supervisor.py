"""Starts the publishing process when there is work for it, and once more when the site stops."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock

from doublesix import housekeeping
from tournaments.publishing import kept_folders, zips
from tournaments.publishing.web.publisher import note_crash

_SECONDS_BETWEEN_LOOKS = 15  # For files that have gone from a folder.


@contextmanager
def publisher() -> Iterator[None]:
    kept_folders.doubt_all()
    supervisor = _Supervisor()
    try:
        with housekeeping.every(1, supervisor.publish_what_is_due):
            yield
    finally:
        supervisor.finish()


class _Supervisor:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._has_finished = Lock(), False
        self._next_look = 0.0

    def publish_what_is_due(self) -> None:
        with self._lock:
            if self._has_finished or (self._process and self._process.poll() is None):
                return
            ended, self._process = self._process, None
            if ended and ended.returncode:
                note_crash()
            zips.delete_old()
            if time.monotonic() >= self._next_look:
                self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
                kept_folders.notice_missing_files()
            if zips.wanted() or any(each.is_due for each in kept_folders.every()):
                self._process = _start()

    def finish(self) -> None:
        """Publish the last changes. Another Ctrl-C gives that up, which leaves whole files."""
        with self._lock:
            self._has_finished = True
        try:
            with suppress(KeyboardInterrupt):
                if not self._process or self._process.poll() is not None:
                    kept_folders.notice_missing_files()
                if _any_is_behind():
                    with suppress(OSError):  # The terminal may have been closed.
                        print("Publishing the last changes. Ctrl-C skips that.", flush=True)
                    if self._process:
                        self._process.wait()
                if _any_is_behind():
                    self._process = _start("last")
                    self._process.wait()
        finally:
            if self._process:  # A zip that is not finished is made at the next start.
                self._process.kill()
                self._process.wait()


def _any_is_behind() -> bool:
    return any(each.is_behind for each in kept_folders.every())


def _start(*arguments: str) -> subprocess.Popen[bytes]:
    # As for the worker: the terminal's Ctrl-C must not reach it, nor the current folder's modules.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "doublesix.publisher", *arguments],
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
