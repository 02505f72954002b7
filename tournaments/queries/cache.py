"""Keeping what is derived from a league until the league next changes."""

from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache

from tournaments.models import League

T = TypeVar("T")


def cached(league: League, name: str, make: Callable[[], T]) -> T:
    key = f"{league.pk}:{league.created_at.timestamp()}:{name}"
    kept: tuple[int, T] | None = cache.get(key)
    if kept is None or kept[0] != league.revision:
        kept = (league.revision, make())
        cache.set(key, kept, None)
    return kept[1]
