"""Caches the pages that a crowd reads, so that each is rendered once per language and version.

A view must check access before it asks for one. Only readers who are not signed in share copies.
Their answers say for how long the web server may repeat them without asking Django.
"""

import gzip
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import ClassVar, NamedTuple

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language

from tournaments.cache import built_once, key_of
from tournaments.models import League
from tournaments.web import live, pages, topics
from tournaments.web.for_files import FileRequest

Render = Callable[[], HttpResponse]

_SECONDS_KEPT = 10
_SECONDS_KEPT_IF_OLD = 0.5


class Page(NamedTuple):
    version: str
    etag: str
    gzipped: bytes


@dataclass(frozen=True)
class Keeping:
    """Any visitor may be sent this answer for some seconds, while its source has this counter."""

    HEADER: ClassVar[str] = "Kept-While"

    source: topics.Source
    counter: str
    seconds: float
    is_public: bool = False  # Everybody may see it while its league is public.

    def __str__(self) -> str:
        return f"{self.source} {self.counter} {self.seconds} {self.is_public}"

    @classmethod
    def parse(cls, text: str) -> "Keeping":
        source, counter, seconds, is_public = text.rsplit(maxsplit=3)
        return cls(topics.Source.parse(source), counter, float(seconds), is_public == "True")


def of_league(request: HttpRequest, league: League, render: Render) -> HttpResponse:
    """Return a page that any write to the league may change. Under load it may be a little old."""
    return _answer(request, key_of(league), topics.of_league(league), render, may_lag=True)


def of_topic(request: HttpRequest, state: topics.State, render: Render) -> HttpResponse:
    """Return a page that has its own version, rendered for that version.

    While a public one is being renewed, the web server may still send a crowd the last copy.
    """
    return _answer(request, "", state, render, may_lag=False)


def _answer(
    request: HttpRequest, name: str, state: topics.State, render: Render, *, may_lag: bool
) -> HttpResponse:
    if isinstance(request, FileRequest):
        return render()
    needs_own_page = request.user.is_authenticated or len(get_messages(request))
    try:
        live.follow(request, state)
    except live.UpToDate:
        if needs_own_page:
            raise
        return for_anybody(HttpResponse(status=204), state, _SECONDS_KEPT)
    if needs_own_page:
        return render()
    about = ascii((name, get_language(), request.get_host(), request.get_full_path()))
    rendered: list[HttpResponse] = []

    def build() -> Page | None:
        rendered.append(page := render())
        if not _is_for_anybody(request, page):
            return None
        etag = f'W/"{sha256(page.content).hexdigest()[:32]}"'
        return Page(state.version, etag, gzip.compress(page.content, 6))

    key = sha256(about.encode()).hexdigest()
    copy = built_once(key, state.version, build, caches["pages"], may_lag=may_lag)
    if copy is None:
        return rendered[0]
    seconds = _SECONDS_KEPT if copy.version == state.version else _SECONDS_KEPT_IF_OLD
    return for_anybody(_send(request, copy), state, seconds)


def _is_for_anybody(request: HttpRequest, page: HttpResponse) -> bool:
    has_a_form = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    is_html = page.get("Content-Type", "").startswith("text/html")
    return page.status_code == 200 and is_html and not (has_a_form or page.cookies)


def for_anybody(response: HttpResponse, state: topics.State, seconds: float) -> HttpResponse:
    """Let the web server repeat this answer until its source changes, for some seconds at most."""
    keeping = Keeping(state.topic.source, state.counter, seconds, is_public=not state.is_by_link)
    response[Keeping.HEADER] = str(keeping)
    return response


def _send(request: HttpRequest, copy: Page) -> HttpResponse:
    if live.has_seen(request, copy.version):
        return HttpResponse(status=204)
    page = pages.from_gzip(request, copy.gzipped, {"ETag": copy.etag})
    return get_conditional_response(request, etag=copy.etag, response=page) or page
