"""Reads from the database whether leagues and rooms have changed, for many requests at once.

The database is the one thing that every web process, worker and command shares.
"""

import asyncio
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from django.db import Error, connection

from tournaments.web import topics
from tournaments.web.topics import Source

T = TypeVar("T")


class DatabaseThread:
    """A thread of its own, in which the event loop has short queries run."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "watching")

    async def run(self, query: Callable[[], T]) -> T | None:
        """Return what the query returns, or None if the database does not answer."""

        def attempt() -> T | None:
            try:
                return query()
            except Error:
                connection.close()
                return None

        return await asyncio.get_running_loop().run_in_executor(self._thread, attempt)


class Reading(NamedTuple):
    started_at: float
    counters: dict[Source, topics.Count] | None  # None if the database did not answer.


class Counters:
    def __init__(self) -> None:
        self._database = DatabaseThread()
        self._one_at_a_time = asyncio.Lock()
        self._wanted: set[Source] = set()
        self._next: asyncio.Task[Reading] | None = None

    async def read(self, sources: Iterable[Source]) -> Reading:
        """Return a reading that starts after this call. Callers who come together share one."""
        self._wanted.update(sources)
        self._next = self._next or asyncio.create_task(self._read_the_wanted())
        return await asyncio.shield(self._next)

    async def _read_the_wanted(self) -> Reading:
        async with self._one_at_a_time:
            wanted, self._wanted, self._next = self._wanted, set(), None
            return Reading(time.monotonic(), await self._database.run(lambda: topics.count(wanted)))
