"""Phones by the thousand, for the benchmarks that load a real site."""

import asyncio
import gzip
import re
import time
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from tests.programs import Site

_open_pages: list[asyncio.Task[None]] = []


def close_pages() -> None:
    while _open_pages:
        _open_pages.pop().cancel()


class Answer(NamedTuple):
    status: int
    head: str
    body: bytes

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if "ncoding: gzip" in self.head else self.body).decode()


class Phone:
    """Speaks just enough HTTP, so that the load takes little of the cores that it shares."""

    def __init__(self, site: Site, **headers: str) -> None:
        self.port, self.headers = urlsplit(site.url).port, headers
        self.streams: Any = None

    async def ask(self, path: str, body: str | None = None, **headers: str) -> Answer:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        headers = {"Host": "localhost", "Accept-Encoding": "gzip", **self.headers, **headers}
        headers["Content-Length"] = str(len(body or ""))
        lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        writer.write(f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n".encode())
        writer.write(f"{lines}\r\n{body or ''}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"content-length: (\d+)", head)
        answer = Answer(
            int(head[9:12]), head, await reader.readexactly(int(length[1]) if length else 0)
        )
        if "connection: close" in head:
            self.hang_up()
        return answer

    def hang_up(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def ask_once(self, path: str, body: str | None = None, **headers: str) -> Answer:
        try:
            return await self.ask(path, body, **headers)
        finally:
            self.hang_up()

    def watch(self, path: str, changes: list[float], first_pause: float = 0) -> None:
        """Keep a page up to date as its script does, and note when it changes."""
        _open_pages.append(asyncio.create_task(self._follow(path, changes, first_pause)))

    async def _follow(self, path: str, changes: list[float], first_pause: float) -> None:
        await asyncio.sleep(first_pause)
        events, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"Host: localhost\r\nCookie: {self.headers.get('Cookie', '')}\r\n\r\n"
        writer.write(f"GET /live/?page={path} HTTP/1.1\r\n{head}".encode())
        seen = ""
        try:
            while lines := await events.read(100_000):
                if versions := re.findall(rb'"version": "(\w+)"', lines):
                    started = time.monotonic()
                    self.hang_up()  # By now a browser's idle connection would have been closed.
                    while (answer := await self.ask(path, Seen_Revision=seen)).status == 503:
                        await asyncio.sleep(int(re.search(r"retry-after: (\d+)", answer.head)[1]))
                    seen = versions[-1].decode()
                    changes.append(time.monotonic())
                    await asyncio.sleep(min(8 * (changes[-1] - started), 8))  # As `live.js` rests.
        finally:
            writer.close()
            self.hang_up()
