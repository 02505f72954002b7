"""Separate queues and threads for requests, so that a crowd of readers cannot hold up the results.

Python runs one thread at a time, so more threads would only slow each other.
"""

import random
import time
from typing import Any

from waitress.task import ThreadedTaskDispatcher

THREADS = {"writes": 4, "signed in": 3, "crowd": 3, "refusals": 1}
LONGEST_WAIT = 3  # Seconds. While a reader has waited this long, new ones are told to come back.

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


class Lanes:
    """Takes the place of Waitress's one dispatcher."""

    def __init__(self) -> None:
        self._lanes = {name: ThreadedTaskDispatcher() for name in THREADS}
        for name, count in THREADS.items():
            self._lanes[name].set_thread_count(count)

    def add_task(self, channel: Any) -> None:
        channel.queued_at = time.monotonic()
        self._lanes[self._lane_for(channel.requests[0])].add_task(channel)

    def shutdown(self) -> None:
        for lane in self._lanes.values():
            lane.shutdown(timeout=2)

    def _lane_for(self, request: Any) -> str:
        if request.error:
            return "refusals"
        if request.command not in ("GET", "HEAD"):
            return "writes"
        headers = request.headers
        is_known = "AUTHORIZATION" in headers or "sessionid=" in headers.get("COOKIE", "")
        name = "signed in" if is_known else "crowd"
        # A page that has been sent would be broken without its scripts.
        if request.path.startswith(("/static/", "/healthz")) or self._wait(name) < LONGEST_WAIT:
            return name
        request.error = Busy(is_api=request.path.startswith("/api/"))
        return "refusals"

    def _wait(self, name: str) -> float:
        """Return how long the first request in that queue has waited."""
        lane = self._lanes[name]
        with lane.lock:
            return time.monotonic() - lane.queue[0].queued_at if lane.queue else 0
