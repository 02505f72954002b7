"""How long pairing takes, beside networkx, and how well it mixes players, beside drawing lots.

python -m benchmarks.pairing

networkx is given the same candidates and costs, so only the matching differs. Times are CPU
time. Match results are random.
"""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from unittest.mock import patch

import networkx

from tournaments.formats import FORMATS, matching
from tournaments.formats.options import Options
from tournaments.formats.pairings import EntrantInfo, Event, Fixture, Pairing

ROUNDS = 15
LARGE = {
    "Swiss": ("swiss", 1_001, False, Options(rounds=ROUNDS)),
    "rotating partners": ("rotating", 1_003, True, Options(rounds=ROUNDS)),
    "tables of ten": ("rotating", 1_000, False, Options(rounds=ROUNDS, table_size=10)),
}
SCHEDULES = ((14, 4), (14, 14), (16, 15), (24, 6), (32, 31), (200, 10), (200, 199), (202, 202))


def new_event(players: int, teams: bool, options: Options) -> Event:
    entrants = [EntrantInfo(number, f"club {number % 50}") for number in range(players)]
    return Event(entrants, options, seed="benchmark", teams=teams)


def timed(name: str, event: Event) -> tuple[list[Pairing], float]:
    start = time.process_time()
    return FORMATS[name].pair(event), time.process_time() - start


def play(name: str, event: Event) -> Iterator[tuple[Event, float]]:
    """Yield the event before each round, and the seconds that pairing it took."""
    dice, points = Random(0), Counter(dict.fromkeys(event.playing, 0))
    for _ in range(ROUNDS):
        pairings, seconds = timed(name, event)
        yield event, seconds
        fixtures = [Fixture(p, True, dice.randrange(len(p.sides))) for p in pairings]
        points.update(e for f in fixtures for e in f.pairing.sides[f.winner or 0])
        rows = sorted(points.items(), key=lambda row: (-row[1], dice.random()))
        event = replace(event, fixtures=[*event.fixtures, *fixtures], standings=lambda _, r=rows: r)


def by_networkx(edges: Sequence[tuple[int, int, int]], lots: Random) -> list[tuple[int, int]]:
    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def by_lot(players: int, rounds: int) -> Iterator[Pairing]:
    dice = Random(0)
    for number in range(1, rounds + 1):
        seats = iter(dice.sample(range(players), players))
        for a, b, c, d in zip(seats, seats, seats, seats, strict=False):
            yield Pairing(number, ((a, b), (c, d)))


def mixing(pairings: Iterable[Pairing]) -> str:
    tables = [pairing.sides for pairing in pairings if len(pairing.sides) > 1]
    partners = {frozenset(side) for table in tables for side in table}
    opponents = Counter(frozenset(pair) for table in tables for pair in product(*table))
    repeats = 2 * len(tables) - len(partners)
    return f"{repeats:>5} repeated partners, one opponent at most {max(opponents.values())} times"


def main() -> None:
    print(f"The slowest of {ROUNDS} rounds")
    for label, (name, players, teams, options) in LARGE.items():
        rounds = list(play(name, new_event(players, teams, options)))
        seconds = max(seconds for _, seconds in rounds)
        line = f"  {label}, {players:,}: {seconds:.2f} s"
        if not options.table_size:
            with patch.object(matching, "cheapest", by_networkx):
                peer = max(timed(name, event)[1] for event, _ in rounds)
            line += f"; networkx {peer:.2f} s, {peer / seconds:.0f} times as long"
        print(line)
    for players, rounds in SCHEDULES:
        event = new_event(players, True, Options(rounds=rounds, pairing="schedule"))
        pairings, seconds = timed("rotating", event)
        print(f"A schedule of {rounds} rounds for {players} players, in {seconds:.2f} s")
        print(f"  Doublesix {mixing(pairings)}\n  by lot    {mixing(by_lot(players, rounds))}")


if __name__ == "__main__":
    main()
