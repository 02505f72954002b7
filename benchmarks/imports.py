"""Time `doublesix import` on files of pairs, beside Django's `bulk_create` of the same rows.

Run from the checkout: python -m benchmarks.imports
With DATABASE_URL set, it uses that database, and leaves its leagues in it.
"""

import csv
import os
import random
import secrets
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from time import perf_counter

SIZES = (5_000, 50_000)


def write_file(path: Path, rows: int) -> None:
    lots = random.Random(rows)
    players = [f"Player {number}" for number in range(rows // 25)]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["date", "a1", "a2", "b1", "b2", "score_a", "score_b"])
        for row in range(rows):
            day = date(2020, 1, 1) + timedelta(days=row // 50)
            writer.writerow([day, *lots.sample(players, 4), 200, lots.randrange(200)])


def timed(*arguments: object) -> float:
    started = perf_counter()
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, capture_output=True)
    return perf_counter() - started


def peer(path: str) -> None:
    """Import with only the csv module and `bulk_create`, with no checks and no comparison."""
    from doublesix import site

    site.set_up()
    from django.db import transaction

    from tournaments.models import League, Match, Player, Result, Seat

    with Path(path).open() as file, transaction.atomic():
        rows = list(csv.reader(file))[1:]
        league = League.objects.create(name="Peer", slug=secrets.token_hex(8))
        tournament = league.tournaments.create(name="Peer", format="ladder", game="other")
        names = {name for row in rows for name in row[1:5]}
        players = {name: Player(league=league, name=name, key=name) for name in names}
        Player.objects.bulk_create(players.values())
        matches = Match.objects.bulk_create(
            Match(tournament=tournament, round=1, table=table, status="finished")
            for table in range(len(rows))
        )
        Seat.objects.bulk_create(
            Seat(match_id=match.pk, side=seat // 2, player_id=players[name].pk)
            for match, row in zip(matches, rows, strict=True)
            for seat, name in enumerate(row[1:5])
        )
        Result.objects.bulk_create(
            Result(match_id=match.pk, state="final", revision=1, scores=[*map(int, row[5:])])
            for match, row in zip(matches, rows, strict=True)
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DOUBLESIX_DATA"] = folder
        timed("doublesix", "migrate")
        print(f"{'rows':>8}{'import':>10}{'again':>10}{'bulk_create':>13}{'ratio':>8}")
        for rows in (100, *(map(int, sys.argv[1:]) if sys.argv[1:] else SIZES)):
            path = Path(folder, "results.csv")
            write_file(path, rows)
            command = ("doublesix", "import", path, "--league", secrets.token_hex(8))
            first, again = timed(*command), timed(*command)
            plain = timed("benchmarks.imports", "peer", path)
            print(f"{rows:>8,}{first:>8.1f} s{again:>8.1f} s{plain:>11.1f} s{first / plain:>8.2f}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["peer"]:
        peer(sys.argv[2])
    else:
        main()
