"""Builds a value once for each version of its source, however many readers ask for it."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import sha256
from threading import RLock
from typing import Any, NamedTuple, Protocol, TypeVar, cast
from weakref import WeakValueDictionary

from django.core.cache import cache

from tournaments.models import League

T = TypeVar("T")

LONGEST_LAG = 4.0  # Seconds.
REST_FACTOR = 12


def rest_after(seconds_to_build: float) -> float:
    """Return for how long a crowd may get a new copy of a page, although its source changes.

    So results that stream in cannot keep the server busy with one page.
    """
    return min(REST_FACTOR * seconds_to_build, LONGEST_LAG)


class Copy(NamedTuple):
    version: int | str
    value: Any
    outlasts_changes_until: float

    def serves(self, version: int | str, grace: float = 0) -> bool:
        """Numbered versions count up, so a later copy serves too. Any other has to match."""
        is_later = isinstance(version, int) and int(self.version) > version
        is_resting = time.time() < self.outlasts_changes_until + grace
        return self.version == version or is_later or is_resting


class Store(Protocol):
    def get(self, key: Any, /) -> Copy | None: ...
    def set(self, key: Any, copy: Copy, /) -> None: ...


@dataclass
class _Build:
    lock: AbstractContextManager[object] = field(default_factory=RLock)
    is_running: bool = False
    has_queue: bool = False


_builds: "WeakValueDictionary[Hashable, _Build]" = WeakValueDictionary()


def built_once(
    key: Hashable,
    version: int | str,
    build: Callable[[], T],
    store: Store = cache,
    *,
    may_lag: bool = False,
    turn: AbstractContextManager[object] | None = None,
) -> T:
    """Return the stored value, or build it and store it unless it is None.

    Readers who arrive together wait for one build, unless `turn` is given to take the place of
    that wait. After a build that had a queue, they may get an old copy if it `may_lag`.
    """
    shared = _builds.setdefault(key, _Build())
    shared.has_queue |= shared.is_running
    copy = store.get(key)
    if copy and copy.serves(version, grace=LONGEST_LAG if may_lag and shared.is_running else 0):
        return cast(T, copy.value)
    with turn or shared.lock:
        shared.is_running, started = True, time.time()
        try:
            if (copy := store.get(key)) and copy.serves(version):
                return cast(T, copy.value)
            if (value := build()) is not None:
                now = time.time()
                until = now + rest_after(now - started) if may_lag and shared.has_queue else 0
                store.set(key, Copy(version, value, until))
        finally:
            shared.is_running = False
    return value


def digest(*facts: object) -> str:
    """Return a version that cannot be mistaken for a number."""
    return "v" + sha256(ascii(facts).encode()).hexdigest()[:16]


def key_of(league: League) -> str:
    """Name the league in a key, so that no other league with the same id is taken for it."""
    return f"{league.pk}:{league.created_at.timestamp()}"


_is_writing = ContextVar("is_writing", default=False)


@contextmanager
def writing() -> Iterator[None]:
    """Keep `cached` out of a write, whose data belongs to no revision yet and may be undone."""
    before = _is_writing.set(True)
    try:
        yield
    finally:
        _is_writing.reset(before)


def cached(league: League, name: str, build: Callable[[], T]) -> T:
    """Keep a value that is derived from the league until the league next changes."""
    if _is_writing.get():
        return build()
    return built_once(f"{key_of(league)}:{name}", league.revision, build, _StoreOf(league))


class _StoreOf(NamedTuple):
    league: League

    def get(self, key: str) -> Copy | None:
        return cast(Copy | None, cache.get(key))

    def set(self, key: str, copy: Copy) -> None:
        # A league that was read in a refused write has the revision that the next write will take.
        if League.objects.filter(pk=self.league.pk, revision__gte=self.league.revision).exists():
            cache.set(key, copy)
