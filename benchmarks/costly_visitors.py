"""How long others wait beside one costly visitor at their own address, and on an idle site."""

import secrets
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from django.conf import settings

from benchmarks._served import served
from tests import costly_visitors as costly
from tests.programs import Site
from tests.rooms import Guest

TIMES = 3


def longest(step: Callable[[], object]) -> float:
    spans = []
    for _ in range(TIMES):
        started = time.perf_counter()
        step()
        spans.append(time.perf_counter() - started)
    return max(spans)


def until(condition: Callable[[], object]) -> None:
    while not condition():
        time.sleep(0.02)


@contextmanager
def over_and_over(step: Callable[[], object], threads: int) -> Iterator[None]:
    enough = Event()

    def repeat() -> None:
        while not enough.is_set():
            step()

    with ThreadPoolExecutor(threads) as pool:
        running = [pool.submit(repeat) for _ in range(threads)]
        time.sleep(0.5)
        try:
            yield
        finally:
            enough.set()
    for each in running:
        each.result()


def measure(site: Site) -> None:
    other, organiser = costly.Other(site), costly.signed_in(site)
    store = other.stores_a_result_and_reads_a_page
    player = Guest(site.url, "partners", costly.AGAINST_SEARCH, {"target": 1000})
    to_review = [costly.finished_room(site, "block", {"target": 50}) for _ in range(3 * TIMES)]

    def get_a_reply() -> None:
        costly.ask_for_a_reply(player)
        until(player.my_turn)

    def get_a_review() -> None:
        costly.review_status(guest := to_review.pop(), "POST")
        until(lambda: costly.review_status(guest) == "done")

    def report(what: str, step: Callable[[], object]) -> None:
        print(f"  {what}: {longest(step):.2f} s; {idle[step]:.2f} s when idle (target 2)")

    for step in (get_a_review, get_a_reply):  # These load the kernel.
        longest(step)
    idle = {step: longest(step) for step in (store, get_a_reply, get_a_review)}

    print("20 connections repeat a form that has no answer, as after a crash")
    form = costly.hidden_fields(organiser.open("/leagues/new/")) | {"name": "A", "time_zone": "UTC"}
    organiser.post("/leagues/new/", form)
    costly.query(site, "UPDATE tournaments_sentform SET leads_to = ''")
    with over_and_over(lambda: organiser.post("/leagues/new/", form), 20):
        report("A result and a page", store)

    print("4 connections post 2.4 MB while signed out")
    text, size = (
        secrets.token_hex(1_200_000),
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    )
    before = costly.query(site, size)[0][0]
    with over_and_over(lambda: costly.post_while_signed_out(site, text), 4):
        report("A result and a page", store)
    print(f"  The database grew by {(costly.query(site, size)[0][0] - before) / 1e6:.2f} MB")

    print("5 reviews of Draw with set=12 and spinner=all")
    for _ in range(5):
        costly.review_status(costly.finished_room(site, "draw", costly.COSTLY_RULES), "POST")
    report("A review of a short match", get_a_review)
    report("A result and a page", store)
    costly.query(site, "DELETE FROM tournaments_job WHERE kind = 'room_review'")

    print("100 such rooms wait for three `search` bots each")
    guests = [
        Guest(site.url, "draw", costly.AGAINST_SEARCH, costly.COSTLY_RULES) for _ in range(100)
    ]
    for guest in guests:
        costly.ask_for_a_reply(guest)
    report("The replies of three `search` bots", get_a_reply)
    report("A result and a page", store)


def main() -> None:
    settings.configure()  # For encoding forms.
    print(f"Each time is the longest of {TIMES}.")
    with served(workers=1) as site:
        measure(site)


if __name__ == "__main__":
    main()
