"""A class's uploaded bots in a round robin on two workers, beside `doublesix play` on the same.

`python -m benchmarks.contest 6` plays fewer bots, and projects the time for thirty.
"""

import argparse
import time
from datetime import UTC, datetime, timedelta
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from benchmarks.workers import is_over
from tests.programs import Site, wait_for

CLASS, MATCHES_A_PAIR = 30, 10
BOT = """def play(view):
    def worth(move):
        near, far = move.get("tile", (-1, 0))
        return near + far + {bonus} * (near == far)
    return max(view["legal"], key=worth)
"""
QUOTAS = {f"DOUBLESIX_QUOTA_{name}": "1000" for name in ("BOTS", "QUEUED", "UPLOADS")}


def on_the_site(site: Site, folder: Path) -> float:
    league = site.api("POST", "/leagues", {"name": "Class", "public": False})["slug"]
    plan = {"name": "Contest", "format": "round-robin", "game": "block", "seed": 1}
    plan |= {"class_contest": True, "matches_per_pair": MATCHES_A_PAIR}
    plan["entries_close_at"] = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    pk = site.api("POST", f"/leagues/{league}/tournaments", plan)["id"]
    for path in sorted(folder.iterdir()):
        site.submit_entry(pk, path.stem, path.read_text())

    def all_passed() -> bool:
        time.sleep(0.3)
        bots = site.api("GET", f"/bots?league={league}&limit=1000")["items"]
        return all(bot["status"] == "active" for bot in bots)

    wait_for(all_passed, 300)
    started = time.perf_counter()
    site.api("POST", f"/tournaments/{pk}/rounds?confirm=true")
    wait_for(lambda: is_over(site, pk), 3600)
    seconds = time.perf_counter() - started
    assert not any(match["forfeit"] for match in site.matches(pk))
    return seconds


def main(size: int) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "bots")
        folder.mkdir()
        for number in range(size):
            (folder / f"bot{number}.py").write_text(BOT.format(bonus=number))
        site = Site(Path(scratch, "site"), **QUOTAS)
        try:
            times = {"the site": on_the_site(site.serve("--workers", "2"), folder)}
        finally:
            site.stop()
        started = time.perf_counter()
        site.run("play", folder, "--matches", MATCHES_A_PAIR, "--jobs", 2, "--seed", 1)
        times["`play --jobs 2`"] = time.perf_counter() - started
    for where, seconds in times.items():
        line = f"{size} bots, {comb(size, 2) * MATCHES_A_PAIR:,} matches, {where}: {seconds:.1f} s"
        if size != CLASS:
            line += f"; projected for {CLASS}: {seconds * comb(CLASS, 2) / comb(size, 2):.0f} s"
        print(f"{line} (target for {CLASS} on the site: 300 s)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", type=int, nargs="?", default=CLASS)
    settings.configure()  # The encoder of uploads needs them.
    main(parser.parse_args().bots)
