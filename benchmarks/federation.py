"""How long a federation takes to rank its clubs, and to show its pages, beside one large league.

python -m benchmarks.federation [--clubs N] [--keep FOLDER] [--alone]

Each of the 50 clubs has 100 players, and 20 tournaments of 100 simulated matches in changing pairs.
One seat in ten goes to a guest from the next club. Every tournament has a weight, and the best 8
results count. The peer is one league with the same matches, ranked by points; `--alone` skips it.
Each request comes straight after a club's write, so nothing is cached. Times are the processor's,
on SQLite, through Django's test client, as the owner.
"""

import argparse
import time
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from statistics import median
from typing import TYPE_CHECKING

from benchmarks._site import site_in_process

if TYPE_CHECKING:
    from tournaments.imports.batches import TournamentRows
    from tournaments.models import League

PLAYERS, TOURNAMENTS, MATCHES, SAMPLES = 100, 20, 100, 5  # For each club.


def simulated(clubs: int) -> list[list["TournamentRows"]]:
    from analytics.files.export import ExportEvent, Person
    from tournaments.imports.batches import MatchRow, TournamentRows
    from tournaments.results.figures import Figures

    random = Random(1)
    people = [Person(f"Player {n}", number=f"L-{n}") for n in range(clubs * PLAYERS)]
    strength = {person: random.gauss(0, 0.5) for person in people}

    def match(club: int, day: date) -> MatchRow:
        of_clubs = [(club + (random.random() < 0.1)) % clubs for _seat in range(4)]
        seats = zip(of_clubs, random.sample(range(PLAYERS), 4), strict=True)
        a, b, c, d = (people[of_club * PLAYERS + number] for of_club, number in seats)
        lead = (strength[a] + strength[b] - strength[c] - strength[d]) / 2 + random.gauss(0, 1.6)
        scores = [200 + random.randrange(30), max(0, round(199 - 60 * abs(lead)))]
        figures = Figures(scores if lead > 0 else scores[::-1])
        return MatchRow("", ((a, b), (c, d)), figures, "partners", day)

    def tournament(club: int, number: int) -> TournamentRows:
        day = date(2025, 1, 1) + timedelta(weeks=2 * number, days=club % 7)
        rows = [match(club, day) for _match in range(MATCHES)]
        return TournamentRows(ExportEvent(f"Night {number} of {club}"), rows=rows)

    return [[tournament(club, n) for n in range(TOURNAMENTS)] for club in range(clubs)]


def build(clubs: int, with_peer: bool) -> None:
    from tournaments.accounts import users
    from tournaments.federations import joining, weights
    from tournaments.imports import importing
    from tournaments.imports.batches import Batch
    from tournaments.leagues import manage
    from tournaments.models import League

    owner, played = users.ensure_owner(), simulated(clubs)
    federation = manage.create_league("Federation", owner)
    League.objects.update(place_points=list(range(100, 0, -1)), best_results=8)
    for number, tournaments in enumerate(played):
        club = manage.create_league(f"Club {number}", owner)
        importing.store(club, Batch("simulated", tournaments))
        joining.join(club, federation, runs_both=True)
    ids = weights.weighable(federation).values_list("pk", flat=True)
    weights.set_weights(federation, {pk: Decimal(1 + pk % 4) / 2 for pk in ids})
    if with_peer:
        everything = [each for tournaments in played for each in tournaments]
        importing.store(manage.create_league("Peer", owner), Batch("simulated", everything))


def paths(league: "League") -> list[str]:
    from tournaments.rankings.web.views import TITLES

    page, player = league.get_absolute_url(), league.players.earliest("pk").get_absolute_url()
    return [
        *(page, f"{page}?rows=2", f"{page}honours/", player, f"{player}matches/"),
        *(f"{page}dashboards/{name}/" for name in TITLES),
        *(f"{page}{name}/" for name in ("clubs", "licences", "weights")),
        *(f"/api/v1{page}{name}" for name in ("standings", "ratings")),
    ]


def refit(league: "League") -> float:
    """Time one whole refit, with nothing kept from the last."""
    from django.core.cache import cache

    from tournaments.leagues.lock import lock_league, one_write
    from tournaments.models import StoredTable
    from tournaments.rankings import refits

    with lock_league(league.pk):
        league.rankings.all().delete()
        StoredTable.objects.filter(league=league).delete()
    cache.clear()
    started = time.process_time()
    store = refits.refit(league.pk)
    with one_write():
        store()
    return time.process_time() - started


def measure(leagues: Sequence["League"]) -> None:
    from django.test import Client

    from tournaments.accounts import users
    from tournaments.leagues.lock import lock_league
    from tournaments.models import League

    client, club = Client(), League.objects.get(slug="club-0")
    client.force_login(users.ensure_owner())

    def milliseconds(league: League, path: str) -> float:
        with lock_league(club.pk if league == leagues[0] else league.pk):
            pass
        started = time.process_time()
        answer = client.get(path, headers={"Accept-Encoding": "gzip"})
        assert answer.status_code == 200, (path, answer.status_code)
        return 1000 * (time.process_time() - started)

    for league in leagues:
        seconds, ranking = refit(league), league.rankings.get()
        counts = f"{ranking.ratings.count():,} players from {ranking.matches:,} matches"
        print(f"{league}: a refit ranks {counts} in {seconds:.1f} s.", flush=True)
    print(f"\n{'median, in ms':<50}", *(f"{league.name:>11}" for league in leagues))
    for alike in zip(*map(paths, leagues), strict=True):
        times = [
            median(milliseconds(league, path) for _sample in range(SAMPLES))
            for league, path in zip(leagues, alike, strict=True)
        ]
        print(f"{alike[0]:<50}", *(f"{each:>11.0f}" for each in times), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--clubs", type=int, default=50)
    parser.add_argument("--keep", metavar="FOLDER", help="a data folder, to use again or to serve")
    parser.add_argument("--alone", action="store_true", help="leave out the peer")
    args = parser.parse_args()
    with site_in_process(args.keep):
        from tournaments.models import League

        if not League.objects.exists():
            build(args.clubs, with_peer=not args.alone)
        slugs = ["federation"] if args.alone else ["federation", "peer"]
        measure(list(League.objects.filter(slug__in=slugs).order_by("pk")))


if __name__ == "__main__":
    main()
