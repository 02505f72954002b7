"""Rotating without teams: each player is a side, at tables of nearly equal size."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate, pairwise
from math import ceil

from tournaments.formats import swiss
from tournaments.formats.pairings import Event, Fixture, Pairing
from tournaments.formats.seating import Seating

_SWEEPS = 100
_SWAPS_A_ROUND = 12_000
_SWAPS_A_SCHEDULE = 150_000


def pair(event: Event, table_size: int, left: int) -> list[Pairing]:
    """Pair the next round by the standings, or schedule all `left` rounds without them."""
    count = 1
    if event.options.pairing == "schedule":
        event, count = replace(event, standings=lambda stage: ()), left
    pairings: list[Pairing] = []
    if table_size == 2:
        for done in range(count):
            fixtures = [*event.fixtures, *map(Fixture, pairings)]
            pairings += swiss.next_round(replace(event, fixtures=fixtures), left - done - 1)
        return pairings
    seating, points, first = Seating(event), event.points(), event.last_round + 1
    order, lots = list(points), seating.lots
    table_count = ceil(len(order) / table_size)
    sizes = [len(order[table::table_count]) for table in range(table_count)]
    for number in range(first, first + count):
        if number == 1 or count > 1:
            order = seating.clubs_apart(lots.sample(order, len(order)), table_count)
        tables = [order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
        _mix(tables, points, seating, min(_SWAPS_A_ROUND, _SWAPS_A_SCHEDULE // count))
        for table in tables:
            sides = tuple((player,) for player in lots.sample(table, len(table)))
            seating.oppose(sides)
            pairings.append(Pairing(number, sides))
    return pairings


def _mix(
    tables: list[list[int]], points: Mapping[int, float], seating: Seating, swaps: int
) -> None:
    """Swap players who are level on points, to find new opponents and separate club-mates."""
    table_of = {player: table for table in tables for player in table}
    level: dict[float, list[int]] = {}
    for player in table_of:
        level.setdefault(points[player], []).append(player)

    def cost(player: int, in_place_of: int) -> int:
        others = [other for other in table_of[in_place_of] if other != in_place_of]
        return seating.as_opponents([player], others)

    for _ in range(_SWEEPS):
        unhappy = [player for player in table_of if cost(player, player)]
        if not unhappy or swaps <= 0:
            return
        swaps -= len(unhappy) + len(table_of) // 4  # Looking for them takes time too.
        for one in unhappy:
            other = seating.lots.choice(level[points[one]])
            here, there = table_of[one], table_of[other]
            if here is there:
                continue
            if cost(one, other) + cost(other, one) <= cost(one, one) + cost(other, other):
                here[here.index(one)], there[there.index(other)] = other, one
                table_of[one], table_of[other] = there, here
