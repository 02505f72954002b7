"""The stream of server-sent events that tells open pages of changes: `/live/?page=…&page=…`.

An event names a page and its version. Before each one, the page's own view is asked with the
reader's cookies, so a stream says nothing to somebody who may not see the page. Each page's version
is sent first, which lets a reader catch up after a cut.

While a room is in play, a seat's events also hold its news, and only its token is checked again.
"""

import asyncio
import json
import random
from collections.abc import Awaitable, Callable
from string import punctuation
from typing import Any
from urllib.parse import parse_qs, quote, unquote

from doublesix.server.changes import Changes
from doublesix.server.messages import Answer, Request
from doublesix.server.shared_reads import SharedReads
from tournaments.rooms.web.streamed_news import Listener
from tournaments.web import live
from tournaments.web.topics import Topic

PATH = "/live/"
MOST_PAGES = 12
HEARTBEAT = 20  # Seconds. Proxies close a silent connection, and so does `stream.js`.
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # nginx would otherwise hold the events back.
]
_PASSED_ON = ("host", "cookie", "authorization", "accept-language")


class Stream:
    def __init__(
        self,
        request: Request,
        changes: Changes,
        news: SharedReads[Listener, dict[str, Any]],
        ask: Callable[[Request], Awaitable[Answer]],
        write: Callable[[bytes], Awaitable[None]],
    ) -> None:
        self._request, self._changes, self._ask, self._write = request, changes, ask, write
        self._news = news

    async def run(self, pages: list[str], has_left: Awaitable[object]) -> None:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(each) for each in (self._beat(), *map(self._follow, pages))]
            await has_left
            for task in tasks:
                task.cancel()

    async def _beat(self) -> None:
        while True:
            await self._tell({})
            await asyncio.sleep(HEARTBEAT)

    async def _follow(self, page: str) -> None:
        """Tell each version of the page. The last is null, once the reader may not see it."""
        while True:
            answer = await self._check(page)
            version = answer.header(live.VERSION_HEADER) or None
            await self._tell({"page": page, "version": version})
            if version is None:
                return
            topic = Topic.parse(answer.header(live.TOPIC_HEADER))
            await self._changes.wait(topic, version)
            if listener := answer.header(live.LISTENER_HEADER):
                await self._pass_on_news(page, topic, Listener.parse(listener))

    async def _pass_on_news(self, page: str, topic: Topic, listener: Listener) -> None:
        """Tell a seat of each change, for as long as it has news that can be streamed."""
        while news := ((await self._news.read([listener])).found or {}).get(listener):
            version, listener = str(news["revision"]), listener._replace(step=news["step"])
            await self._tell({"page": page, "version": version, "news": news})
            await self._changes.wait(topic, version)

    async def _check(self, page: str) -> Answer:
        own, (path, _mark, query) = self._request, page.partition("?")
        headers = {name: own.headers[name] for name in _PASSED_ON if name in own.headers}
        headers["seen-revision"] = live.ANY_VERSION
        query = quote(query, safe=punctuation)
        check = Request("GET", own.scheme, unquote(path), query, headers, own.address)
        # A check that has begun keeps its thread, so it must end in its turn even if we leave.
        while (answer := await asyncio.shield(self._ask(check))).status >= 500:
            await asyncio.sleep(random.uniform(2, 10))
        return answer

    async def _tell(self, event: dict[str, Any]) -> None:
        await self._write(f"data: {json.dumps(event)}\n\n".encode())


def pages_of(request: Request) -> list[str]:
    """Return the pages that a stream is asked to follow, or none if that is not well asked."""
    pages = parse_qs(request.query).get("page", [])
    is_good = len(pages) <= MOST_PAGES and all(page.startswith("/") for page in pages)
    return pages if is_good and request.method == "GET" else []
