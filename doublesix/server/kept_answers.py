"""Repeats, without entering Django, what Django has said that any visitor may be sent.

A page is repeated only if the database shows that its league has not changed, in a reading that
began after the request came. Every change of who may see a league changes it. So a page is never
sent after its league has turned private, or its link was revoked, in any process.
"""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from doublesix.server.counters import Counters
from doublesix.server.lanes import is_static
from doublesix.server.messages import Answer, Request
from tournaments.web.shared_pages import Keeping

MOST_BYTES = 64_000_000
_BYTES_BESIDE_THE_BODY = 2_000
_LONGEST_KEY = 1_000
_VARIES_BY = ("host", "seen-revision", "signed-in", "if-none-match", "if-modified-since")


@dataclass
class _Kept:
    answer: Answer
    keeping: Keeping | None  # None for a script or a style, which lasts as long as the process.
    expires_at: float
    confirmed_at: float  # It is right for every request that came before this moment.
    is_outdated: bool = False

    @property
    def size(self) -> int:
        return len(self.answer.body) + _BYTES_BESIDE_THE_BODY


class KeptAnswers:
    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self._kept: dict[Hashable, _Kept] = {}  # The least recently used is first.
        self._bytes = 0

    async def find(self, key: Hashable, came_at: float) -> Answer | None:
        kept = self._kept.get(key)
        if kept is None or kept.expires_at < came_at:
            return None
        if kept.keeping and kept.confirmed_at <= came_at:
            if kept.is_outdated:
                return None
            source = kept.keeping.source
            started_at, counters = await self._counters.read([source])
            if not counters or counters.get(source) != kept.keeping.counter:
                kept.is_outdated = True
                return None
            kept.confirmed_at = max(kept.confirmed_at, started_at)
        if key in self._kept:
            self._kept[key] = self._kept.pop(key)
        return kept.answer

    def offer(self, key: Hashable, request: Request, answer: Answer, asked_at: float) -> None:
        """Keep Django's answer, if Django says that it may be kept."""
        if key is None or answer.status not in (200, 204, 304) or answer.header("Set-Cookie"):
            return
        if text := answer.header(Keeping.HEADER):
            keeping = Keeping.parse(text)
            kept = _Kept(answer, keeping, time.monotonic() + keeping.seconds, asked_at)
        elif is_static(request):
            kept = _Kept(answer, None, inf, asked_at)
        else:
            return
        if earlier := self._kept.pop(key, None):
            self._bytes -= earlier.size
        self._kept[key] = kept
        self._bytes += kept.size
        while self._bytes > MOST_BYTES:
            self._bytes -= self._kept.pop(next(iter(self._kept))).size


def key_of(request: Request) -> Hashable:
    """Return all that a shared answer can depend on, or None if this reader needs their own."""
    headers = request.headers
    varying = [request.method, request.scheme, request.path]
    varying += [headers.get(name, "") for name in _VARIES_BY]
    if not request.is_read:
        return None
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
