"""An event loop for Waitress in which an idle connection costs almost nothing.

Waitress's own loop visits every connection at each event, and on Windows it fails past 512.
"""

import select
import selectors
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from waitress import wasyncore

SELECT_LIMIT = 512
SWEEP_SECONDS = 1


class BatchSelector(selectors.SelectSelector):
    """Watches any number of sockets with the `select` of Windows, which takes 512 at a time."""

    def _select(
        self, readers: Iterable[int], writers: Iterable[int], _: object, timeout: float
    ) -> tuple[list[int], list[int], list[int]]:
        readers, writers = list(readers), list(writers)
        count = max(len(readers), len(writers))
        if count > SELECT_LIMIT:  # Waiting on one batch would leave the others unwatched.
            time.sleep(0.01)
            timeout = 0
        readable, writable = [], []
        for start in range(0, count, SELECT_LIMIT):
            batch = slice(start, start + SELECT_LIMIT)
            with suppress(OSError):  # A request's thread has just closed one of them.
                ready = select.select(readers[batch], writers[batch], [], timeout)
                readable += ready[0]
                writable += ready[1]
        return readable, writable, []


class Loop:
    def __init__(self, server: Any, sockets: dict[int, Any]) -> None:
        self._server = server
        self._sockets = sockets
        self._selector = BatchSelector() if sys.platform == "win32" else selectors.DefaultSelector()
        # What the selector holds. Its own map is slow to say that it lacks a socket.
        self._watched: dict[int, tuple[Any, int]] = {}
        self._changed: set[int] = set()
        self._sweep_at = 0.0

    def run(self) -> None:
        try:
            while True:
                self._turn()
        finally:
            self._server.task_dispatcher.shutdown()

    def _turn(self) -> None:
        if time.monotonic() >= self._sweep_at:
            self._sweep()
        changed, self._changed = self._changed, set()
        for descriptor in (self._server.socket.fileno(), *changed):
            self._watch(descriptor)
        for key, events in self._selector.select(SWEEP_SECONDS):
            self._changed.add(key.fd)
            if key.data is self._server:
                self._accept()
            elif self._sockets.get(key.fd) is key.data:
                (wasyncore.read if events & selectors.EVENT_READ else wasyncore.write)(key.data)

    def _watch(self, descriptor: int) -> None:
        """Tell the selector what this socket now waits for."""
        handler, events = self._sockets.get(descriptor), 0
        if handler is not None:
            if getattr(handler, "requests", None):  # A thread can change it at any moment.
                self._changed.add(descriptor)
            if handler.readable():
                events |= selectors.EVENT_READ
            if handler.writable():
                events |= selectors.EVENT_WRITE
        if watched := self._watched.get(descriptor):
            if watched[0] is handler and watched[1] == events:
                return
            self._selector.unregister(descriptor)
            del self._watched[descriptor]
        if events:
            with suppress(OSError):  # Its thread has just closed it.
                self._selector.register(descriptor, events, handler)
                self._watched[descriptor] = handler, events

    def _accept(self) -> None:
        """Take every connection that is waiting, up to the limit."""
        while self._server.readable():
            count = len(self._sockets)
            wasyncore.read(self._server)
            if len(self._sockets) <= count:
                return
            self._changed.add(next(reversed(self._sockets)))

    def _sweep(self) -> None:
        """Look at every socket. Near the limit, close the longest idle to make room for others."""
        self._sweep_at = time.monotonic() + SWEEP_SECONDS
        self._changed.update(self._sockets)
        excess = len(self._sockets) - self._server.adj.connection_limit * 3 // 4
        if excess > 0:
            since = time.time() - SWEEP_SECONDS
            idle = [
                channel
                for channel in list(self._server.active_channels.values())
                if channel.readable() and not channel.request and channel.last_activity < since
            ]
            for channel in sorted(idle, key=lambda each: each.last_activity)[:excess]:
                channel.will_close = True
