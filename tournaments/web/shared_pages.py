"""Caches the pages that a crowd reads, so that each is rendered once per language and version.

A view must check access before it asks for one. Only readers who are not signed in share copies.
"""

import gzip
import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import get_language
from redis import RedisError

from tournaments.cache import Copy, built_once, key_of
from tournaments.models import League
from tournaments.web import pages

Render = Callable[[], HttpResponse]

LONGEST_LAG = 4  # Seconds.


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
    """Stores the copies of shared pages, as signed bytes.

    Other applications may write to the same Redis. So nothing that is read from it is unpickled,
    and nothing is sent to a reader unless this site signed it.
    """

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


def of_league(request: HttpRequest, league: League, render: Render) -> HttpResponse:
    """Return a page that any write to the league may change. Under load it may be a little old."""
    return _answer(request, key_of(league), str(league.version), render, LONGEST_LAG)


def at_version(request: HttpRequest, version: str, render: Render) -> HttpResponse:
    """Return a page that has its own version. It is always up to date."""
    return _answer(request, "", version, render, longest_lag=0)


def _answer(
    request: HttpRequest, name: str, version: str, render: Render, longest_lag: float
) -> HttpResponse:
    if pages.is_unchanged(request, version):
        return HttpResponse(status=204)
    if request.user.is_authenticated or len(get_messages(request)):
        return render()
    # The secret key keeps apart sites that share a Redis.
    about = ascii((name, get_language(), request.get_host(), request.get_full_path()))
    key = salted_hmac(__name__, about, algorithm="sha256").hexdigest()
    rendered: list[HttpResponse] = []

    def build() -> Page | None:
        rendered.append(page := render())
        if not _is_for_anybody(request, page):
            return None
        page["ETag"] = f'W/"{sha256(page.content).hexdigest()[:32]}"'
        return Page(version, page["ETag"], gzip.compress(page.content, 6))

    copy = built_once(key, version, build, SignedPages(), longest_lag=longest_lag)
    return _send(request, copy) if copy and not rendered else rendered[0]


def _is_for_anybody(request: HttpRequest, page: HttpResponse) -> bool:
    has_a_form = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    is_html = page.get("Content-Type", "").startswith("text/html")
    return page.status_code == 200 and is_html and not (has_a_form or page.cookies)


def _send(request: HttpRequest, copy: Page) -> HttpResponse:
    if pages.is_unchanged(request, copy.version):
        return HttpResponse(status=204)
    page = pages.from_gzip(request, copy.gzipped, {"ETag": copy.etag})
    return get_conditional_response(request, etag=copy.etag, response=page) or page
