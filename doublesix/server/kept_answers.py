"""Repeats, without entering Django, what Django has said that any visitor may be sent.

The database is read before each repeat, and after the request came. Every change of who may see a
league changes its counter. So a page is never sent after its league has turned private, or its link
was revoked, in any process.

While one reader has a changed page renewed, the others of a crowd get the last copy, provided that
it is still public. Their stream then tells them of the change.
"""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from doublesix.server.lanes import is_static
from doublesix.server.messages import Answer, Request
from doublesix.server.shared_reads import Counters
from tournaments import cache
from tournaments.web.shared_pages import Keeping

MOST_BYTES = 64_000_000
_BYTES_BESIDE_THE_BODY = 2_000
_LONGEST_KEY = 1_000
_VARIES_BY = ("host", "seen-revision", "signed-in", "if-none-match", "if-modified-since")
_SHORTEST_REST = 0.5  # Seconds.


class Asked(NamedTuple):
    """When Django was asked for a page, and the audience that had been read before that."""

    at: float
    audience: str


@dataclass
class _Kept:
    answer: Answer
    keeping: Keeping | None  # None for a script or a style, which lasts as long as the process.
    expires_at: float
    confirmed_at: float  # It is right for every request that came before this moment.
    audience: str = ""  # Its source's, as read before the page was rendered or while it was right.
    latest_audience: str = ""
    is_sent_late_until: float = 0
    has_been_sent_late: bool = False

    @property
    def size(self) -> int:
        return len(self.answer.body) + _BYTES_BESIDE_THE_BODY


class KeptAnswers:
    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self._kept: dict[Hashable, _Kept] = {}  # The least recently used is first.
        self._bytes = 0

    async def find(self, key: Hashable, came_at: float, *, may_be_late: bool) -> Answer | None:
        """Return the kept answer, or None if the caller has to ask Django."""
        if (kept := self._kept.get(key)) is None:
            return None
        self._kept[key] = self._kept.pop(key)
        if kept.keeping is None or kept.confirmed_at > came_at:
            return kept.answer
        started_at, counts = await self._counters.read([kept.keeping.source])
        if (count := (counts or {}).get(kept.keeping.source)) is None:
            return None
        kept.latest_audience = count.audience
        if count.changes == kept.keeping.counter and came_at < kept.expires_at:
            kept.confirmed_at, kept.audience = max(kept.confirmed_at, started_at), count.audience
            return kept.answer
        is_still_public = count.audience and count.audience == kept.audience
        if not (may_be_late and kept.keeping.is_public and is_still_public):
            return None
        if came_at < kept.is_sent_late_until:
            kept.has_been_sent_late = True
            return kept.answer
        if kept.confirmed_at > came_at - 2 * cache.LONGEST_LAG:  # An older copy is of no use.
            kept.is_sent_late_until = came_at + cache.LONGEST_LAG  # This caller renews it.
        return None

    def asking(self, key: Hashable) -> Asked:
        return Asked(time.monotonic(), self._kept[key].latest_audience if key in self._kept else "")

    def offer(self, key: Hashable, request: Request, answer: Answer, asked: Asked) -> None:
        """Replace the kept answer with Django's, if Django says that it may be kept."""
        if earlier := self._kept.pop(key, None):
            self._bytes -= earlier.size
        if key is None or answer.status not in (200, 204, 304) or answer.header("Set-Cookie"):
            return
        if text := answer.header(Keeping.HEADER):
            keeping, now = Keeping.parse(text), time.monotonic()
            kept = _Kept(answer, keeping, now + keeping.seconds, asked.at, asked.audience)
            if earlier and earlier.has_been_sent_late:
                rest = max(cache.rest_after(now - asked.at), _SHORTEST_REST)
                kept.is_sent_late_until = now + rest
        elif is_static(request):
            kept = _Kept(answer, None, inf, asked.at)
        else:
            return
        self._kept[key] = kept
        self._bytes += kept.size
        while self._bytes > MOST_BYTES:
            self._bytes -= self._kept.pop(next(iter(self._kept))).size


def key_of(request: Request) -> Hashable:
    """Return all that a shared answer can depend on, or None if this reader needs their own."""
    if not request.is_read:
        return None
    headers = request.headers
    varying = [request.method, request.scheme, request.path]
    varying += [headers.get(name, "") for name in _VARIES_BY]
    if not is_static(request):
        if request.has_credentials or CookieStorage.cookie_name in request.cookies:
            return None
        chosen = request.cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
        varying += [request.query, _language(chosen, headers.get("accept-language", ""))]
    if sum(map(len, varying)) > _LONGEST_KEY:
        return None
    return *varying, "gzip" in headers.get("accept-encoding", "")


@lru_cache(maxsize=500)
def _language(chosen: str, accepted: str) -> str:
    request = HttpRequest()
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: chosen}
    request.META = {"HTTP_ACCEPT_LANGUAGE": accepted}
    return get_language_from_request(request)
