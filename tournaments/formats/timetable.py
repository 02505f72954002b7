"""A season's round robins as one timetable, and the moves that take its faults away.

A day is one bit, and a set of days is their sum. A slot is one line of a division's fixture grid:
its opponents and its home days. Any team of the division can take any slot.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import exp
from random import Random
from typing import NamedTuple

_CLASH = 2  # What a clash costs the search, where a third match running at home costs 1.
_HEAT = 0.35


@dataclass(eq=False, slots=True)
class Slot:
    team: int
    venue: str
    division: list["Slot"]
    laps: Sequence[Sequence[int]]  # The division's days. A match moves only within its lap.
    opponents: dict[int, "Slot"] = field(default_factory=dict)
    plays: int = 0
    hosts: int = 0

    def runs(self) -> int:
        """Return the days of a third match running at home or away. A rest does not end a run."""
        plays, found = self.plays, 0
        for days in (self.hosts, plays ^ self.hosts):
            # Adding the idle days carries each bit up to the next day that is played.
            seconds = ((days << 1) + ~plays) & days
            found |= ((seconds << 1) + ~plays) & days
        return found

    def unfairness(self) -> int:
        lead = abs(2 * self.hosts.bit_count() - self.plays.bit_count())
        return self.runs().bit_count() + lead // 2


def copied(slots: Sequence[Slot]) -> list[Slot]:
    """Copy the slots of whole divisions."""
    copies = {slot: replace(slot) for slot in slots}
    for slot, copy in copies.items():
        copy.division = [copies[each] for each in slot.division]
        copy.opponents = {day: copies[met] for day, met in slot.opponents.items()}
    return list(copies.values())


class _Saved(NamedTuple):
    team: int
    venue: str
    opponents: dict[int, Slot]
    plays: int
    hosts: int


class Timetable:
    """Holds the slots of all divisions, and the days on which venues are `booked` already."""

    def __init__(self, slots: Iterable[Slot], booked: Mapping[str, int]) -> None:
        self.slots, self._booked, self._lots = list(slots), booked, Random("timetable")
        self._at: defaultdict[str, list[Slot]] = defaultdict(list)
        for slot in self.slots:
            self._at[slot.venue].append(slot)
        # The clashes that no timetable avoids, because a venue has more matches than days.
        self._fewest = {venue: self._excess(venue) for venue in self._at}
        # The faults, where there are any. A move counts again only what it has touched.
        self._clashing: dict[str, int] = {}
        self._unfair: dict[Slot, int] = {}
        self._unsaved: set[Slot] = set()
        self._saved: dict[Slot, _Saved] = {}
        self._recount(self.slots)

    def faults(self) -> tuple[int, int]:
        """Count the clashes that might be avoided, and what is unfair in home and away."""
        return sum(self._clashing.values()), sum(self._unfair.values())

    def choose_slots(self, steps: int) -> None:
        """Give teams that share a venue opposite slots, as far as the grids have any."""
        for _ in range(steps):
            if not (clashing := list(self._clashing)):
                return
            slot = self._lots.choice(self._at[self._lots.choice(clashing)])
            others = [each for each in slot.division if each.venue != slot.venue]
            self._lots.shuffle(others)
            if others:
                best = min(others, key=partial(self._cost_of_trade, slot))
                if self._cost_of_trade(slot, best) <= 0 or self._lots.random() < 0.2:
                    self._trade(slot, best)

    def repair(self, steps: int) -> None:
        """Anneal, always moving a match that is at fault. End with the best timetable seen."""
        best = self.faults()
        self._save()
        faulty = self._faulty()
        for _ in range(steps):
            if not faulty:
                return
            slot = self._lots.choice(faulty)
            at_fault = slot.runs() | slot.hosts & self._taken(slot) or slot.plays
            day = self._lots.choice([each for each in slot.opponents if each & at_fault])
            move = self._lots.choice((self._try_turning, self._try_moving, self._try_trading))
            if move(slot, day):
                faulty = self._faulty()
                if (faults := self.faults()) < best:
                    best = faults
                    self._save()
        if self.faults() > best:
            self._restore()

    def _try_turning(self, slot: Slot, day: int) -> bool:
        """Reverse home and away for two teams, and then for those whom that makes clash."""
        if self._lots.random() < 0.5:  # A run also ends if one of its earlier matches is reversed.
            earlier = sorted(each for each in slot.opponents if each <= day)
            day = self._lots.choice(earlier[-3:])
        turned: dict[tuple[Slot, Slot], int] = {}
        waiting = [(slot, slot.opponents[day])]
        while waiting and len(turned) < len(self.slots):
            one, other = waiting.pop()
            if (one, other) in turned or (other, one) in turned:
                continue
            days = turned[one, other] = sum(d for d, met in one.opponents.items() if met is other)
            for each in (one, other):
                each.hosts ^= days
            for each in (one, other):
                for mate in self._at[each.venue] if each.venue else ():
                    if mate is not each and (both := mate.hosts & each.hosts & days):
                        waiting.append((mate, mate.opponents[both & -both]))

        def turn() -> None:
            for (one, other), days in turned.items():
                one.hosts ^= days
                other.hosts ^= days

        turn()
        return self._attempt(turn, dict.fromkeys(each for pair in turned for each in pair))

    def _try_moving(self, slot: Slot, day: int) -> bool:
        """Exchange two days for a team, and for the fewest others that this takes."""
        lap = next(lap for lap in slot.laps if day in lap)
        days = day, self._lots.choice(lap)
        both, chain = sum(days), [slot]
        if days[0] == days[1]:
            return False
        for each in chain:
            for met in map(each.opponents.get, days):
                if met and met not in chain:
                    chain.append(met)

        def exchange() -> None:
            for each in chain:
                met = [each.opponents.pop(one, None) for one in days]
                each.opponents.update((d, m) for d, m in zip(days[::-1], met, strict=True) if m)
                if (each.hosts & both) in days:
                    each.hosts ^= both
                if (each.plays & both) in days:
                    each.plays ^= both

        return self._attempt(exchange, chain)

    def _try_trading(self, slot: Slot, day: int) -> bool:
        other = self._lots.choice(slot.division)
        is_taken = slot.venue != other.venue and self._accepts(self._cost_of_trade(slot, other))
        if is_taken:
            self._trade(slot, other)
        return is_taken

    def _attempt(self, change: Callable[[], None], slots: Collection[Slot]) -> bool:
        """Make a change, and make it again to undo it if it costs too much."""
        change()
        venues = {slot.venue for slot in slots}
        clashes = sum(self._clashes(venue) - self._clashing.get(venue, 0) for venue in venues)
        unfairness = sum(slot.unfairness() - self._unfair.get(slot, 0) for slot in slots)
        if is_taken := self._accepts(_CLASH * clashes + unfairness):
            self._recount(slots)
        else:
            change()
        return is_taken

    def _accepts(self, cost: int) -> bool:
        return cost <= 0 or self._lots.random() < exp(-cost / _HEAT)

    def _cost_of_trade(self, one: Slot, other: Slot) -> int:
        here, there = self._taken(one), self._taken(other)
        before = (one.hosts & here).bit_count() + (other.hosts & there).bit_count()
        after = (other.hosts & here).bit_count() + (one.hosts & there).bit_count()
        return _CLASH * (after - before)

    def _trade(self, one: Slot, other: Slot) -> None:
        for old, new in ((one, other), (other, one)):
            mates = self._at[old.venue]
            mates[mates.index(old)] = new
        one.team, other.team = other.team, one.team
        one.venue, other.venue = other.venue, one.venue
        self._recount((one, other))

    def _taken(self, slot: Slot) -> int:
        """Return the days on which others have the slot's venue."""
        days = self._booked.get(slot.venue, 0)
        for mate in self._at[slot.venue] if slot.venue else ():
            if mate is not slot:
                days |= mate.hosts
        return days

    def _clashes(self, venue: str) -> int:
        days, count = self._booked.get(venue, 0), 0
        for slot in self._at[venue] if venue else ():
            count += (days & slot.hosts).bit_count()
            days |= slot.hosts
        return count - self._fewest[venue]

    def _excess(self, venue: str) -> int:
        slots = self._at[venue] if venue else []
        days = {day for slot in slots for lap in slot.laps for day in lap}
        free = sum(days) & ~self._booked.get(venue, 0)
        return max(sum(slot.plays.bit_count() // 2 for slot in slots) - free.bit_count(), 0)

    def _recount(self, slots: Collection[Slot]) -> None:
        self._unsaved.update(slots)
        for slot in slots:
            self._unfair[slot] = slot.unfairness()
            self._clashing[slot.venue] = self._clashes(slot.venue)
            if not self._unfair[slot]:
                del self._unfair[slot]
            if not self._clashing[slot.venue]:
                del self._clashing[slot.venue]

    def _faulty(self) -> list[Slot]:
        return [*self._unfair, *(slot for venue in self._clashing for slot in self._at[venue])]

    def _save(self) -> None:
        while self._unsaved:
            slot = self._unsaved.pop()
            opponents = slot.opponents.copy()
            self._saved[slot] = _Saved(slot.team, slot.venue, opponents, slot.plays, slot.hosts)

    def _restore(self) -> None:
        self._at.clear()
        for slot in self.slots:
            slot.team, slot.venue, slot.opponents, slot.plays, slot.hosts = self._saved[slot]
            self._at[slot.venue].append(slot)
        self._recount(self.slots)
