"""How long `doublesix publish` takes for a league of 10,000 matches, beside fetching its pages.

python -m benchmarks.publishing [--tournaments N] [--matches N] [--divisions N] [--keep FOLDER]

One league is that of `benchmarks.pages`: 1,000 players in changing pairs. The other is a team
league of `benchmarks.seasons`, with every fixture played. No site and no worker run, so the first
command for each fits the ratings too.

The peer is what a mirroring tool such as wget would do: fetch the site's page of every match and
every player. It fetches a sample through Django's test client, and multiplies. Times are the
processor's, and include starting Python.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import psutil

from benchmarks import pages, seasons
from benchmarks._site import site_in_process

if TYPE_CHECKING:
    from tournaments.models import League

SAMPLE = 40
TARGET = 60


def publish(league: "League", folder: Path) -> tuple[float, float, str]:
    """Run the command. Return the processor's time, the clock's, and what it says it wrote."""
    command = [sys.executable, "-m", "doublesix", "publish", "--league", league.slug, str(folder)]
    before, started = psutil.Process().cpu_times(), time.monotonic()
    said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    after = psutil.Process().cpu_times()
    used = after.children_user + after.children_system
    used -= before.children_user + before.children_system
    return used, time.monotonic() - started, said.splitlines()[-1]


def mirror(league: "League") -> float:
    from django.test import Client

    from tournaments.models import Match

    client, seconds = Client(), 0.0
    matches = Match.objects.filter(tournament__league=league)
    for everything in (list(matches), list(league.players.all())):
        first, *sample = Random(1).sample([e.get_absolute_url() for e in everything], SAMPLE + 1)
        client.get(first)  # This loads the templates.
        started = time.process_time()
        for path in sample:
            assert client.get(path, follow=True).status_code == 200, path
        seconds += (time.process_time() - started) * len(everything) / SAMPLE
    return seconds


def enter_a_result() -> None:
    from tournaments.accounts import users
    from tournaments.leagues.roster import PlayerRef
    from tournaments.models import Tournament
    from tournaments.results.entries import Entry
    from tournaments.results.logged_matches import log_match

    a, b, c, d = (PlayerRef(f"Player {number}") for number in range(4))
    ladder = Tournament.objects.earliest("pk")
    log_match(ladder, [[a, b], [c, d]], Entry(scores=[200, 90]), users.ensure_owner())


def play_a_season(divisions: int) -> None:
    from tournaments.models import Match
    from tournaments.results.entering import enter_result
    from tournaments.results.entries import Entry
    from tournaments.samples.team_league import sample_legs

    for _title, step in seasons.steps(divisions):
        step()
    random = Random(1)
    for match in Match.objects.filter(tournament__season__isnull=False, status="ready").detailed():
        enter_result(match, Entry(legs=sample_legs(match, random)), None)


def measure(league: "League", *, again: bool) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / "league"
        runs = {"publish": publish(league, folder)}
        if again:
            enter_a_result()
            runs["again, after a result"] = publish(league, folder)
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    peer = mirror(league)
    print(f"{league.name:<26}{'processor':>10}{'clock':>8}{'× peer':>8}")
    print(f"{'peer: fetch every page':<26}{peer:>8.0f} s")
    for name, (used, clock, said) in runs.items():
        print(f"{name:<26}{used:>8.0f} s{clock:>6.0f} s{used / peer:>8.2f}  {said}")
    print(f"The folder holds {size / 1e6:.0f} MB. The target is {TARGET} s.")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--tournaments", type=int, default=1)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--divisions", type=int, default=7)
    parser.add_argument("--keep", metavar="FOLDER", help="a data folder, to use again")
    args = parser.parse_args()
    with site_in_process(args.keep):
        from tournaments.models import League

        if not League.objects.exists():
            pages.build(args.tournaments, args.matches)
            play_a_season(args.divisions)
        measure(League.objects.get(slug="large"), again=True)
        measure(League.objects.get(seasons__isnull=False), again=False)


if __name__ == "__main__":
    main()
