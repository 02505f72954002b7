"""How long a score waits on SQLite while another league makes a write of 100,000 matches.

python -m benchmarks.locks [import] [round-robin] [rotating]

A second process enters a score in a small league 20 times a second, and notes its longest wait.
Times are by the wall clock. The peer is the same score while nothing else is written.

The rotating schedule is seated by lot. The search for it holds no lock, and would take minutes.
"""

import multiprocessing
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from unittest.mock import patch

from benchmarks import pages
from benchmarks._site import site_in_process

Steps = Iterator[tuple[str, Callable[[], object]]]


def importing_a_file() -> Steps:
    from tournaments.events import planning
    from tournaments.imports import importing
    from tournaments.leagues import manage

    league, batch = manage.create_league("Imported", None), pages.simulated(100_000)
    yield "Storing an import", partial(importing.store, league, batch)
    for row in batch.parts[0].rows:
        row.figures.scores[0] += 1  # type: ignore[index]
    yield "The same file with every score changed", partial(importing.store, league, batch)
    yield "Deleting that tournament", partial(planning.delete_tournament, league.tournaments.get())
    importing.store(league, batch)
    yield "Deleting a league that holds the import", partial(manage.delete_league, league)


def drawing(format: str, game: str, players: int, **options: Any) -> Steps:
    from tournaments.events import entrants, rounds
    from tournaments.events.planning import Plan, create_tournament
    from tournaments.leagues import manage
    from tournaments.leagues.roster import PlayerRef

    names = [[PlayerRef(f"Player {number}")] for number in range(players)]
    plan = Plan(format, format, game, names, options=options)
    tournament = create_tournament(manage.create_league(format, None), plan)
    yield f"Drawing {format} for {players:,}", partial(rounds.next_round, tournament)
    yield "A withdrawal from it", partial(entrants.withdraw, tournament, names[0][0])
    yield "Undoing that draw", partial(rounds.undo_round, tournament)


def rotating() -> Steps:
    def by_lot(event: Any, rounds: int) -> list[list[Any]]:
        players, lots = event.playing, event.lots()
        orders = (iter(lots.sample(players, len(players))) for _ in range(rounds))
        tables = (zip(order, order, order, order, strict=False) for order in orders)
        return [[((a, b), (c, d)) for a, b, c, d in each] for each in tables]

    with patch("tournaments.formats.schedule._searched", by_lot):
        yield from drawing("rotating", "partners", 2_000, rounds=200, pairing="schedule")


PARTS: dict[str, Callable[[], Steps]] = {
    "import": importing_a_file,
    "round-robin": partial(drawing, "round-robin", "block", 447),
    "rotating": rotating,
}


def scorer() -> Callable[[], object]:
    from tournaments.events.planning import Plan, create_tournament
    from tournaments.leagues import manage
    from tournaments.leagues.roster import PlayerRef
    from tournaments.results.entries import Entry
    from tournaments.results.logged_matches import log_match

    sides = [[PlayerRef("Ana")], [PlayerRef("Beto")]]
    plan = Plan("Ladder", "ladder", "block", sides)
    ladder = create_tournament(manage.create_league("Small", None), plan)
    return lambda: log_match(ladder, sides, Entry(scores=[100, 60]), None)


def seconds(step: Callable[[], object]) -> float:
    started = time.perf_counter()
    step()
    return time.perf_counter() - started


def measure(title: str, write: Callable[[], object], score: Callable[[], object]) -> None:
    from django.db import connection

    context = multiprocessing.get_context("fork")
    is_done, waited = context.Event(), context.Queue()

    def keep_scoring() -> None:
        waits = [seconds(score)]
        while not is_done.wait(0.05):
            waits.append(seconds(score))
        waited.put(max(waits))

    connection.close()  # The two processes must not share it.
    context.Process(target=keep_scoring, daemon=True).start()
    took = seconds(write)
    is_done.set()
    print(f"{title:<44}{took:>9.1f}{waited.get(timeout=30):>15.2f}", flush=True)


def main() -> None:
    with site_in_process():
        score = scorer()
        print(f"{'seconds':<44}{'it takes':>9}{'a score waits':>15}")
        measure("Nothing, the peer", partial(time.sleep, 1), score)
        for name in sys.argv[1:] or PARTS:
            for title, write in PARTS[name]():
                measure(title, write, score)


if __name__ == "__main__":
    main()
