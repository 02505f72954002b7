"""Separate threads for each kind of request, so that no other kind can hold up the results.

Python runs one thread at a time, so more threads would only slow each other.
"""

from contextlib import AbstractAsyncContextManager
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.urls import Resolver404, resolve

from doublesix.server.messages import Answer, Request, Scope
from doublesix.server.turns import Turns
from tournaments.web.sharing import wishes


class Kind(NamedTuple):
    threads: int
    has_budget: bool = False


LANES = {
    "results": Kind(5),
    "signed in": Kind(3),
    "crowd": Kind(3),
    "rooms": Kind(3),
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
}


class Lane:
    def __init__(self, name: str, django: WSGIApplication, host: str) -> None:
        self.name, self._host = name, host
        self.turns = Turns(LANES[name].threads, has_budget=LANES[name].has_budget)
        self._django: Any = WSGIMiddleware(django, LANES[name].threads)  # type: ignore[arg-type]

    def turn(self, request: Request) -> AbstractAsyncContextManager[None]:
        longest_wait = LONGEST_WAIT_TO_READ if request.is_read else LONGEST_WAIT_TO_SEND
        # A page that has been sent would be broken without its scripts.
        is_needed = self.name in ("results", "health") or is_static(request)
        return self.turns.turn(request.address, None if is_needed else longest_wait)

    async def ask_django(self, request: Request) -> Answer:
        """Call this in a turn. The whole request is here, and the whole answer is taken."""
        sent: list[dict[str, Any]] = []

        async def receive() -> dict[str, Any]:
            part = request.body.read(LARGE_BODY)
            return {"type": "http.request", "body": part, "more_body": len(part) == LARGE_BODY}

        async def send(message: dict[str, Any]) -> None:
            sent.append(message)

        await self._django(self._scope(request), receive, send)
        start, *parts = sent
        return Answer(start["status"], start["headers"], b"".join(each["body"] for each in parts))

    def _scope(self, request: Request) -> Scope:
        headers = request.headers | {"content-length": str(request.size)}
        return {
            "type": "http",
            "http_version": "1.1",
            "method": request.method,
            "scheme": request.scheme,
            "path": request.path,
            "query_string": request.query.encode(),
            "headers": [(k.encode("latin-1"), v.encode("latin-1")) for k, v in headers.items()],
            "client": (request.address, 0),
            "server": (self._host, 80),  # Pages read the host, to tell whether phones can connect.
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
