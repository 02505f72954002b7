"""How long every page takes in a league of 1,000 players and 100,000 matches, beside sign-in.

python -m benchmarks.pages [--tournaments N] [--matches N] [--keep FOLDER]
                           [--save FILE] [--against FILE]

The matches are simulated, in changing pairs, and imported as N tournaments into a new SQLite site.
A Swiss of 100 is under way beside them. Each request comes straight after a new result, and no
worker runs meanwhile. Times are the processor's, through Django's test client, as the owner.
`--save` keeps the medians, and `--against` shows each as a multiple of those that were kept.
"""

import argparse
import json
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import TYPE_CHECKING

from benchmarks._site import site_in_process

if TYPE_CHECKING:
    from tournaments.imports.batches import Batch

PLAYERS, SAMPLES = 1_000, 20


def simulated(matches: int, tournaments: int = 1) -> "Batch":
    from analytics.files.export import ExportEvent, Person
    from tournaments.imports.batches import Batch, MatchRow, TournamentRows
    from tournaments.results.figures import Figures

    random = Random(1)
    strength = {Person(f"Player {number}"): random.gauss(0, 0.5) for number in range(PLAYERS)}
    people, rows = list(strength), []
    for number in range(matches):
        a, b, c, d = random.sample(people, 4)
        lead = (strength[a] + strength[b] - strength[c] - strength[d]) / 2 + random.gauss(0, 1.6)
        scores = [200 + random.randrange(30), max(0, round(199 - 60 * abs(lead)))]
        day = date(2020, 1, 1) + timedelta(weeks=200 * number // matches)
        figures = Figures(scores if lead > 0 else scores[::-1])
        rows.append(MatchRow("", ((a, b), (c, d)), figures, "partners", day))
    size = -(-matches // tournaments)
    parts = [
        TournamentRows(ExportEvent(f"From {start}"), rows=rows[start : start + size])
        for start in range(0, matches, size)
    ]
    return Batch("simulated", parts)


def build(tournaments: int, matches: int) -> None:
    from tournaments.accounts import users
    from tournaments.events import rounds
    from tournaments.events.planning import Plan, create_tournament
    from tournaments.imports import importing
    from tournaments.leagues import manage
    from tournaments.leagues.roster import PlayerRef

    league = manage.create_league("Large", users.ensure_owner())
    importing.store(league, simulated(matches, tournaments))
    entrants = [[PlayerRef(f"Player {number}")] for number in range(100)]
    rounds.next_round(create_tournament(league, Plan("Swiss", "swiss", "block", entrants)))


def paths() -> list[str]:
    from tournaments.models import Match, Tournament
    from tournaments.rankings.web.views import REPLACED, TITLES

    first, swiss = (Tournament.objects.earliest("pk").pk, Tournament.objects.latest("pk").pk)
    return [
        *("/sign-in/", "/", "/leagues/large/", "/leagues/large/?by=side&rows=9"),
        *("/leagues/large/players/", "/leagues/large/honours/", "/players/1/matches/?with=2"),
        *("/leagues/", "/search/?q=player+99", "/help/standings/"),
        *("/leagues/large/?embed=1", "/leagues/large/?png=table"),
        *(f"/leagues/large/dashboards/{name}/" for name in (*TITLES, *REPLACED)),
        *("/leagues/large/dashboards/?csv=ranking", "/leagues/large/dashboards/?since=2023-01-01"),
        *("/players/1/", "/players/1/?with=2", f"/matches/{Match.objects.earliest('pk').pk}/"),
        *(f"/tournaments/{first}/", f"/tournaments/{first}/organise/"),
        *(f"/tournaments/{swiss}/", f"/tournaments/{swiss}/chances/"),
        *(f"/api/v1/leagues/large/{name}" for name in ("standings", "ratings", "tournaments")),
        *(f"/api/v1/tournaments/{first}/{name}" for name in ("standings", "matches")),
        f"/api/v1/tournaments/{first}/matches?limit=1000&offset=500",
    ]


def measure(save: Path | None = None, against: Path | None = None) -> None:
    from django.db import connection, reset_queries
    from django.db.models.functions import Now
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from tests.tournaments import worker
    from tournaments.accounts import users
    from tournaments.leagues.roster import PlayerRef
    from tournaments.models import Job, Tournament
    from tournaments.results.entries import Entry
    from tournaments.results.logged_matches import log_match

    owner, client, random = users.ensure_owner(), Client(), Random(2)
    ladder = Tournament.objects.earliest("pk")
    client.force_login(owner)

    def new_result() -> None:
        a, b, c, d = (PlayerRef(f"Player {number}") for number in random.sample(range(PLAYERS), 4))
        log_match(ladder, [[a, b], [c, d]], Entry(scores=[200, random.randrange(200)]), owner)

    def work() -> float:
        started = time.process_time()
        Job.objects.update(due_at=Now())
        worker.work()
        return time.process_time() - started

    new_result()
    print(f"A refit takes a worker {work():.1f} s.\n")
    for path in paths():  # Loads templates, and asks for the filtered ranking.
        client.get(path, follow=True)
    work()
    print(f"{'page':<56}{'median':>7}{'95%':>7}{'× sign-in':>11}{'queries':>9}{'× before':>10}")
    before = json.loads(against.read_text()) if against else {}
    peer, medians = 0.0, {}
    for path in paths():
        times = []
        for _ in range(SAMPLES):
            new_result()
            reset_queries()
            with CaptureQueriesContext(connection) as queries:
                started = time.process_time()
                answer = client.get(path, follow=True, headers={"Accept-Encoding": "gzip"})
                times.append(1000 * (time.process_time() - started))
            assert answer.status_code == 200, (path, answer.status_code)
        cuts = quantiles(times, n=20, method="inclusive")
        peer = peer or cuts[9]
        medians[path] = median = cuts[9]
        change = f"{median / before[path]:.2f}" if path in before else ""
        figures = f"{median:>7.0f}{cuts[18]:>7.0f}{median / peer:>11.0f}{len(queries):>9}"
        print(f"{path:<56}{figures}{change:>10}")
    if save:
        save.write_text(json.dumps(medians, indent=1))


def main(other: Callable[[], None] | None = None) -> None:
    """Build the site, and time its pages or run an `other` benchmark on it."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--tournaments", type=int, default=1)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--keep", metavar="FOLDER", help="a data folder, to use again or to serve")
    if not other:
        parser.add_argument("--save", type=Path, metavar="FILE")
        parser.add_argument("--against", type=Path, metavar="FILE")
    args = parser.parse_args()
    with site_in_process(args.keep):
        from tournaments.models import League

        if not League.objects.exists():
            build(args.tournaments, args.matches)
        if other:
            other()
        else:
            measure(args.save, args.against)


if __name__ == "__main__":
    main()
