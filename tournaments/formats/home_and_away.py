"""Round robins whose teams have venues: who is at home when, across a season's divisions.

The search starts from the usual grid, in which everyone meets once before anyone meets again. If
that leaves faults, it tries grids whose return matches come sooner. In those, all divisions play
one day's return matches on the same later day. Each team then has one opponent and at most one
team that shares its venue, so the teams form chains and even rings, in which home and away can
alternate.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tournaments.formats.matching import Pair
from tournaments.formats.round_robin import once_through
from tournaments.formats.timetable import Slot, Timetable, copied

# The most rounds from a match to its return, in the grids that follow the usual one.
_GAPS = (1000, 3, 1)
_CHOICES_PER_TEAM = 30
# A grid gets its full repair only if a trial leaves it few faults, or if no other grid does better.
_TRIAL, _FEW_FAULTS, _REPAIRS = 500, 6, 2_000

Outline = tuple[tuple[tuple[int, str], ...], tuple[int, ...]]


@dataclass(frozen=True)
class Division:
    """Describes one round robin. `venues` is by team, and "" is no venue.

    `days` numbers each round's date. The divisions of a season must number dates alike.
    """

    venues: Mapping[int, str]
    days: Sequence[int]
    has_started: bool = False

    @property
    def lap(self) -> int:
        return rounds_in_a_lap(len(self.venues))

    @property
    def outline(self) -> Outline:
        """Return the venues and the days as a key."""
        return tuple(self.venues.items()), tuple(self.days)


def rounds_in_a_lap(teams: int) -> int:
    """Count the rounds in which everyone meets once."""
    return teams if teams % 2 else teams - 1


def schedule(
    divisions: Sequence[Division], booked: Collection[tuple[str, int]] = ()
) -> list[list[list[Pair]]]:
    """Return each division's rounds as (home, away), or none if it has started.

    `booked` has the venues and days of all stored matches. Teams' ids are unique in the season.
    The answer is the same each time, so divisions that start one after another follow one plan.
    """
    days = sorted({day for division in divisions for day in division.days})
    bits = {day: 1 << index for index, day in enumerate(days)}
    taken: defaultdict[str, int] = defaultdict(int)
    for venue, day in booked:
        taken[venue] |= bits.get(day, 0)
    in_bits = [Division(d.venues, [bits[day] for day in d.days], d.has_started) for d in divisions]
    if any(taken.values()) or any(each.has_started for each in divisions):
        best = _best(in_bits, taken)
    else:
        best = _first_plan(tuple(each.outline for each in in_bits))
    slots = {slot.team: slot for slot in best.slots}
    return [
        []
        if division.has_started
        else [_meetings([slots[team] for team in division.venues], day) for day in division.days]
        for division in in_bits
    ]


def _meetings(slots: list[Slot], day: int) -> list[Pair]:
    return [(slot.team, slot.opponents[day].team) for slot in slots if slot.hosts & day]


@lru_cache(maxsize=4)
def _first_plan(outlines: tuple[Outline, ...]) -> Timetable:
    """Plan a season in which nothing has started. The answer is shared, so do not change it."""
    return _best([Division(dict(venues), days) for venues, days in outlines], {})


def _best(divisions: Sequence[Division], booked: Mapping[str, int]) -> Timetable:
    tried, repaired = [], []
    for timetable in _starting_points(divisions, booked):
        timetable.repair(_TRIAL)
        tried.append(timetable)
        if sum(timetable.faults()) <= _FEW_FAULTS:
            timetable.repair(_REPAIRS)
            repaired.append(timetable)
        if not any(timetable.faults()):
            break
    best = min(tried, key=Timetable.faults)
    if best not in repaired:
        best.repair(_REPAIRS)
    return best


def _starting_points(
    divisions: Sequence[Division], booked: Mapping[str, int]
) -> Iterator[Timetable]:
    waiting = [division for division in divisions if not division.has_started]
    if len(waiting) < len(divisions):
        first_plan = _first_plan(tuple(each.outline for each in divisions))
        teams = {team for division in waiting for team in division.venues}
        yield Timetable(copied([slot for slot in first_plan.slots if slot.team in teams]), booked)
    for gap in (None, *_GAPS):
        timetable = Timetable((s for each in waiting for s in _grid(each, divisions, gap)), booked)
        timetable.choose_slots(_CHOICES_PER_TEAM * min(len(timetable.slots), 100))
        yield timetable


def _grid(division: Division, season: Sequence[Division], gap: int | None) -> list[Slot]:
    days, lap = division.days, division.lap
    if gap:
        laps, turns = [days], _in_step(division, season, gap)
    else:
        laps = [days[start : start + lap] for start in range(0, len(days), lap)]
        # Each lap begins one round further on. An exact repeat would give runs of three.
        turns = [[each[(turn - n) % lap] for n, each in enumerate(laps)] for turn in range(lap)]
    slots: list[Slot] = []
    slots += [Slot(team, venue, slots, laps) for team, venue in division.venues.items()]
    for meetings, its_days in zip(once_through(list(range(len(slots)))), turns, strict=True):
        for meeting in meetings:
            home, away = (slots[index] for index in meeting)
            for day in its_days:
                home.opponents[day], away.opponents[day] = away, home
                home.plays |= day
                away.plays |= day
                home.hosts |= day
                home, away = away, home
    return slots


def _in_step(division: Division, season: Sequence[Division], gap: int) -> list[Sequence[int]]:
    """Group the days on which the same teams meet, alike in all divisions that play on them."""
    times = len(division.days) // division.lap
    shared: defaultdict[tuple[bool, ...], list[int]] = defaultdict(list)
    for day in division.days:
        shared[tuple(day in each.days for each in season)].append(day)
    turns: list[Sequence[int]] = []
    left: list[int] = []
    for _who, days in sorted(shared.items(), key=lambda item: -sum(item[0])):
        while count := min(len(days) // times, gap):
            block, days = days[: count * times], days[count * times :]
            turns += [block[start::count] for start in range(count)]
        left += days
    left.sort()
    return turns + [left[start : start + times] for start in range(0, len(left), times)]
