"""Separate queues and threads for requests, so that a crowd of readers cannot hold up the results.

Python runs one thread at a time, so more threads would only slow each other.
"""

import random
import time
from typing import Any

from waitress.task import ThreadedTaskDispatcher

THREADS = {"writes": 4, "signed in": 3, "crowd": 3, "rooms": 2, "refusals": 1}
LONGEST_WAIT = 3  # Seconds. A reader who would wait longer is told to come back.

_READS = ("GET", "HEAD")
_BUSY_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Doublesix</title>
<p>The site is busy. This page will try again by itself in a few seconds.
<p lang="es">El sitio está ocupado. Esta página volverá a intentarlo en unos segundos.</html>"""


class Busy:
    """Stands where Waitress keeps a request's error, so that Django never sees the request."""

    def __init__(self, *, is_api: bool) -> None:
        self._is_api = is_api

    def to_response(self, _ident: object) -> tuple[str, list[tuple[str, str]], bytes]:
        pause = str(random.randint(2, 10))  # So that the crowd does not come back all at once.
        kind, body = "text/html; charset=utf-8", _BUSY_PAGE
        if self._is_api:
            kind, body = "application/json", '{"detail": "The site is busy. Try again shortly."}'
        headers = {
            "Content-Type": kind,
            "Cache-Control": "no-store",
            "Retry-After": pause,
            "Refresh": pause,
        }
        return "503 Service Unavailable", list(headers.items()), body.encode()


class _Queued:
    """A connection whose next request waits for a thread."""

    def __init__(self, channel: Any) -> None:
        self._channel, self._since = channel, time.monotonic()
        self.request, self.cancel = channel.requests[0], channel.cancel

    @property
    def has_waited_too_long(self) -> bool:
        return time.monotonic() - self._since > LONGEST_WAIT

    def refuse_if_a_page(self) -> None:
        # A page that has been sent would be broken without its scripts.
        request = self.request
        if request.command in _READS and not request.path.startswith(("/static/", "/healthz")):
            request.error = Busy(is_api=request.path.startswith("/api/"))

    def service(self) -> None:
        if self.has_waited_too_long and not self.request.error:
            self.refuse_if_a_page()
        self._channel.service()


class Lanes:
    """Takes the place of Waitress's one dispatcher."""

    def __init__(self) -> None:
        self._lanes = {name: ThreadedTaskDispatcher() for name in THREADS}
        for name, count in THREADS.items():
            self._lanes[name].set_thread_count(count)

    def add_task(self, channel: Any) -> None:
        task = _Queued(channel)
        lane = self._lanes[_lane_for(task.request)]
        with lane.lock:
            if not task.request.error and lane.queue and lane.queue[0].has_waited_too_long:
                task.refuse_if_a_page()
        (self._lanes["refusals"] if task.request.error else lane).add_task(task)

    def shutdown(self) -> None:
        for lane in self._lanes.values():
            lane.shutdown(timeout=2)


def _lane_for(request: Any) -> str:
    if request.error:
        return "refusals"
    if request.path.startswith(("/api/v1/rooms", "/rooms/")):  # These never wait for a league.
        return "rooms"
    if request.command not in _READS:
        return "writes"
    headers = request.headers
    is_known = "AUTHORIZATION" in headers or "sessionid=" in headers.get("COOKIE", "")
    return "signed in" if is_known else "crowd"
