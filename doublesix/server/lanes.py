"""Separate threads for each kind of request, so that no other kind can hold up the results.

Python runs one thread at a time, so more threads would only slow each other.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, closing, nullcontext
from contextvars import Context
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.urls import Resolver404, resolve

from doublesix.server import switching
from doublesix.server.messages import Answer, Request
from doublesix.server.turns import Turns
from tournaments.web.sharing import wishes


class Kind(NamedTuple):
    threads: int
    has_budget: bool = False
    is_brief: bool = False  # Its requests are so short that they need not be interrupted.


LANES = {
    "results": Kind(5),
    "signed in": Kind(3),
    "crowd": Kind(3),
    "rooms": Kind(2, is_brief=True),
    "passwords": Kind(2, has_budget=True),
    "costly": Kind(3, has_budget=True),
    "health": Kind(1),
}
# Seconds. Whoever would wait longer for a thread is told to come back. A result never is.
LONGEST_WAIT_TO_READ = 3.0
LONGEST_WAIT_TO_SEND = 60.0
LARGE_BODY = 1_100_000  # A result with the longest record is smaller.

# Routes, by name. Those of the first set take results from people who have no account.
RESULTS_BY_LINK = {
    *("send-sheet", "send-report", "agree-report", "dispute-report"),
    *("send_report", "agree_report", "dispute_report"),
}
WITH_PASSWORDS = {
    *("sign-in", "sign-up", "account", "lost-password", "password_reset_confirm"),
    *("delete-account", "delete_account"),
}
OF_ROOMS = ("/api/v1/rooms", "/api/v1/tables", "/rooms/")  # These never wait for a league.
COSTLY = {
    *("search", "download-data", "get_my_data", "list_bot_matches"),
    *("taps", "export-league", "export-tournament", "export_league", "export_tournament"),
    *("calendar", "get_calendar", "starter-kit", "get_starter_kit", "blank-results"),
    *("team-calendar", "get_team_calendar", "published-zip"),
    *("remove-league", "removed-leagues"),
    *("back-up", "second-backup-folder", "upload-backup", "download-backup", "restore-backup"),
}


class Lane:
    def __init__(self, name: str, django: WSGIApplication, host: str) -> None:
        self.name, self._host = name, host
        self.turns = Turns(LANES[name].threads, has_budget=LANES[name].has_budget)
        self._django = django
        self._threads = ThreadPoolExecutor(LANES[name].threads, name)

    def turn(self, request: Request) -> AbstractAsyncContextManager[None]:
        longest_wait = LONGEST_WAIT_TO_READ if request.is_read else LONGEST_WAIT_TO_SEND
        # A page that has been sent would be broken without its scripts.
        is_needed = self.name in ("results", "health") or is_static(request)
        return self.turns.turn(request.address, None if is_needed else longest_wait)

    async def ask_django(self, request: Request) -> Answer:
        """Call this in a turn. The thread gets a whole request, and gives back a whole answer."""
        loop = asyncio.get_running_loop()
        with nullcontext() if LANES[self.name].is_brief else switching.often():
            return await loop.run_in_executor(self._threads, Context().run, self._call, request)

    def _call(self, request: Request) -> Answer:
        status, headers = 500, []

        def start(line: str, given: list[tuple[str, str]], _error: object = None) -> Any:
            nonlocal status, headers
            status = int(line[:3])
            headers = [(k.lower().encode(), v.strip().encode("latin-1")) for k, v in given]

        response: Any = self._django(self._environ(request), start)
        with closing(response):
            return Answer(status, headers, b"".join(response))

    def _environ(self, request: Request) -> WSGIEnvironment:
        headers = {f"HTTP_{k.upper().replace('-', '_')}": v for k, v in request.headers.items()}
        return headers | {
            "REQUEST_METHOD": request.method,
            "PATH_INFO": request.path.encode().decode("latin-1"),
            "QUERY_STRING": request.query,
            "CONTENT_TYPE": request.headers.get("content-type", ""),
            "CONTENT_LENGTH": str(request.size),
            "REMOTE_ADDR": request.address,
            "SERVER_NAME": self._host,  # Pages read this, to tell whether phones can connect.
            "SERVER_PORT": "80",
            "wsgi.url_scheme": request.scheme,
            "wsgi.input": request.body,
        }


def is_static(request: Request) -> bool:
    return request.path.startswith(settings.STATIC_URL)


def lane_for(request: Request) -> str:
    route = _route(request.path)
    if route in COSTLY or request.size > LARGE_BODY or _is_a_picture(route, request.query):
        return "costly"
    if route == "health":
        return "health"
    if request.path.startswith(OF_ROOMS):
        return "rooms"
    if request.is_read:
        return "signed in" if request.has_credentials else "crowd"
    if route in WITH_PASSWORDS:
        return "passwords"
    return "results" if request.has_credentials or route in RESULTS_BY_LINK else "crowd"


def _is_a_picture(route: str | None, query: str) -> bool:
    wish = wishes.read(route, dict(parse_qsl(query, keep_blank_values=True)))
    return wish is not None and wish.kind != "embed"


@lru_cache(maxsize=1000)
def _route(path: str) -> str | None:
    try:
        return resolve(path).url_name
    except Resolver404:
        return None
