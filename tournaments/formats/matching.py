"""Pairing entrants so that rests are shared and nobody meets twice, now or in later rounds.

Swiss pairs opponents this way, and rotating pairs partners.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import NamedTuple

import rustworkx

Pair = tuple[int, int]
Cost = Callable[[int, int], int]

# Sharing a forfeit or a void match counts as 1: worth avoiding, but far less than a real meeting.
MEETING = 1_000
_SMALL_FIELD = 48
_NEAREST = 8
_ALTERNATIVES = 8
_NOISE = 2**24


class Round(NamedTuple):
    pairs: list[Pair]
    resting: list[int]


@dataclass
class Past:
    """Counts each pair's meetings (one adds `MEETING`) and each entrant's rests."""

    met: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    rests: Counter[int] = field(default_factory=Counter)

    def meet(self, one: int, other: int, weight: int = MEETING) -> None:
        self.met[one][other] += weight
        self.met[other][one] += weight

    def add(self, round_: Round, times: int = 1) -> None:
        for pair in round_.pairs:
            self.meet(*pair, times * MEETING)
        self.rests.update(dict.fromkeys(round_.resting, times))

    def have_met(self, one: int, other: int) -> bool:
        return self.met[one][other] >= MEETING


def no_cost(one: int, other: int) -> int:
    return 0


def cheapest(edges: Sequence[tuple[int, int, int]], lots: Random) -> list[Pair]:
    """Return the cheapest of the largest matchings. An edge is (node, node, cost), all from 0."""
    if not edges:
        return []
    nodes = 1 + max(max(one, other) for one, other, _ in edges)
    ceiling = 1 + max(cost for _, _, cost in edges)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * nodes)
    # Lots break the ties, since rustworkx does not promise to break them the same way twice.
    graph.add_edges_from(
        [(a, b, (ceiling - cost) * nodes * _NOISE + lots.getrandbits(24)) for a, b, cost in edges]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def due_to_rest(order: Sequence[int], count: int, past: Past) -> list[int]:
    """Return the `count` lowest in `order` among those who have rested least."""
    lowest_first = order[::-1]
    return sorted(lowest_first, key=past.rests.__getitem__)[:count]


def best_round(order: Sequence[int], rests: int, past: Past, cost: Cost, lots: Random) -> Round:
    """Pair a round. Its aims, in order: equal rests, few repeats, the lowest rest, low `cost`."""
    round_ = _fresh_round(order, rests, past, cost, lots)
    round_ = round_ or _match(order, rests, past, cost, lots, len(order), may_repeat=True)
    assert round_, "With repeats allowed, any two can be paired."
    return round_


def farsighted_round(
    order: Sequence[int], rests: int, past: Past, cost: Cost, lots: Random, later: int
) -> Round:
    """Return the best round, or a close one that keeps more `later` rounds free of repeats."""
    best = best_round(order, rests, past, cost, lots)
    if len(order) > _SMALL_FIELD or any(past.met[a][b] for a, b in best.pairs):
        return best
    unmet = [sum(not past.met[one][other] for other in order) - 1 for one in order]
    later = min(later, sum(unmet) // (len(order) - rests) - 1, min(unmet) - 1 + rests)
    # By Dirac's theorem, a round exists while everyone has yet to meet half the others.
    if later <= 0 or min(unmet) - later >= len(order) / 2:
        return best
    furthest = -1
    for round_ in _alternatives(best, order, past, cost, lots):
        past.add(round_)
        reach = len(fresh_rounds(order, rests, past, later, lots))
        past.add(round_, -1)
        if reach > furthest:
            best, furthest = round_, reach
        if reach == later:
            break
    return best


def fresh_rounds(
    players: Sequence[int],
    rests: int,
    past: Past,
    count: int,
    lots: Random,
    cost: Cost = no_cost,
    attempts: int = 24,
) -> list[Round]:
    """Find up to `count` rounds without a repeat. At a dead end, redraw the last few."""
    rounds: list[Round] = []
    longest: list[Round] = []
    for attempt in range(1, attempts + 1):
        while len(rounds) < count and (
            round_ := _fresh_round(lots.sample(players, len(players)), rests, past, cost, lots)
        ):
            rounds.append(round_)
            past.add(round_)
        longest = max(longest, rounds[:], key=len)
        if len(rounds) in (0, count):
            break
        back = (attempt & -attempt).bit_length()  # 1, 2, 1, 3, 1, 2, 1, 4: rarely goes far back.
        for _ in range(min(len(rounds), back)):
            past.add(rounds.pop(), -1)
    for round_ in rounds:
        past.add(round_, -1)
    return longest


def _alternatives(
    best: Round, order: Sequence[int], past: Past, cost: Cost, lots: Random
) -> Iterator[Round]:
    """Yield rounds with the same rests: `best`, the cheapest without one of its pairs, any."""
    yield best
    seated = [player for player in order if player not in best.resting]
    near = []
    for pair in best.pairs:
        past.meet(*pair)
        near.append(_fresh_round(seated, 0, past, cost, lots))
        past.meet(*pair, -MEETING)
    options = [round_.pairs for round_ in near if round_]
    options.sort(key=lambda pairs: sum(cost(*pair) for pair in pairs))
    del options[_ALTERNATIVES // 2 :]
    for _ in range(_ALTERNATIVES):
        options.append(best_round(seated, 0, past, no_cost, lots).pairs)
    for pairs in dict.fromkeys(map(tuple, options)):
        yield Round(list(pairs), best.resting)


def _fresh_round(
    order: Sequence[int], rests: int, past: Past, cost: Cost, lots: Random
) -> Round | None:
    """Find a round without a repeat. Among many entrants, try near neighbours first."""
    reach = len(order) if len(order) <= _SMALL_FIELD else _NEAREST
    due = set(due_to_rest(order, rests, past))
    while True:
        round_ = _match(order, rests, past, cost, lots, reach)
        if reach >= len(order) or (round_ and set(round_.resting) == due):
            return round_
        reach *= 6


def _match(
    order: Sequence[int],
    rests: int,
    past: Past,
    cost: Cost,
    lots: Random,
    reach: int,
    may_repeat: bool = False,
) -> Round | None:
    """Solve one matching. Each rest is an extra node, joined to those whose turn it is."""
    due = due_to_rest(order, rests, past)
    turn = past.rests[due[-1]] if due else -1
    overdue = [player for player in due if past.rests[player] < turn]
    players = [player for player in order if player not in overdue]
    size, empty_chairs = len(players), rests - len(overdue)

    def offers(a: int) -> Iterable[int]:
        met = past.met[players[a]]
        below = (b for b in range(a + 1, size) if may_repeat or not met.get(players[b]))
        return islice(below, reach)

    edges = [(a, b, cost(players[a], players[b])) for a in range(size) for b in offers(a)]
    per_place = size * (1 + max((price for _, _, price in edges), default=0))
    if may_repeat:
        per_repeat = per_place * size * (rests + 1)
        edges = [(a, b, c + per_repeat * past.met[players[a]][players[b]]) for a, b, c in edges]
    next_to_rest = [a for a in reversed(range(size)) if past.rests[players[a]] == turn]
    edges += [
        (a, size + chair, per_place * place)
        for place, a in enumerate(next_to_rest[:reach])
        for chair in range(empty_chairs)
    ]
    pairs = cheapest(edges, lots)
    if 2 * len(pairs) < size + empty_chairs:
        return None
    return Round(
        [(players[a], players[b]) for a, b in pairs if b < size],
        overdue + [players[a] for a, b in pairs if b >= size],
    )
