"""Everyone plays everyone, once or more through; or does so in groups, before a knockout."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from analytics.translation import _
from tournaments.formats import groups, single_elimination
from tournaments.formats.matching import Pair, cheapest
from tournaments.formats.pairings import Event, Format, Options, Pairing, needs_two


def pair(event: Event) -> list[Pairing]:
    if _has_knockout(event):
        return []
    playing, pairings = set(event.playing), []
    for stage, members in groups.members(event).items():
        entrants = [entrant for entrant in members if entrant in playing]
        rounds = _missing(event, entrants) if event.fixtures else _legs(event, entrants)
        pairings += [
            Pairing(number, ((home,), (away,)), stage)
            for number, meetings in enumerate(rounds, event.last_round + 1)
            for home, away in meetings
        ]
    if pairings or event.options.groups == 1 or not all(f.is_over for f in event.fixtures):
        return sorted(pairings, key=lambda pairing: pairing.round)
    return single_elimination.draw(event, groups.knockout_slots(event))


def places(event: Event) -> dict[int, int]:
    """By the knockout, once there is one, and below it by the place in the group."""
    if not _has_knockout(event):
        return {}
    ranks = dict.fromkeys((entrant.id for entrant in event.entrants), len(event.entrants))
    for stage, members in groups.members(event).items():
        table = [entrant for entrant, _ in event.standings(stage) if entrant in members]
        ranks.update({entrant: place for place, entrant in enumerate(table)})
    return ranks | single_elimination.places(event)


def check(event: Event) -> None:
    needs_two(event)
    count, qualifiers = event.options.groups, event.options.qualifiers
    if count < 1:
        raise ValueError(_("There must be at least one group."))
    smallest = len(event.playing) // count
    if smallest < 2:
        raise ValueError(
            _("{count} groups need at least {needed} entrants.", count=count, needed=2 * count)
        )
    if count > 1 and not 1 <= qualifiers <= smallest:
        raise ValueError(
            _("From 1 to {smallest} can qualify from a group of {smallest}.", smallest=smallest)
        )


def _has_knockout(event: Event) -> bool:
    return any(fixture.pairing.key for fixture in event.fixtures)


def _legs(event: Event, entrants: list[int]) -> Iterator[list[Pair]]:
    for leg in range(event.options.matches_per_pair):
        for meetings in _once_through(entrants):
            yield [(away, home) for home, away in meetings] if leg % 2 else meetings


def _once_through(entrants: list[int]) -> Iterator[list[Pair]]:
    """The circle method. Each is named first in half their matches, to within one."""
    circle = entrants if len(entrants) % 2 else entrants[:-1]
    size = len(circle)
    for turn in range(size):
        meetings = []
        if size < len(entrants):  # Otherwise circle[turn] rests.
            meeting = (circle[turn], entrants[-1])
            meetings.append(meeting[::-1] if turn % 2 else meeting)
        for step in range(1, size // 2 + 1):
            meeting = (circle[(turn + step) % size], circle[turn - step])
            meetings.append(meeting if step % 2 else meeting[::-1])
        yield meetings


def _missing(event: Event, entrants: list[int]) -> Iterator[list[Pair]]:
    """The meetings not yet drawn. Each round takes all that it can, the busiest first."""
    drawn = Counter(sum(fixture.pairing.sides, ()) for fixture in event.fixtures)
    lead: Counter[int] = Counter()
    for (home, away), times in drawn.items():
        lead.update({home: times, away: -times})
    left = +Counter(
        {
            (a, b): event.options.matches_per_pair - drawn[one, other] - drawn[other, one]
            for (a, one), (b, other) in combinations(enumerate(entrants), 2)
        }
    )
    lots = event.lots()
    while left:
        load: Counter[int] = Counter()
        for meeting, times in left.items():
            load.update(dict.fromkeys(meeting, times))
        most = 2 * max(load.values())
        chosen = cheapest([(a, b, most - load[a] - load[b]) for a, b in left], lots)
        left -= Counter(chosen)
        meetings = []
        for a, b in chosen:
            one, other = entrants[a], entrants[b]
            if (drawn[one, other], lead[one]) > (drawn[other, one], lead[other]):
                one, other = other, one
            drawn[one, other] += 1
            lead.update({one: 1, other: -1})
            meetings.append((one, other))
        yield meetings


def _size(entrants: int, options: Options) -> int:
    count = max(1, options.groups)
    in_groups = entrants * (-(-entrants // count) - 1) // 2 * options.matches_per_pair
    return in_groups + (count * options.qualifiers if count > 1 else 0)


FORMAT = Format(pair, _size, ("matches_per_pair", "groups", "qualifiers"), places, check=check)
