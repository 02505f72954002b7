"""Everyone plays everyone, once or more. With groups, a knockout follows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import ceil

from analytics.translation import _
from tournaments.formats import groups, single_elimination
from tournaments.formats.matching import Pair, cheapest
from tournaments.formats.options import Options, gettext_noop
from tournaments.formats.pairings import Event, Format, Pairing, too_few_entrants


def pair(event: Event) -> list[Pairing]:
    if event.has_bracket:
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
    """Rank the qualifiers by the knockout, and the others by their place in their group."""
    if not event.has_bracket:
        return {}
    ranks = dict.fromkeys((entrant.id for entrant in event.entrants), len(event.entrants))
    for stage, members in groups.members(event).items():
        standings = [entrant for entrant, _ in event.standings(stage) if entrant in members]
        ranks.update({entrant: place for place, entrant in enumerate(standings)})
    return ranks | single_elimination.places(event)


def start_error(event: Event) -> str:
    if error := too_few_entrants(event):
        return error
    count = event.options.groups
    smallest = len(event.playing) // count
    if smallest < 2:
        return _("{count} groups need at least {needed} entrants.", count=count, needed=2 * count)
    if count > 1 and event.options.from_each_group > smallest:
        return _("From 1 to {smallest} can qualify from a group of {smallest}.", smallest=smallest)
    return ""


def _legs(event: Event, entrants: list[int]) -> Iterator[list[Pair]]:
    for leg in range(event.options.matches_per_pair):
        for meetings in once_through(entrants):
            yield [(away, home) for home, away in meetings] if leg % 2 else meetings


def once_through(entrants: list[int]) -> Iterator[list[Pair]]:
    """Yield rounds by the circle method. Everyone is the first side in about half of them."""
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
    """Yield full rounds of the meetings not yet paired. Those with most left to play go first."""
    drawn = Counter(sum(fixture.pairing.sides, ()) for fixture in event.fixtures)
    lead: Counter[int] = Counter()
    for (home, away), times in drawn.items():
        lead.update({home: times, away: -times})
    left: Counter[Pair] = Counter()
    for (a, one), (b, other) in combinations(enumerate(entrants), 2):
        if (due := event.options.matches_per_pair - drawn[one, other] - drawn[other, one]) > 0:
            left[a, b] = due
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
    count = options.groups
    in_groups = entrants * (ceil(entrants / count) - 1) // 2 * options.matches_per_pair
    return in_groups + (count * options.from_each_group if count > 1 else 0)


ROUND_ROBIN = Format(
    name="round-robin",
    title=gettext_noop("Round robin"),
    options=("matches_per_pair", "groups", "qualifiers"),
    pair=pair,
    size=_size,
    start_error=start_error,
    places=places,
    ends_in_bracket=lambda options: options.groups > 1,
    everyone_meets=True,
)
WITH_GROUPS = replace(ROUND_ROBIN, title=gettext_noop("Groups, then a knockout"))
