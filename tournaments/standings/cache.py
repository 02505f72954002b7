"""Keeping what is derived from a league until the league next changes."""

from collections.abc import Callable
from threading import RLock
from typing import TypeVar
from weakref import WeakValueDictionary

from django.core.cache import cache

from tournaments.models import League

T = TypeVar("T")

_making: "WeakValueDictionary[str, RLock]" = WeakValueDictionary()


def cached(league: League, name: str, make: Callable[[], T]) -> T:
    key = f"{league.pk}:{league.created_at.timestamp()}:{name}"
    # Readers who arrive together wait for one count, and do not each make their own.
    with _making.setdefault(key, RLock()):
        kept: tuple[int, T] | None = cache.get(key)
        if kept is None or kept[0] < league.revision:
            kept = (league.revision, make())
            cache.set(key, kept, None)
    return kept[1]
