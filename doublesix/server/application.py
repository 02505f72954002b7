"""The ASGI application. It does all the waiting for clients, and gives Django only work."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import Any
from wsgiref.types import WSGIApplication

from doublesix.server import kept_answers, lanes, messages, streams
from doublesix.server.changes import Changes
from doublesix.server.connections import Connection
from doublesix.server.messages import Answer, Request, Scope
from doublesix.server.shared_reads import SharedReads
from doublesix.server.turns import Busy
from tournaments.rooms.web import streamed_news
from tournaments.web import topics

LARGEST_BODY = 110_000_000
# Of the bodies that are on their way in or out, this many bytes are held for one address, and for
# the whole site. Past that, only a small one is taken.
HELD_FOR_AN_ADDRESS = 250_000_000
HELD_IN_ALL = 1_000_000_000
_PART = 64_000

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]


class _HasLeft(Exception):
    pass


@dataclass
class _Client:
    connection: Connection
    receive: Receive
    send: Send

    async def start(self, status: int, headers: list[tuple[bytes, bytes]]) -> None:
        await self.send({"type": "http.response.start", "status": status, "headers": headers})

    async def write(self, data: bytes, *, is_last: bool = False) -> None:
        await self.send({"type": "http.response.body", "body": data, "more_body": not is_last})
        self.connection.note_progress()

    async def deliver(self, answer: Answer) -> None:
        """Send a part at a time. A client that reads nothing then has little copied for it."""
        await self.start(answer.status, answer.headers)
        for at in range(0, len(answer.body) or 1, _PART):
            await self.write(answer.body[at : at + _PART], is_last=at + _PART >= len(answer.body))


class _HeldBytes:
    def __init__(self) -> None:
        self._by_address: Counter[str] = Counter()
        self._in_all = 0

    def has_room(self, address: str, size: int) -> bool:
        is_over = self._by_address[address] > HELD_FOR_AN_ADDRESS or self._in_all > HELD_IN_ALL
        return size <= _PART or not is_over

    @contextmanager
    def holding(self, address: str, size: int) -> Iterator[None]:
        self._by_address[address] += size
        self._in_all += size
        try:
            yield
        finally:
            self._in_all -= size
            self._by_address[address] -= size
            if not self._by_address[address]:
                del self._by_address[address]


class Application:
    def __init__(self, django: WSGIApplication, host: str) -> None:
        counters = SharedReads(topics.count)
        self.lanes = {name: lanes.Lane(name, django, host) for name in lanes.LANES}
        self.changes = Changes(counters)
        self._kept = kept_answers.KeptAnswers(counters)
        self._news = SharedReads(streamed_news.for_all)
        self._held = _HeldBytes()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, client = Request.of(scope), _Client(scope["state"]["connection"], receive, send)
        client.connection.address = request.address
        client.connection.note_progress()
        with suppress(_HasLeft):
            if request.path == streams.PATH and (pages := streams.pages_of(request)):
                await client.start(200, streams.HEADERS)
                stream = streams.Stream(
                    request, self.changes, self._news, self._answer, client.write
                )
                await stream.run(pages, client.connection.is_lost.wait())
            else:
                await self._serve(request, client)
        client.connection.unanswered -= 1

    async def _serve(self, request: Request, client: _Client) -> None:
        with ExitStack() as until_answered:
            answer = await self._take_body(request, client, until_answered)
            if answer is None:
                with client.connection.at_work():
                    answer = await self._answer(request)
        if lanes.is_static(request) or not request.is_read:  # It is shared, or cannot be repeated.
            return await client.deliver(answer)
        if not self._held.has_room(request.address, len(answer.body)):
            answer = messages.busy(request)
        with self._held.holding(request.address, len(answer.body)):
            await client.deliver(answer)

    async def _take_body(
        self, request: Request, client: _Client, until: ExitStack
    ) -> Answer | None:
        """Take the whole body, or else return the answer that refuses it."""
        if request.is_read:
            return None
        if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
            return messages.refuse(request, messages.TOO_LARGE, {})
        request.body = until.enter_context(SpooledTemporaryFile(lanes.LARGE_BODY))  # noqa: SIM115
        counted, has_more = 0, True
        while has_more:
            message = await client.receive()
            if message["type"] == "http.disconnect":
                raise _HasLeft
            client.connection.note_progress()
            request.size += len(message["body"])
            if request.size > LARGEST_BODY:
                return messages.refuse(request, messages.TOO_LARGE, {})
            if not self._held.has_room(request.address, request.size):
                return messages.busy(request)
            if request.size - counted > _PART:
                until.enter_context(self._held.holding(request.address, request.size - counted))
                counted = request.size
            request.body.write(message["body"])
            has_more = message["more_body"]
        request.body.seek(0)
        return None

    async def _answer(self, request: Request) -> Answer:
        came_at, key = time.monotonic(), kept_answers.key_of(request)
        is_an_update = "seen-revision" in request.headers  # It was told of a change, and wants it.
        if kept := await self._kept.find(key, came_at, may_be_late=not is_an_update):
            return kept
        lane = self.lanes[lanes.lane_for(request)]
        try:
            async with lane.turn(request):
                # Somebody who was ahead in the line may have asked for the same page.
                if kept := await self._kept.find(key, came_at, may_be_late=False):
                    return kept
                asked = self._kept.asking(key)
                answer = await lane.ask_django(request)
                self._kept.offer(key, request, answer, asked)
                return answer
        except Busy:
            return messages.busy(request)
