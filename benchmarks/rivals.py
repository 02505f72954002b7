"""How soon a rival has the news of a move, in rooms of two people with clocks.

Each seat does what its page does: it takes its news from `/live/`, and fetches what that lacks.
One address may have only 200 rooms, so they come from several loopback addresses, as Linux allows.
"""

import asyncio
import json
import math
import os
import resource
import sys
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import psutil

from tests.programs import Site

PACE = 3.0
TARGET = 0.2
PATIENCE = 20.0
ROOM = {
    "game": "draw",
    "seats": ["person", "person"],
    "rules": {"target": 1000},
    "clock": {"seconds": 600, "reserve": 120},
}


class Browser:
    """Just enough HTTP that the client takes little of the processor from the site."""

    def __init__(self, port: int, address: str) -> None:
        self._port, self._address = port, address
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def ask(self, path: str, body: Any = None, token: str = "") -> Any:
        """Return the answer's JSON. Ask again, as the page does, if the site is busy."""
        while True:
            reader, writer = await self._send(path, body, token)
            head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
            length = head.partition("content-length: ")[2].partition("\r")[0]
            data = await reader.readexactly(int(length or 0))
            self._idle.append((reader, writer))
            status = int(head.split()[1])
            if status < 300:
                return json.loads(data or "null")
            if status < 500 and status != 429:
                raise RuntimeError(f"{path}: {status} {data[:200]!r}")
            await asyncio.sleep(1.5)

    async def events(self, page: str) -> AsyncIterator[dict[str, Any]]:
        reader, _writer = await self._send(f"/live/?page={page}", None, "")
        async for line in reader:
            if line.startswith(b"data: ") and (event := json.loads(line[6:])):
                yield event

    async def _send(
        self, path: str, body: Any, token: str
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        self._idle = [each for each in self._idle if not each[0].at_eof()]
        reader, writer = (
            self._idle.pop()
            if self._idle
            else await asyncio.open_connection(
                "127.0.0.1", self._port, local_addr=(self._address, 0)
            )
        )
        data = "" if body is None else json.dumps(body)
        lines = [f"{'POST' if data else 'GET'} {path} HTTP/1.1", f"Host: 127.0.0.1:{self._port}"]
        if data:
            lines += ["Content-Type: application/json", f"Content-Length: {len(data)}"]
        if token:
            lines += [f"Authorization: Bearer {token}", "Prefer: return=minimal"]
        writer.write("\r\n".join([*lines, "", data]).encode())
        return reader, writer


class Seat:
    def __init__(self, browser: Browser, room: int, token: str) -> None:
        self._browser, self._room, self._token = browser, room, token
        self._page = f"/rooms/{token}/news/"
        self._is_behind, self._has_news = asyncio.Event(), asyncio.Condition()
        self.news: dict[str, Any] = {}
        self._streamed: dict[str, Any] = {}

    async def arrive(self) -> None:
        self.news = await self._browser.ask(self._page)

    async def listen(self) -> None:
        async for event in self._browser.events(self._page):
            self._streamed = event.get("news", {})
            if event["version"] != str(self.news["revision"]):
                self._is_behind.set()

    async def fetch(self) -> None:
        while True:
            await self._is_behind.wait()
            self._is_behind.clear()
            step, revision = self.news["step"], self.news["revision"]
            news, self._streamed = self._streamed, {}
            if news.get("after") != step or news["revision"] <= revision:
                news = await self._browser.ask(f"{self._page}?after={step}&revision={revision}")
            self.news = news or self.news
            async with self._has_news:
                self._has_news.notify_all()

    async def move(self) -> None:
        move = self.news["hands"][-1]["scenes"][-1]["moves"][0]["move"]
        body = {"step": self.news["step"], "move": move}
        await self._browser.ask(f"/api/v1/rooms/{self._room}/moves", body, self._token)
        asyncio.get_running_loop().call_later(1, self._ask_unless_past, body["step"])

    def _ask_unless_past(self, step: int) -> None:
        if self.news["step"] <= step:
            self._is_behind.set()

    async def hear_of(self, step: int) -> float:
        async with self._has_news:
            await self._has_news.wait_for(lambda: self.news["step"] > step)
        return time.perf_counter()


async def sit_down(port: int, number: int) -> list[Seat]:
    address = f"127.0.0.{2 + number // 100}"
    room = await Browser(port, address).ask("/api/v1/rooms", ROOM)
    seats = [Seat(Browser(port, address), room["id"], each["token"]) for each in room["seats"]]
    for seat in seats:
        await seat.arrive()
    return seats


async def play(seats: list[Seat], delay: float, seconds: float) -> list[float]:
    """Return the time from sending each move until the rival had it. A lost one took for ever."""
    await asyncio.sleep(delay)
    spans, end = [], time.perf_counter() + seconds
    with suppress(TimeoutError):
        while (started := time.perf_counter()) < end:
            turn, step = seats[0].news["turn"], seats[0].news["step"]
            spans.append(math.inf)
            async with asyncio.timeout(PATIENCE):
                heard, *_others = await asyncio.gather(
                    seats[1 - turn].hear_of(step), seats[turn].move(), seats[turn].hear_of(step)
                )
            spans[-1] = heard - started
            await asyncio.sleep(started + PACE - time.perf_counter())
    return spans


async def measure(site: Site, count: int, seconds: float) -> tuple[list[float], float]:
    """Return each move's time in order, and the server's processor time for all of them."""
    port, server = urlsplit(site.url).port, psutil.Process(site.server.pid)
    async with asyncio.TaskGroup() as group:
        rooms, pages = [], []
        for number in range(count):
            rooms.append(seats := await sit_down(port, number))
            pages += [group.create_task(job) for s in seats for job in (s.listen(), s.fetch())]
        games = (play(seats, 1 + PACE * n / count, seconds) for n, seats in enumerate(rooms))
        before = sum(server.cpu_times()[:2])
        spans = await asyncio.gather(*games)
        spent = sum(server.cpu_times()[:2]) - before
        for page in pages:
            page.cancel()
    return sorted(span for each in spans for span in each), spent


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 500
    seconds = float(sys.argv[2]) if sys.argv[2:] else 30
    _soft, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10 * count + 100), most))
    with TemporaryDirectory() as folder:
        site = Site(folder).serve("--workers", "0")
        try:
            spans, spent = asyncio.run(measure(site, count, seconds))
        finally:
            site.stop()
    middle, slow = (1000 * spans[int(share * len(spans))] for share in (0.5, 0.95))
    in_time = sum(span <= TARGET for span in spans) / len(spans)
    print(f"{count} rooms made {len(spans)} of {count * math.ceil(seconds / PACE)} moves")
    print(f"  The rival has it: median {middle:.0f} ms, 95% in {slow:.0f} ms")
    print(f"  Within {1000 * TARGET:.0f} ms: {in_time:.0%} (target 95%)")
    print(f"  The server's processor time: {1000 * spent / len(spans):.1f} ms a move")
    print(f"  Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
