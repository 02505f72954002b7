"""All the remaining rounds of rotating partners, fixed ahead."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import exp

from tournaments.formats import whist
from tournaments.formats.matching import best_round, fresh_rounds, no_cost
from tournaments.formats.pairings import Event, Pairing, SideIds
from tournaments.formats.seating import REPEAT, Seating
from tournaments.formats.whist import Foursome

_SWAPS_PER_TABLE = 800
_MOST_SWAPS = 50_000
_SEARCHES_FOR_ONE_TABLE = 12


def full_length(players: int) -> int:
    """Count the rounds after which all have rested equally and partnered nearly everyone."""
    return players if players % 4 else players - 1


def pair(event: Event, rounds: int) -> list[Pairing]:
    """Pair all the remaining rounds, up to number `rounds`."""
    plan = _designed(event, rounds) or _searched(event, rounds - event.last_round)
    seating, players = Seating(event), event.playing
    return [
        pairing
        for number, tables in enumerate(plan, event.last_round + 1)
        for pairing in seating.pairings(number, tables, players)
    ]


def _designed(event: Event, rounds: int) -> list[list[Foursome]]:
    """Return the rest of a whist design, if one exists and the rounds so far have followed it.

    A much shorter tournament does not use it, because it repeats opponents from the start.
    """
    players = len(event.playing)
    if players % 4 > 1 or rounds < 0.75 * full_length(players):
        return []
    plan = list(islice(_designs(event, rounds), rounds))
    so_far = [f.pairing.sides for f in event.fixtures if len(f.pairing.sides) > 1]
    planned = [table for tables in plan[: event.last_round] for table in tables]
    return plan[event.last_round :] if _partners(so_far) == _partners(planned) else []


def _designs(event: Event, rounds: int) -> Iterator[list[Foursome]]:
    """Yield the design's rounds repeatedly, with the players numbered by lot each time."""
    for cycle in range(rounds // full_length(len(event.playing)) + 1):
        ids = event.lots(f"cycle {cycle}").sample(event.playing, len(event.playing))
        for number, tables in enumerate(whist.rounds(len(ids))):
            named = [((ids[a], ids[b]), (ids[c], ids[d])) for (a, b), (c, d) in tables]
            # Rotation gives everyone the first side equally, except the player who never moves.
            if len(ids) % 2 == 0 and number % 2:
                named[0] = named[0][::-1]
            yield named


def _partners(tables: Iterable[tuple[SideIds, ...]]) -> list[list[int]]:
    return sorted(sorted(side) for table in tables for side in table)


def _searched(event: Event, left: int) -> list[list[Foursome]]:
    """Search for a schedule. A single table allows few swaps, so it gets several searches."""
    searches = _SEARCHES_FOR_ONE_TABLE if len(event.playing) < 8 and left <= 7 else 1
    seatings = [Seating(replace(event, seed=f"{event.seed}/{n}")) for n in range(searches)]
    plans = {seating: _search(seating, event.playing, left) for seating in seatings}
    return plans[min(plans, key=Seating.repeats)]


def _search(seating: Seating, players: list[int], left: int) -> list[list[Foursome]]:
    """Choose every round's partners first, since they matter most, and then the opponents."""
    past, lots, rests = seating.partners, seating.lots, len(players) % 4
    attempts = min(200, 20_000 // len(players))
    # In a long tournament, avoiding club-mates early would pair them all in the last rounds.
    is_short = left + max(len(past.met[player]) for player in players) <= len(players) / 2
    cost = seating.as_partners if is_short else no_cost
    rounds = fresh_rounds(players, rests, past, left, lots, cost, attempts)
    is_fresh = len(rounds) == left
    for round_ in rounds:
        past.add(round_)
    while len(rounds) < left:
        order = lots.sample(players, len(players))
        rounds.append(best_round(order, rests, past, cost, lots))
        past.add(rounds[-1])
    plan = []
    for round_ in rounds:
        plan.append(seating.tables(round_))
        for table in plan[-1]:
            seating.oppose(table)
    _even_out(plan, seating, may_change_partners=is_fresh)
    return plan


def _even_out(plan: list[list[Foursome]], seating: Seating, may_change_partners: bool) -> None:
    """Spread opponents evenly by simulated annealing: swap players or pairs within a round."""
    lots, past = seating.lots, seating.partners
    count = sum(len(tables) for tables in plan)
    steps = min(_MOST_SWAPS, _SWAPS_PER_TABLE * count)
    for step in range(steps):
        if step % (10 * count) == 0 and all(seating.is_ideal(t) for ts in plan for t in ts):
            return
        tables = lots.choice(plan)
        seats = lots.choices(range(4 * len(tables)), k=2)
        (one, partner, *faced), (other, others_partner, *others_faced) = (
            _from_seat(tables[seat // 4], seat % 4) for seat in seats
        )
        here, there = (seat // 4 for seat in seats)
        if other in (one, partner):
            continue
        ours, theirs, worse = [one], [other], 0
        if may_change_partners and not (
            past.met[one].get(others_partner) or past.met[other].get(partner)
        ):
            worse += seating.as_partners(one, others_partner) + seating.as_partners(other, partner)
            worse -= seating.as_partners(one, partner) + seating.as_partners(other, others_partner)
            if here == there:
                faced, others_faced = [others_partner], [partner]
        elif here != there:
            ours, theirs = [one, partner], [other, others_partner]
        else:
            continue
        worse += seating.as_opponents(ours, others_faced) + seating.as_opponents(theirs, faced)
        worse -= seating.as_opponents(ours, faced, counted=1)
        worse -= seating.as_opponents(theirs, others_faced, counted=1)
        heat = 0.8 * REPEAT * (1 - step / steps) ** 2
        if worse <= 0 or lots.random() < exp(-worse / heat):
            swap = dict(zip(ours + theirs, theirs + ours, strict=True))
            for index in {here, there}:
                a, b, c, d = (swap.get(player, player) for player in _from_seat(tables[index], 0))
                seating.sit(tables[index], -1)
                tables[index] = (a, b), (c, d)
                seating.sit(tables[index])


def _from_seat(table: Foursome, seat: int) -> tuple[int, ...]:
    """Return the player in that seat, their partner, and their opponents."""
    ours, theirs = table[seat // 2], table[1 - seat // 2]
    return ours[seat % 2], ours[1 - seat % 2], *theirs
