"""When the site backs itself up: once its changes have settled, and as it stops."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.db import Error
from filelock import FileLock

from tournaments.backups import changes, child, folder, second_folder, status
from tournaments.errors import Refusal

logger = logging.getLogger(__name__)

# These are in seconds.
LOOK_EVERY = 15
SETTLED_AFTER = 30
LONGEST_WAIT = 600  # While changes go on.
SHORTEST_REST = 120
REST_FACTOR = 20  # A large site rests this many times as long as its backup took.
# A large site also looks less often, since a look reads all its rooms and accounts.
PAUSE_FOR_A_ROW = 0.001
LONGEST_PAUSE = 300


class Schedule:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._seen = ""
        self._changed_at = self._saved_at = self._rests_until = self._next_look = clock()

    def look(self) -> None:
        """Make a backup if one is due."""
        if (now := self._clock()) < self._next_look:
            return
        try:
            fingerprint = changes.fingerprint()
            self._next_look = now + min(PAUSE_FOR_A_ROW * changes.rows_to_read(), LONGEST_PAUSE)
        except Error:  # The database is away, and every page says so.
            return
        if fingerprint != self._seen:
            self._seen, self._changed_at = fingerprint, now
        has_settled = now - self._changed_at >= SETTLED_AFTER
        if _is_saved(fingerprint):
            self._saved_at = now
        elif now >= self._rests_until and (has_settled or now - self._saved_at >= LONGEST_WAIT):
            _make_unless_saved(child.make)
            self._saved_at = now
            rest = max(SHORTEST_REST, REST_FACTOR * status.read().seconds)
            self._rests_until = self._clock() + rest


def before_stopping() -> None:
    _make_unless_saved(folder.make)
    second_folder.catch_up()


def _make_unless_saved(make: Callable[[folder.Reason], object]) -> None:
    try:
        # Of several web processes, the first makes it, and the others then find it made.
        with FileLock(settings.DATA_FOLDER / "automatic-backup.lock"):
            if not _is_saved(changes.fingerprint()):
                make(folder.Reason.AUTOMATIC)
    except (Refusal, Error, OSError) as error:
        logger.warning("No backup was made: %s", error)


def _is_saved(fingerprint: str) -> bool:
    noted = status.read()
    is_last = noted.fingerprint == fingerprint and not noted.failure
    return is_last and (folder.path() / noted.name).is_file()
