"""How long a person waits on the embedded site, each beside a request that does nothing."""

import time
from collections.abc import Callable
from pathlib import Path

import psutil
from django.conf import settings

from benchmarks._served import served
from tests.programs import Site, wait_for

BOT = Path(__file__).parents[1] / "examples" / "bots" / "doubles_first.py"
ENTRANTS = [f"Player {number}" for number in range(1000)]


def timed(act: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    return time.perf_counter() - started


def bot_to_rating(site: Site) -> None:
    site.upload_bot("mine", BOT.read_text(), game="partners")
    wait_for(lambda: site.api("GET", "/bots/mine")["rating"], 600)


def third_round(site: Site, **plan: str) -> float:
    pk = site.start_tournament(entrants=ENTRANTS, rounds=5, **plan)
    for _ in range(2):
        for match in site.matches(pk):
            if match["status"] == "ready":
                scores = [200, match["id"] * 37 % 200][:: 1 if match["id"] % 3 else -1]
                site.api("PUT", f"/matches/{match['id']}/result", {"scores": scores})
        seconds = timed(lambda: site.api("POST", f"/tournaments/{pk}/rounds"))
    return seconds


def playing_again(site: Site) -> float:
    pk = site.start_tournament(bots=["tidy", "heavy"], game="partners", matches_per_pair=1500)

    def played() -> int:
        return site.api("GET", f"/tournaments/{pk}/standings")["items"][0]["played"]

    wait_for(played)
    server = psutil.Process(site.server.pid)
    for process in [server, *server.children(recursive=True)]:
        process.kill()

    def restart() -> None:
        site.serve("--workers", "2")
        before = played()
        wait_for(lambda: played() > before)

    return timed(restart)


def record_behind_sleeping_bots() -> float:
    sleeps = 'import time\ndef play(view):\n    time.sleep(8)\n    return view["legal"][0]\n'
    with served(workers=1) as site:
        for author in ("first", "second"):
            site.upload_bot(author, sleeps, author)
        site.token()
        return max(timed(site.have_a_record_refereed) for _ in range(10))


def main() -> None:
    with served(workers=2) as site:
        site.api("GET", "/leagues")
        nothing = min(timed(lambda: site.api("GET", "/leagues")) for _ in range(20))
        print(f"An empty list: {1000 * nothing:.1f} ms")
        for format, game in (("swiss", "block"), ("rotating", "partners")):
            seconds = third_round(site, format=format, game=game)
            print(f"Pairing and storing a {format} round of 1,000: {seconds:.2f} s (target 2)")
        print(f"From SIGKILL to playing again: {playing_again(site):.1f} s (target 10)")
    with served(workers=2) as site:
        site.api("GET", "/leagues")
        seconds = timed(lambda: bot_to_rating(site))
        print(f"From a new site's first upload to its rating: {seconds:.1f} s (target 40)")
    seconds = record_behind_sleeping_bots()
    print(f"A record refereed while bots sleep, slowest of ten: {seconds:.2f} s (target 2)")


if __name__ == "__main__":
    settings.configure()  # The encoder of uploads needs them.
    main()
