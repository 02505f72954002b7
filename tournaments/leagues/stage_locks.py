"""Locks that show which hidden leagues are being filled. The system frees one if its process dies.

They write nothing to the database, so neither a long write nor a full disk disturbs them.
"""

import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from filelock import FileLock, Timeout

_STAGES = 67  # PostgreSQL's advisory locks of this class are ours.


@contextmanager
def held(slug: str) -> Iterator[None]:
    if connection.vendor == "sqlite":  # Whoever uses the database is then on this machine.
        with _file_lock(slug):
            yield
        return
    # A transaction of its own, because behind PgBouncer a session's lock could outlive its client.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as apart:
        apart.set_autocommit(False)
        with apart.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_STAGES, _number(slug)])
        yield


def is_held(slug: str) -> bool:
    if connection.vendor == "sqlite":
        with suppress(Timeout), _file_lock(slug):
            return False
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [_STAGES, _number(slug)])
        return not cursor.fetchone()[0]


@contextmanager
def _file_lock(slug: str) -> Iterator[None]:
    path = settings.DATA_FOLDER / f"{slug}.lock"
    lock = FileLock(path)
    lock.acquire(timeout=0)
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):  # On Windows, another process may have it open.
            path.unlink()


def _number(slug: str) -> int:
    return zlib.crc32(slug.encode()) >> 1
