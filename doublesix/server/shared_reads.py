"""Reads the database for many requests at once, such as whether their leagues have changed.

The database is the one thing that every web process, worker and command shares.
"""

import asyncio
import time
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, NamedTuple, TypeVar

from django.db import Error, connection

from tournaments.web.topics import Count, Source

Key = TypeVar("Key", bound=Hashable)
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


class Reading(NamedTuple, Generic[Key, T]):
    started_at: float
    found: dict[Key, T] | None  # None if the database did not answer.


class SharedReads(Generic[Key, T]):
    def __init__(self, read_all: Callable[[set[Key]], dict[Key, T]]) -> None:
        self._read_all = read_all
        self._database = DatabaseThread()
        self._one_at_a_time = asyncio.Lock()
        self._wanted: set[Key] = set()
        self._next: asyncio.Task[Reading[Key, T]] | None = None

    async def read(self, keys: Iterable[Key]) -> Reading[Key, T]:
        """Return a reading that starts after this call. Callers who come together share one."""
        self._wanted.update(keys)
        self._next = self._next or asyncio.create_task(self._read_the_wanted())
        return await asyncio.shield(self._next)

    async def _read_the_wanted(self) -> Reading[Key, T]:
        async with self._one_at_a_time:
            wanted, self._wanted, self._next = self._wanted, set(), None
            started_at = time.monotonic()
            return Reading(started_at, await self._database.run(lambda: self._read_all(wanted)))


Counters = SharedReads[Source, Count]
