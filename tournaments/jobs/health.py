"""Finding out whether the database can be written, without getting in the way of other writes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from threading import Lock
from uuid import uuid4

from django.db import DatabaseError, connection, transaction

from tournaments.models import SentRequest, bulk

SECONDS_BETWEEN_TRIALS = 3
LONGEST_LOCK_SECONDS = 120
_WAIT_FOR_LOCK_MS = 200
_TRIAL_BYTES = 64_000  # A small row would fit into a page that the database already has.


class WriteCheck:
    """Makes a trial write now and then. However many ask in between get the last answer."""

    def __init__(self) -> None:
        self._trying = Lock()
        self._tried_at = -inf
        self._locked_since: float | None = None
        self._can_write = True

    def can_write(self) -> bool:
        if self._trying.acquire(blocking=False):
            try:
                if time.monotonic() - self._tried_at >= SECONDS_BETWEEN_TRIALS:
                    self._try()
                    self._tried_at = time.monotonic()
            finally:
                self._trying.release()
        return self._can_write

    def _try(self) -> None:
        now = time.monotonic()
        try:
            with _short_wait(), transaction.atomic():
                SentRequest.objects.create(digest=uuid4().hex, answer=" " * _TRIAL_BYTES).delete()
        except DatabaseError as error:
            if not bulk.is_busy(error):
                self._can_write, self._locked_since = False, None
                return
            # Trials that are far apart say nothing of the time between them.
            if self._locked_since is None or now - self._tried_at > LONGEST_LOCK_SECONDS / 2:
                self._locked_since = now
            if now - self._locked_since > LONGEST_LOCK_SECONDS:
                self._can_write = False
        else:
            self._can_write, self._locked_since = True, None


@contextmanager
def _short_wait() -> Iterator[None]:
    if connection.vendor != "sqlite":  # Only SQLite has one lock for all writes.
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_LOCK_MS}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
