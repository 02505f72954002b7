"""Limits on connections, which Uvicorn lacks: a deadline for slow clients, and room for others."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

PATIENCE = 60  # Seconds for a client to send a request's head, or to move the next part of a body.
LONGEST_HEAD = 64_000
MOST_PIPELINED = 64


class _Forgiving:
    """Wraps a transport, and drops what is written after it has closed. uvloop would raise."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)


class Connection(HttpToolsProtocol):
    """Uvicorn's protocol. Only the callbacks of asyncio and of httptools are extended.

    A request finds its connection in `scope["state"]`.
    """

    def __init__(self, everyone: "Connections", app_state: dict[str, Any], **rest: Any) -> None:
        super().__init__(app_state=app_state | {"connection": self}, **rest)
        self.address = ""  # Behind a proxy, this is the visitor who sent the latest request.
        self.idle_since: float | None = time.monotonic()  # None while the site is at work.
        self.unanswered = 0
        self.is_lost = asyncio.Event()  # Of pipelined requests, Uvicorn tells only the last.
        self._everyone = everyone
        self._head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(cast(asyncio.Transport, _Forgiving(transport)))
        self.address = (transport.get_extra_info("peername") or [""])[0]
        self.cut = transport.abort
        self._everyone.add(self)

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self._everyone.discard(self)
        self.is_lost.set()

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > LONGEST_HEAD:
            self.cut()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        self.unanswered += 1
        if self.unanswered > MOST_PIPELINED:
            self.cut()
            raise ValueError("Too many requests were sent at once.")  # This stops the parser.
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def note_progress(self) -> None:
        self.idle_since = time.monotonic()

    @contextmanager
    def at_work(self) -> Iterator[None]:
        """Stop the client's clock while the client is waiting for the site."""
        self.idle_since = None
        try:
            yield
        finally:
            self.note_progress()


class Connections(set[Connection]):
    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def add(self, connection: Connection) -> None:
        super().add(connection)
        if len(self) > self._most:
            self._make_room()

    def cut_the_idle(self, seconds: float) -> None:
        limit = time.monotonic() - seconds
        for each in [each for each in self if each.idle_since and each.idle_since <= limit]:
            each.cut()

    def _make_room(self) -> None:
        """Cut some connections of the addresses that have the most, the longest idle first."""
        held, now = Counter(each.address for each in self), time.monotonic()
        ranked = sorted(self, key=lambda each: (-held[each.address], each.idle_since or now))
        for each in ranked[: self._most // 20 + 1]:
            self.discard(each)
            each.cut()
