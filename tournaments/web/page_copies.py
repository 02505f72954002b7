"""Stores the copies of shared pages, as signed bytes.

Other applications may write to the same Redis. So nothing that is read from it is unpickled, and
nothing is sent to a reader unless this site signed it.
"""

import json
from contextlib import suppress
from typing import NamedTuple

from django.core.cache import caches
from django.utils.crypto import constant_time_compare, salted_hmac
from redis import RedisError

from tournaments.cache import Copy


class Page(NamedTuple):
    version: str
    etag: str
    gzipped: bytes


class PlainBytes:
    """Takes the place of the serializer of Django's Redis cache, which uses pickle."""

    def dumps(self, data: bytes) -> bytes:
        return data

    loads = dumps


class SignedPages:
    def set(self, key: str, copy: Copy) -> None:
        details = json.dumps([copy.version, copy.value.etag, copy.outlasts_changes_until])
        data = b"\n".join([details.encode(), copy.value.gzipped])
        with suppress(RedisError):  # The site's pages do not depend on Redis.
            caches["pages"].set(key, b"\n".join([_signature(key, data), data]))

    def get(self, key: str) -> Copy | None:
        try:
            signature, _newline, data = caches["pages"].get(key, b"").partition(b"\n")
        except RedisError:
            return None
        if not constant_time_compare(signature, _signature(key, data)):
            return None
        details, _newline, gzipped = data.partition(b"\n")
        version, etag, until = json.loads(details)
        return Copy(version, Page(version, etag, gzipped), until)


def _signature(key: str, data: bytes) -> bytes:
    return salted_hmac(f"{__name__}:{key}", data, algorithm="sha256").hexdigest().encode()
