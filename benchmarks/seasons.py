"""How long creating and starting a season's divisions take on SQLite, and how long others wait.

python -m benchmarks.seasons [DIVISIONS ...]

A division has 11 to 14 teams of eight players. Every venue has two teams, drawn by lot from all
divisions. A second process enters a score in another league 20 times a second, and notes its
longest wait. The peer is the same score while nothing else is written.
"""

import sys
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from random import Random

from benchmarks import calendar, locks
from benchmarks._site import site_in_process


def steps(count: int) -> locks.Steps:
    from tournaments import tasks
    from tournaments.events import venues
    from tournaments.events.planning import Plan
    from tournaments.jobs import queue
    from tournaments.leagues import manage
    from tournaments.leagues.roster import PlayerRef, TeamRef
    from tournaments.models import Job, Match
    from tournaments.teams import starting
    from tournaments.teams.new_divisions import NewDivision, create_divisions
    from tournaments.teams.presets import PRESETS

    def team(number: int, venue: str) -> TeamRef:
        squad = tuple(PlayerRef(f"Player {number} {n}") for n in range(8))
        return TeamRef(f"Team {number}", venue=venue, players=squad)

    def start() -> None:
        starting.start(league.seasons.get())
        job = Job.objects.get(kind=Job.Kind.START_SEASON)
        queue.hand_out(job)
        tasks.run(job.token, 1)

    sizes = Random(0).choices(range(11, 15), k=count)
    divisions = [
        NewDivision([team(*each) for each in division.venues.items()])
        for division in calendar.season(sizes)
    ]
    league, preset = manage.create_league(f"Pubs {count}", None), PRESETS["solihull"]
    plan = Plan(
        *("", "round-robin", preset.game),
        options={"matches_per_pair": 2},
        season="Sample",
        card=preset.card,
        starts=date(2027, 9, 2),
    )
    yield f"Creating {count} divisions", partial(create_divisions, league, plan, divisions)
    yield f"Starting {count} divisions", start
    matches = Match.objects.filter(tournament__league=league)
    print(f"  {matches.count():,} fixtures, {matches.filter(flaw=venues.CLASH).count()} clash")


def with_processor_time(step: Callable[[], object]) -> None:
    started = time.process_time()
    step()
    print(f"{time.process_time() - started:>9.1f}  ", end="")


def main() -> None:
    with site_in_process():
        score = locks.scorer()
        print(f"processor  {'seconds':<44}{'it takes':>9}{'a score waits':>15}", flush=True)
        idle = partial(with_processor_time, partial(time.sleep, 1))
        locks.measure("Nothing, the peer", idle, score)
        for count in map(int, sys.argv[1:] or (6, 40)):
            for title, step in steps(count):
                locks.measure(title, partial(with_processor_time, step), score)


if __name__ == "__main__":
    main()
