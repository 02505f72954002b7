"""A full hall on `doublesix serve` with SQLite: the rush at a new round, and phones left open.

python -m benchmarks.rush [--players N ...] [--idle SECONDS]

In the rush, each player asks for the seats and the standings within 20 s, each time on a new
connection. Meanwhile 100 tables send their sheets, the desk types 100 scores, and the desk's page
and the projector keep themselves up to date. The peer is the same seats page on an idle site.
"""

import argparse
import asyncio
import gzip
import json
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

import psutil

from tests.programs import Site

RUSH_SECONDS, RESULTS = 20, 200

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
        length = re.search(r"Content-Length: (\d+)", head)
        answer = Answer(
            int(head[9:12]), head, await reader.readexactly(int(length[1]) if length else 0)
        )
        if "Connection: close" in head:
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
        _open_pages.append(asyncio.create_task(self._poll(path, changes, first_pause)))

    async def _poll(self, path: str, changes: list[float], first_pause: float) -> None:
        await asyncio.sleep(first_pause)
        seen, pause = "", 2
        try:
            while True:
                if (answer := await self.ask(path, Seen_Revision=seen)).status == 200:
                    live = re.search(r'every (\d+)s, r.*?Seen-Revision": "(\d+)', answer.text)
                    pause, seen = int(live[1]), live[2]
                    changes.append(time.monotonic())
                await asyncio.sleep(pause)
        finally:
            self.hang_up()


class Hall:
    def __init__(self, site: Site, players: int) -> None:
        self.site, self.players = site, players
        entrants = [f"Sample Player {number}" for number in range(players)]
        self.pk = site.start_tournament(entrants=entrants, format="swiss", rules={"target": 100})
        self.path = f"/tournaments/{self.pk}/"
        self.finish_round()
        site.api("POST", f"{self.path}rounds")

    def finish_round(self) -> None:
        for match in self.site.matches(self.pk):
            if match["status"] not in ("finished", "bye"):
                self.site.api("PUT", f"/matches/{match['id']}/result", {"scores": [100, 40]})

    async def sign_in(self) -> None:
        link, token = urlsplit(self.site.sign_in_link).path, "x" * 32
        self.desk = {"Cookie": f"csrftoken={token}", "X_CSRFToken": token}
        answer = await Phone(self.site, **self.desk).ask_once(f"{link}", "")
        self.desk["Cookie"] += "; " + re.search(r"sessionid=\w+", answer.head)[0]
        self.desk["Content_Type"] = "application/x-www-form-urlencoded"
        page = await Phone(self.site, **self.desk).ask_once(f"{self.path}print/cards/")
        self.codes = list(dict.fromkeys(re.findall(r"/t/[\w-]+/", page.text)))

    async def rush(self) -> None:
        site, dice, times = self.site, Random(1), defaultdict(list)
        matches = [each for each in site.matches(self.pk) if each["status"] == "ready"][:RESULTS]

        async def timed(kind: str, request: Awaitable[Answer]) -> None:
            await asyncio.sleep(dice.uniform(0, RUSH_SECONDS))
            started = time.monotonic()
            answer = await request
            times[kind].append(time.monotonic() - started if answer.status == 200 else None)

        requests = [
            timed(kind, Phone(site).ask_once(self.path + page))
            for kind, page in [("seats", "seats/"), ("standings", "")] * self.players
        ]
        for match in matches[::2]:
            sheet = {"match": match["id"], "revision": 0, "sender": "a", "lines": [[100, 40]]}
            path = f"{self.codes[match['table'] - 1]}sheet/"
            requests.append(timed("sheets", Phone(site).ask_once(path, json.dumps(sheet))))
        for match in matches[1::2]:
            typed = urlencode({"round": 2, "table": match["table"], "score_0": 100, "score_1": 40})
            request = Phone(site, **self.desk).ask_once(f"{self.path}desk/scores/", typed)
            requests.append(timed("desk", request))
        Phone(site, **self.desk).watch(f"{self.path}desk/", [])
        Phone(site).watch(f"{self.path}wall/", [])
        with self.processor("The rush"):
            await asyncio.gather(*requests)
        close_pages()
        stored = {each["id"] for each in site.matches(self.pk) if each["status"] != "ready"}
        print(
            f"  results stored: {sum(each['id'] in stored for each in matches)} of {len(matches)}"
        )
        for kind, taken in sorted(times.items()):
            answered = [each for each in taken if each is not None]
            print(
                f"  {kind}: {len(answered)} of {len(taken)} answered; median "
                f"{median(answered):.3f} s, 95% within {quantiles(answered, n=20)[-1]:.2f} s"
            )

    async def peer(self) -> None:
        times = []
        for _ in range(20):
            started = time.monotonic()
            await Phone(self.site).ask_once(f"{self.path}seats/")
            times.append(time.monotonic() - started)
        print(f"  the peer, seats on an idle site: {median(times):.4f} s")

    async def idle(self, seconds: int) -> None:
        """Leave the seats open on every phone while the round's other results come in."""
        changes: list[list[float]] = [[] for _ in range(self.players)]
        Phone(self.site).watch(f"{self.path}wall/", [])
        for number, each in enumerate(changes):
            Phone(self.site).watch(f"{self.path}seats/", each, 7 * number / self.players)
        await asyncio.sleep(8)
        with self.processor(f"Phones left open for {seconds} s"):
            await asyncio.gather(asyncio.to_thread(self.finish_round), asyncio.sleep(seconds))
        started = time.monotonic()
        await asyncio.to_thread(self.site.api, "POST", f"{self.path}rounds")
        await asyncio.sleep(15)
        close_pages()
        delays = [each[-1] - started for each in changes if each[-1] > started]
        print(f"  a new round showed on {len(delays)} phones, within {max(delays):.1f} s")

    @contextmanager
    def processor(self, title: str) -> Iterator[None]:
        def used() -> float:
            server = psutil.Process(self.site.server.pid)
            return sum(sum(each.cpu_times()[:2]) for each in [server, *server.children(True)])

        before, started = used(), time.monotonic()
        yield
        cores = (used() - before) / (time.monotonic() - started)
        print(f"{title}, {self.players:,} players: the site and its worker used {cores:.2f} cores")


async def measure(players: int, idle_seconds: int) -> None:
    with TemporaryDirectory() as folder:
        site = Site(folder).serve()
        try:
            hall = Hall(site, players)
            await hall.sign_in()
            await hall.rush()
            await hall.peer()
            if idle_seconds:
                await hall.idle(idle_seconds)
        finally:
            site.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--players", type=int, nargs="+", default=[800, 2000])
    parser.add_argument("--idle", type=int, default=600, help="for the first number of players")
    args = parser.parse_args()
    for index, count in enumerate(args.players):
        asyncio.run(measure(count, 0 if index else args.idle))
