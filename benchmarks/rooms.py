"""How long a move and the replies of three `search` bots take on the embedded site."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from typing import Any

from benchmarks._served import served
from tests.programs import Site
from tests.rooms import Guest

SEATS = ["person", "search", "search", "search"]
POLL = 0.15


def play(guest: Guest, delay: float, pace: float, seconds: float) -> list[tuple[float, float]]:
    """Move every `pace` seconds. Return the time to each answer, and to the turn after it."""

    def my_turn() -> Any:
        while not (state := guest.my_turn()):
            time.sleep(POLL)
        return state

    time.sleep(delay)
    state, times, end = my_turn(), [], time.perf_counter() + seconds
    while (started := time.perf_counter()) < end:
        state = guest.move(state)
        answered = time.perf_counter() - started
        if state["turn"] != 0:
            time.sleep(POLL)
            state = my_turn()
        times.append((answered, time.perf_counter() - started))
        time.sleep(max(started + pace - time.perf_counter(), 0))
    return times


def measure(site: Site, title: str, rooms: int, pace: float, seconds: float) -> None:
    guests = [Guest(site.url, "partners", SEATS, {"target": 1000}) for _ in range(rooms)]
    with ThreadPoolExecutor(rooms) as threads:
        games = [
            threads.submit(play, guest, pace * number / rooms, pace, seconds)
            for number, guest in enumerate(guests)
        ]
    times = [each for game in games if not game.exception() for each in game.result()]
    print(f"{title}: {len(times)} moves, {sum(bool(g.exception()) for g in games)} rooms failed")
    for index, (what, target) in enumerate((("A move", 100), ("The replies", 1000))):
        spans = [1000 * each[index] for each in times]
        slow = quantiles(spans, n=20, method="inclusive")[-1]
        print(f"  {what}: median {median(spans):.0f} ms, 95% in {slow:.0f} ms (target {target})")


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else 20
    with served(workers=2) as site:
        spans = []
        for _ in range(21):
            started = time.perf_counter()
            site.api("GET", "/leagues")
            spans.append(time.perf_counter() - started)
        print(f"An empty list: median {1000 * median(spans):.0f} ms")
        # This compiles the kernel, if need be, so that it is `search` that is timed.
        site.finished(site.start_tournament(bots=["search", "heavy"], game="partners"), 600)
        measure(site, "4 rooms, on a site that has just started", 4, 1, seconds / 2)
        measure(site, "100 rooms, each moving every 3 s", 100, 3, seconds)
        site.start_tournament(bots=["search", "tidy"], game="partners", matches_per_pair=5000)
        measure(site, "4 rooms, during a tournament of bots", 4, 1, seconds)


if __name__ == "__main__":
    main()
