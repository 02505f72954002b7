"""A full hall on `doublesix serve` with SQLite: the rush at a new round, and phones left open.

python -m benchmarks.rush [--players N] [--idle SECONDS] [PART ...]

The parts are rush, busy (the rush beside two busy loops), open and readers.

In the rush, each player asks for the seats and the standings within 20 s, each time on a new
connection. Meanwhile 100 tables send their sheets, the desk types 100 scores, and the desk's page
and the projector keep themselves up to date. The peer is the same seats page on an idle site.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

import psutil

from benchmarks._phones import Answer, Phone, close_pages
from doublesix import open_files
from tests.programs import Site

RUSH_SECONDS, RESULTS = 20, 200
READERS, READING_SECONDS = 50, 10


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
                self.finish(match)

    def finish(self, match: dict[str, object]) -> None:
        self.site.api("PUT", f"/matches/{match['id']}/result", {"scores": [100, 40]})

    async def sign_in(self) -> None:
        link, token = urlsplit(self.site.sign_in_link).path, "x" * 32
        self.desk = {"Cookie": f"csrftoken={token}", "X_CSRFToken": token}
        answer = await Phone(self.site, **self.desk).ask_once(f"{link}", "")
        self.desk["Cookie"] += "; " + re.search(r"sessionid=\w+", answer.head)[0]
        self.desk["Content_Type"] = "application/x-www-form-urlencoded"
        page = await Phone(self.site, **self.desk).ask_once(f"{self.path}print/cards/")
        self.codes = list(dict.fromkeys(re.findall(r"/t/[\w-]+/", page.text)))

    async def rush(self, title: str) -> None:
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
            typed = urlencode(
                {"round": match["round"], "table": match["table"], "score_0": 100, "score_1": 40}
            )
            request = Phone(site, **self.desk).ask_once(f"{self.path}desk/scores/", typed)
            requests.append(timed("desk", request))
        Phone(site, **self.desk).watch(f"{self.path}desk/", [])
        Phone(site).watch(f"{self.path}wall/", [])
        with self.processor(title):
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

    async def leave_open(self, seconds: int) -> None:
        """Leave the seats open on every phone, while a result comes in every three seconds."""
        changes: list[list[float]] = [[] for _ in range(self.players)]
        Phone(self.site).watch(f"{self.path}wall/", [])
        for number, each in enumerate(changes):
            Phone(self.site).watch(f"{self.path}seats/", each, 5 * number / self.players)
        await asyncio.sleep(7)
        with self.processor("Phones left open, with no results"):
            await asyncio.sleep(seconds)
        ready = [each for each in self.site.matches(self.pk) if each["status"] == "ready"]
        with self.processor("Phones left open, with a result every 3 s"):
            for match in ready[: seconds // 3]:
                await asyncio.gather(asyncio.to_thread(self.finish, match), asyncio.sleep(3))
        await asyncio.to_thread(self.finish_round)
        await asyncio.sleep(3)
        started = time.monotonic()
        await asyncio.to_thread(self.site.api, "POST", f"{self.path}rounds")
        paired = time.monotonic() - started
        await asyncio.sleep(8)
        close_pages()
        delays = [each[-1] - started - paired for each in changes if each[-1] > started]
        print(f"  pairing took {paired:.1f} s, and the round then showed on {len(delays)} phones")
        print(f"  within {max(delays):.1f} s")

    @contextmanager
    def processor(self, title: str) -> Iterator[None]:
        def used() -> float:
            server = psutil.Process(self.site.server.pid)
            return sum(sum(each.cpu_times()[:2]) for each in [server, *server.children(True)])

        before, started = used(), time.monotonic()
        yield
        cores = (used() - before) / (time.monotonic() - started)
        print(f"{title}, {self.players:,} players: the site and its worker used {cores:.2f} cores")


async def read_while_workers_play(site: Site) -> None:
    """Readers without a pause. The peer is a page that Django renders for each of them."""
    plan = {"bots": ["search", "heavy"], "game": "partners"}
    site.finished(site.start_tournament(**plan, matches_per_pair=4), 600)
    pk = site.start_tournament(**plan, matches_per_pair=5000)
    league = site.api("GET", f"/tournaments/{pk}")["league"]
    shared = ["/", f"/leagues/{league}/", f"/tournaments/{pk}/", "/matches/1/"]
    for title, paths in (("Shared pages", shared), ("The peer, the sign-in page", ["/sign-in/"])):
        statuses: list[int] = []

        async def read(paths: list[str], statuses: list[int], until: float) -> None:
            phone = Phone(site)
            while time.monotonic() < until:
                statuses.append((await phone.ask(paths[len(statuses) % len(paths)])).status)
            phone.hang_up()

        until = time.monotonic() + READING_SECONDS
        await asyncio.gather(*(read(paths, statuses, until) for _ in range(READERS)))
        rate, errors = statuses.count(200) / READING_SECONDS, len(statuses) - statuses.count(200)
        print(f"{title}, {READERS} readers, two workers: {rate:.0f} a second, {errors} errors")
    assert site.api("GET", f"/tournaments/{pk}")["status"] == "running"


async def measure(part: str, players: int, idle_seconds: int) -> None:
    with ExitStack() as stack:
        site = Site(stack.enter_context(TemporaryDirectory()))
        stack.callback(site.stop)
        if part == "readers":
            return await read_while_workers_play(site.serve("--workers", "2"))
        hall = Hall(site.serve(), players)
        await hall.sign_in()
        if part == "open":
            return await hall.leave_open(idle_seconds)
        for _ in range(2 if part == "busy" else 0):
            loop = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(loop.kill)
        await hall.rush("The rush" if part == "rush" else "The rush beside two busy loops")
        await hall.peer()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=["rush", "busy", "open", "readers"])
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--idle", type=int, default=21)
    args = parser.parse_args()
    open_files.raise_limit()
    for each in args.parts:
        asyncio.run(measure(each, args.players, args.idle))
