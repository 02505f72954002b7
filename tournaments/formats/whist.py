"""Schedules in which 4k or 4k+1 players each partner everyone once.

One round is found, then rotated: player p's seat goes to p+1, around a circle of an odd number of
players. With 4k, one more player never moves. Two players are a distance apart on the circle, so
everyone partners everyone once if the round's partners are at each distance once (a "starter"),
and opposes everyone twice if its opponents are at each distance twice (a "whist tournament").
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations, product
from math import isqrt
from random import Random

from tournaments.formats.matching import Pair

Foursome = tuple[Pair, Pair]

_EXACT_UP_TO = 33
_STARTERS = 2_000
_SWAPS_PER_TABLE = 1_500


def rounds(players: int) -> Iterator[list[Foursome]]:
    """Yield each round's tables. Players are numbered from 0. Of 4k+1 players, one rests."""
    circle = players - 1 + players % 2
    base, turn = _by_quarter_turns(players) or (_search(players), _around(circle))
    for by in range(circle):
        yield [((turn(a, by), turn(b, by)), (turn(c, by), turn(d, by))) for (a, b), (c, d) in base]


def _around(circle: int) -> Callable[[int, int], int]:
    return lambda player, by: (player + by) % circle if player < circle else player


def _by_quarter_turns(players: int) -> tuple[list[Foursome], Callable[[int, int], int]] | None:
    """Build a whist tournament from an i with i² = −1: x and −x against ix and −ix.

    It exists modulo a product of primes 4k+1, and on a square grid, where i is a quarter turn.
    """
    if players % 2 == 0:
        return None
    side = isqrt(players)
    if root := next((i for i in range(players) if (i * i + 1) % players == 0), None):
        times_i, turn = [x * root % players for x in range(players)], _around(players)
    elif side * side == players:
        times_i = [x % side * side + -(x // side) % side for x in range(players)]

        def turn(player: int, by: int, /) -> int:
            return (player // side + by // side) % side * side + (player + by) % side
    else:
        return None
    tables = []
    for a in range(1, players):
        b = times_i[a]
        c = times_i[b]
        if a < min(b, c, times_i[c]):
            tables.append(((a, c), (b, times_i[c])))
    return tables, turn


@lru_cache(maxsize=64)
def _search(players: int) -> list[Foursome]:
    """Search for the first round. The seed is fixed, so a size always gets the same answer."""
    circle, lots = players - 1 + players % 2, Random(players)
    fixed = [] if players % 2 else [(0, circle)]
    for _ in range(_STARTERS if players <= _EXACT_UP_TO else 0):
        if tables := _exact(fixed + _starter(circle, lots), circle):
            return tables
    return _nearly(fixed + _starter(circle, lots), circle, lots)


def _starter(circle: int, lots: Random) -> list[Pair]:
    """Pair the players 1 to circle−1, one at each distance, by Dinitz and Stinson's hill climb."""
    distances = range(1, circle // 2 + 1)
    while True:
        pairs: dict[int, Pair] = {}
        distance_of: dict[int, int] = {}
        for _ in range(50 * circle):
            one = lots.choice([p for p in range(1, circle) if p not in distance_of])
            distance = lots.choice([d for d in distances if d not in pairs])
            other = (one + lots.choice((distance, -distance))) % circle
            if other == 0:
                continue
            if other in distance_of:
                for player in pairs.pop(distance_of[other]):
                    del distance_of[player]
            pairs[distance] = (one, other)
            distance_of[one] = distance_of[other] = distance
            if len(pairs) == len(distances):
                return list(pairs.values())


def _distances(ours: Pair, theirs: Pair, circle: int) -> list[int]:
    """List the distances between opponents. The player who never moves needs none."""
    opponents = product(ours, theirs)
    return [min((a - b) % circle, (b - a) % circle) for a, b in opponents if circle not in (a, b)]


def _exact(pairs: list[Pair], circle: int) -> list[Foursome] | None:
    """Put these pairs at tables with no distance used more than twice, if that can be done."""
    # One hexadecimal digit counts each distance. It starts at 5, so a third use sets its top bit.
    ones = sum(16**distance for distance in range(circle // 2 + 1))
    too_often = 8 * ones
    uses = {
        (a, b): sum(16**distance for distance in _distances(pairs[a], pairs[b], circle))
        for a, b in combinations(range(len(pairs)), 2)
    }

    def seat(left: list[int], used: int) -> list[Foursome] | None:
        if not left:
            return []
        first, *others = left
        for other in others:
            now = used + uses[first, other]
            if not now & too_often:
                tables = seat([pair for pair in others if pair != other], now)
                if tables is not None:
                    return [(pairs[first], pairs[other]), *tables]
        return None

    return seat(list(range(len(pairs))), 5 * ones)


def _nearly(pairs: list[Pair], circle: int, lots: Random) -> list[Foursome]:
    """Swap pairs between tables for as long as the distances come out no less even."""
    uses: Counter[int] = Counter()

    def count(seats: tuple[int, ...], change: int) -> int:
        worse = 0
        for seat in seats:
            for distance in _distances(pairs[seat], pairs[seat ^ 1], circle):
                worse += (uses[distance] + change - 2) ** 4 - (uses[distance] - 2) ** 4
                uses[distance] += change
        return worse

    def swap(a: int, b: int) -> int:
        worse = count((a, b), -1)
        pairs[a], pairs[b] = pairs[b], pairs[a]
        return worse + count((a, b), 1)

    count(tuple(range(0, len(pairs), 2)), 1)
    for _ in range(min(40_000, _SWAPS_PER_TABLE * len(pairs) // 2)):
        a, b = lots.randrange(len(pairs)), lots.randrange(len(pairs))
        if a // 2 != b // 2 and swap(a, b) > (2 if lots.random() < 0.05 else 0):
            swap(a, b)
    return list(zip(pairs[::2], pairs[1::2], strict=True))
