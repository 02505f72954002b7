"""Where large exports are kept, and the rule that only one is built at a time.

Each web process keeps its own files, compressed. Check the visitor's access before asking for one.
"""

import gzip
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Lock

from django.utils.translation import gettext as _

from tournaments.cache import Copy, built_once, key_of
from tournaments.errors import OverQuota
from tournaments.models import League

MOST_BYTES = 64_000_000


class _Files(dict[Hashable, Copy]):
    """Holds the oldest file first. Only the thread whose turn it is makes a change."""

    def set(self, key: Hashable, copy: Copy) -> None:
        self.pop(key, None)
        while self and sum(len(each.value) for each in (copy, *self.values())) > MOST_BYTES:
            del self[next(iter(self))]
        self[key] = copy


_files = _Files()
_building = Lock()


@contextmanager
def _turn() -> Iterator[None]:
    # Waiting for a turn would let a few requests take every thread of the web server.
    if not _building.acquire(blocking=False):
        raise OverQuota(_("The site is busy preparing a large file. Try again in a minute."))
    try:
        yield
    finally:
        _building.release()


def gzipped(league: League, name: Hashable, build: Callable[[], bytes]) -> bytes:
    """Return the file as gzip. Refuse if it has to be built while another is being built."""
    key = key_of(league), name
    return built_once(key, league.revision, lambda: gzip.compress(build(), 6), _files, turn=_turn())
