"""Pages that a crowd reads: rendered once for each language and version, and then sent to all.

A view must check access before it asks for one. Only readers who are not signed in share copies.
"""

import gzip
from collections.abc import Callable
from hashlib import sha256

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from tournaments.cache import built_once, key_of
from tournaments.models import League
from tournaments.web import pages
from tournaments.web.page_copies import Page, SignedPages

Render = Callable[[], HttpResponse]

LONGEST_LAG = 4  # Seconds.


def of_league(request: HttpRequest, league: League, render: Render) -> HttpResponse:
    """Answer with a page that may change with any write to the league. In a crowd it may lag."""
    return _answer(request, key_of(league), str(league.version), render, LONGEST_LAG)


def at_version(request: HttpRequest, version: str, render: Render) -> HttpResponse:
    """Answer with a page that has a version of its own, and never lags."""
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
