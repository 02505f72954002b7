"""Pages that a crowd reads: rendered once for each language and version, and then sent to all.

A view must check access before it asks for one. Only readers who are not signed in share copies.
"""

import gzip
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from threading import Lock
from weakref import WeakValueDictionary

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from tournaments.models import League
from tournaments.views import page_copies, pages
from tournaments.views.page_copies import Copy

Render = Callable[[], HttpResponse]

# In a crowd, a league's page is kept for this many times as long as it took to render. So results
# that stream in cannot keep the server busy with one page.
REST_FACTOR = 12
LONGEST_LAG = 4  # Seconds.


@dataclass
class _Rendering:
    lock: Lock = field(default_factory=Lock)
    has_queue: bool = False


_renderings: "WeakValueDictionary[str, _Rendering]" = WeakValueDictionary()


def of_league(request: HttpRequest, league: League, render: Render) -> HttpResponse:
    """Answer with a page that may change with any write to the league. In a crowd it may lag."""
    name = f"{league.pk}:{league.created_at.timestamp()}"
    return _answer(request, name, str(league.version), render, LONGEST_LAG)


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
    rendering = _renderings.setdefault(key, _Rendering())
    is_being_rendered = rendering.lock.locked()
    rendering.has_queue |= is_being_rendered
    # Readers who waited for the new copy would hold up the readers of every other page.
    if copy := _kept(key, version, grace=longest_lag if is_being_rendered else 0):
        return _send(request, copy)
    with rendering.lock:
        if copy := _kept(key, version):
            return _send(request, copy)
        started = time.time()
        page = render()
        if _is_for_anybody(request, page):
            lag = min(REST_FACTOR * (time.time() - started), longest_lag)
            _keep(key, version, page, time.time() + lag if rendering.has_queue else 0)
    return page


def _is_for_anybody(request: HttpRequest, page: HttpResponse) -> bool:
    has_a_form = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    is_html = page.get("Content-Type", "").startswith("text/html")
    return page.status_code == 200 and is_html and not (has_a_form or page.cookies)


def _keep(key: str, version: str, page: HttpResponse, until: float) -> None:
    etag = f'W/"{sha256(page.content).hexdigest()[:32]}"'
    page["ETag"] = etag
    page_copies.store(key, Copy(version, etag, until, gzip.compress(page.content, 6)))


def _kept(key: str, version: str, grace: float = 0) -> Copy | None:
    copy = page_copies.find(key)
    if copy and (copy.version == version or time.time() < copy.outlasts_changes_until + grace):
        return copy
    return None


def _send(request: HttpRequest, copy: Copy) -> HttpResponse:
    if pages.is_unchanged(request, copy.version):
        return HttpResponse(status=204)
    page = pages.from_gzip(request, copy.gzipped, {"ETag": copy.etag})
    return get_conditional_response(request, etag=copy.etag, response=page) or page
