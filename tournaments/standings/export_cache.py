"""Building each large export once for a revision of its league, and one at a time.

Each web process keeps its own files, compressed. Check the visitor's access before asking for one.
"""

import gzip
from collections.abc import Callable, Hashable
from threading import Lock

from django.utils.translation import gettext as _

from tournaments.errors import OverQuota
from tournaments.models import League

MOST_BYTES = 64_000_000

# The league's revision and the file, oldest first. Only the thread that holds the lock changes it.
_files: dict[Hashable, tuple[int, bytes]] = {}
_building = Lock()


def gzipped(league: League, name: Hashable, build: Callable[[], bytes]) -> bytes:
    """Return the file as gzip. Refuse if it has to be built while another is being built."""
    key = league.pk, league.created_at, name
    revision, data = _files.get(key, (-1, b""))
    if revision >= league.revision:
        return data
    # Waiting for a turn would let a few requests take every thread of the web server.
    if not _building.acquire(blocking=False):
        raise OverQuota(_("The site is busy preparing a large file. Try again in a minute."))
    try:
        data = gzip.compress(build(), compresslevel=6)
        _files.pop(key, None)
        while _files and len(data) + sum(len(kept) for _at, kept in _files.values()) > MOST_BYTES:
            del _files[next(iter(_files))]
        _files[key] = league.revision, data
    finally:
        _building.release()
    return data
