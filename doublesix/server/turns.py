"""Who gets a lane's next thread. Addresses take turns, and none may have every thread."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

MOST_WAITING = 5_000  # From one address, which may be a whole hall.
# In a lane with a budget, an address may use this many seconds at once, and after that this share
# of one thread.
BUDGET_SECONDS = 60.0
BUDGET_SHARE = 0.25


class Busy(Exception):
    """The request did not get a turn, and nothing was done."""


@dataclass
class _Visitor:
    waiting: deque[asyncio.Future[bool]] = field(default_factory=deque)
    running: int = 0
    paid_up_at: float = 0  # When it will have its whole budget again.

    @property
    def is_over_budget(self) -> bool:
        return (self.paid_up_at - time.monotonic()) * BUDGET_SHARE > BUDGET_SECONDS


class Turns:
    def __init__(self, threads: int, *, has_budget: bool) -> None:
        self._free, self._most_for_one = threads, max(threads - 1, 1)
        self._has_budget = has_budget
        self._visitors: dict[str, _Visitor] = {}
        self._line: dict[str, _Visitor] = {}  # Those who wait, the least recently served first.

    @asynccontextmanager
    async def turn(self, address: str, longest_wait: float | None) -> AsyncIterator[None]:
        visitor = self._visitors.setdefault(address, _Visitor())
        if len(visitor.waiting) >= MOST_WAITING:
            raise Busy
        loop = asyncio.get_running_loop()
        called: asyncio.Future[bool] = loop.create_future()
        visitor.waiting.append(called)
        self._line.setdefault(address, visitor)
        self._call_the_next()
        if longest_wait is not None and not called.done():
            timer = loop.call_later(longest_wait, _turn_away, called)
            called.add_done_callback(lambda _called: timer.cancel())
        started = None
        try:
            if not await called:
                raise Busy
            started = time.monotonic()
            yield
        finally:
            if not called.cancelled() and called.result():
                self._end_turn(visitor, started)

    def tidy(self) -> None:
        """Call those whose budget has grown again, and forget those who have left."""
        for visitor in self._line.values():
            visitor.waiting = deque(each for each in visitor.waiting if not each.done())
        self._line = {address: each for address, each in self._line.items() if each.waiting}
        self._call_the_next()
        now = time.monotonic()
        self._visitors = {
            address: each
            for address, each in self._visitors.items()
            if each.waiting or each.running or each.paid_up_at > now
        }

    def _end_turn(self, visitor: _Visitor, started: float | None) -> None:
        self._free += 1
        visitor.running -= 1
        if self._has_budget and started:
            cost = (time.monotonic() - started) / BUDGET_SHARE
            visitor.paid_up_at = max(visitor.paid_up_at, started) + cost
        self._call_the_next()

    def _call_the_next(self) -> None:
        while self._free and (address := self._next_address()) is not None:
            visitor = self._line.pop(address)
            called = visitor.waiting.popleft()
            if visitor.waiting:
                self._line[address] = visitor
            if not called.done():
                self._free -= 1
                visitor.running += 1
                called.set_result(True)

    def _next_address(self) -> str | None:
        for address, visitor in self._line.items():
            if visitor.running < self._most_for_one and not visitor.is_over_budget:
                return address
        return None


def _turn_away(called: asyncio.Future[bool]) -> None:
    if not called.done():
        called.set_result(False)
