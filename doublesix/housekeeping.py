"""Regular work on the web machine's own disk, which a worker on another machine could not do."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import connection

logger = logging.getLogger(__name__)


@contextmanager
def every(seconds: float, chore: Callable[[], None]) -> Iterator[None]:
    """Do a chore in a thread, with this pause before each time. It must be safe to kill."""
    stopping = Event()

    def work() -> None:
        while not stopping.wait(seconds):
            try:
                chore()
            except Exception:
                logger.exception("Regular work failed, and will be tried again")
            finally:
                connection.close()

    Thread(target=work, name=chore.__name__, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
