"""The stream of server-sent events that tells open pages of changes: `/live/?page=…&page=…`.

An event names a page and its version, and holds nothing else. Before each one, the page's own view
is asked with the reader's cookies, so a stream says nothing to somebody who may not see the page.
Each page's version is sent first, which lets a reader catch up after a cut.
"""

import asyncio
import json
import random
from collections.abc import Awaitable, Callable
from string import punctuation
from urllib.parse import parse_qs, quote, unquote

from doublesix.server.changes import Changes
from doublesix.server.messages import Answer, Request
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
        ask: Callable[[Request], Awaitable[Answer]],
        write: Callable[[bytes], Awaitable[None]],
    ) -> None:
        self._request, self._changes, self._ask, self._write = request, changes, ask, write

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
            with self._changes.following(topic, version) as follower:
                await follower.is_behind.wait()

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

    async def _tell(self, event: dict[str, str | None]) -> None:
        await self._write(f"data: {json.dumps(event)}\n\n".encode())


def pages_of(request: Request) -> list[str]:
    """Return the pages that a stream is asked to follow, or none if that is not well asked."""
    pages = parse_qs(request.query).get("page", [])
    is_good = len(pages) <= MOST_PAGES and all(page.startswith("/") for page in pages)
    return pages if is_good and request.method == "GET" else []
