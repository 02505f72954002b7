"""Bot matches through Celery and the database, beside `doublesix play` on the same cores.

python -m benchmarks.workers [ROUNDS]

It also shows what a second worker adds, and a worker's memory over time. With several rounds it
gives their median.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from tests.programs import Postgres, Redis, Site, wait_for

# Quick bots show the cost of the queue and the database; `search` is more like an uploaded bot.
DUELS = {("search", "heavy"): 80, ("tidy", "heavy"): 3000, ("heavy", "random"): 6000}
MEMORY_MATCHES = 20_000


@contextmanager
def running(workers: int, *, embedded: bool) -> Iterator[Site]:
    with ExitStack() as stack:
        settings = {}
        if not embedded:
            redis = Redis()
            redis.start()
            stack.callback(redis.stop)
            database = stack.enter_context(Postgres()).new_database()
            settings = {"DATABASE_URL": database, "REDIS_URL": redis.url}
        site = Site(stack.enter_context(TemporaryDirectory()), **settings)
        stack.callback(site.stop)
        site.serve("--workers", str(workers))
        site.finished(start(site, ("search", "heavy"), 4 * workers))  # Loads what it will need.
        yield site


def start(site: Site, bots: tuple[str, str], matches: int) -> int:
    return site.start_tournament(bots=bots, game="partners", matches_per_pair=matches)


def is_over(site: Site, pk: int) -> bool:
    time.sleep(0.15)
    return site.api("GET", f"/tournaments/{pk}")["status"] == "finished"


def site_rate(site: Site, bots: tuple[str, str], matches: int) -> float:
    """From asking for the tournament to its end."""
    started = time.perf_counter()
    pk = start(site, bots, matches)
    wait_for(lambda: is_over(site, pk), 3600)
    return matches / (time.perf_counter() - started)


def play_rate(site: Site, bots: tuple[str, str], matches: int, jobs: int) -> float:
    started = time.perf_counter()
    site.run("play", *bots, "--game", "partners", "--matches", matches, "--jobs", jobs)
    return matches / (time.perf_counter() - started)


def throughput(round_count: int, *, embedded: bool) -> None:
    with running(1, embedded=embedded) as site:
        alone = {bots: site_rate(site, bots, matches // 2) for bots, matches in DUELS.items()}
    for bots, matches in DUELS.items():
        rounds = []
        # Taking turns spreads the machine's noise over both. Each round has a site of its own.
        for _ in range(round_count):
            with running(2, embedded=embedded) as site:
                rate = site_rate(site, bots, matches)
            rounds.append((rate, rate / play_rate(site, bots, matches, 2)))
        rates, shares = zip(*rounds, strict=True)
        print(
            f"{'SQLite' if embedded else 'PostgreSQL and Redis'}, {' against '.join(bots)}: "
            f"{median(rates):.1f} matches a second on two workers; "
            f"{median(rates) / alone[bots]:.2f} × one worker (target 1.7); {median(shares):.0%} of "
            f"`play --jobs 2` ({min(shares):.0%} to {max(shares):.0%}; target 80%)",
            flush=True,
        )


def memory() -> None:
    with running(1, embedded=False) as site:
        processes = psutil.Process(site.server.pid).children(recursive=True)
        sizes = []
        for _ in range(5):
            site_rate(site, ("heavy", "random"), MEMORY_MATCHES // 5)
            sizes.append(f"{sum(each.memory_full_info().pss for each in processes) / 1e6:.0f}")
    print(f"A worker's memory after each {MEMORY_MATCHES // 5:,} matches: {', '.join(sizes)} MB")


if __name__ == "__main__":
    for embedded in False, True:
        throughput(int(sys.argv[1]) if sys.argv[1:] else 1, embedded=embedded)
    memory()
