"""Dividing the entrants into groups, and taking the best of each on to a knockout."""

from collections import Counter
from string import ascii_uppercase

from tournaments.formats.bracket import seeded
from tournaments.formats.matching import cheapest
from tournaments.formats.pairings import Event, SideIds

_PREFIX = "group-"


def members(event: Event) -> dict[str, list[int]]:
    """List each group's entrants, withdrawn or not. A late entrant joins the smallest group."""
    count, playing = event.options.groups, set(event.playing)
    if count == 1:
        return {"": [entrant.id for entrant in event.entrants]}
    groups: dict[str, list[int]] = {_PREFIX + _letters(index): [] for index in range(count)}
    stages = list(groups)
    drawn = {
        entrant: fixture.pairing.stage
        for fixture in event.fixtures
        if fixture.pairing.stage in groups
        for side in fixture.pairing.sides
        for entrant in side
    }
    if not drawn:
        snake = stages + stages[::-1]
        drawn = {entrant: snake[seed % len(snake)] for seed, entrant in enumerate(event.playing)}
    for entrant in event.entrants:
        if entrant.id in drawn:
            groups[drawn[entrant.id]].append(entrant.id)
    for late in (entrant for entrant in event.playing if entrant not in drawn):
        min(groups.values(), key=lambda group: len(playing.intersection(group))).append(late)
    return groups


def knockout_slots(event: Event) -> list[SideIds]:
    """Seed the qualifiers by place, then by points per match, and keep group-mates apart."""
    matches = Counter(side for fixture in event.fixtures for side in fixture.pairing.sides)
    tiers: list[list[tuple[str, int]]] = [[] for _ in range(event.options.from_each_group)]
    average = {}
    for stage, group in members(event).items():
        standings = [row for row in event.points(stage).items() if row[0] in group]
        for tier, (entrant, points) in zip(tiers, standings, strict=False):
            tier.append((stage, entrant))
            average[entrant] = points / (matches[entrant,] or 1)
    slots = seeded(list(range(len(average))))
    slot_of_seed = {side[0]: slot for slot, side in enumerate(slots) if side}
    placed: list[tuple[str, int]] = []
    for tier in tiers:
        tier.sort(key=lambda qualifier: -average[qualifier[1]])
        free = [slot_of_seed[len(placed) + seed] for seed in range(len(tier))]
        edges = []
        for rank, (stage, _) in enumerate(tier):
            mates = [slot for group, slot in placed if group == stage]
            for seed, slot in enumerate(free):
                # Two slots meet in the round of the highest bit in which they differ.
                soon = sum((len(slots) >> (slot ^ mate).bit_length()) ** 4 for mate in mates)
                edges.append((rank, len(tier) + seed, soon * len(tier) ** 3 + (rank - seed) ** 2))
        for rank, node in cheapest(edges, event.lots("knockout")):
            (stage, entrant), slot = tier[rank], free[node - len(tier)]
            slots[slot] = (entrant,)
            placed.append((stage, slot))
    return slots


def refill(event: Event, slots: list[SideIds]) -> list[SideIds]:
    """Give each group's slots to those who now qualify from it, the best slot to the first."""
    seeds = seeded(list(range(len(slots))))
    best_first = [side[0] for _seed, side in sorted(zip(seeds, slots, strict=True)) if side]
    successor: dict[int, int] = {}
    for stage, group in members(event).items():
        drawn = [entrant for entrant in best_first if entrant in group]
        standings = [entrant for entrant in event.points(stage) if entrant in group]
        successor.update(zip(drawn, standings, strict=False))
    return [tuple(successor[entrant] for entrant in side) for side in slots]


def _letters(index: int) -> str:
    """Name a group: A to Z, then AA, AB and so on."""
    more, last = divmod(index, len(ascii_uppercase))
    return (_letters(more - 1) if more else "") + ascii_uppercase[last]
