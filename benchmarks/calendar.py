"""How long a season's calendar takes, beside the same choice made by the solver HiGHS.

python -m benchmarks.calendar

Every venue has two teams, drawn by lot from all divisions. HiGHS is given the usual fixture grids,
and chooses each team's line in them. Times are CPU time.
"""

import time
from collections import Counter
from collections.abc import Sequence
from itertools import product
from random import Random

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from tournaments.formats.home_and_away import Division, rounds_in_a_lap, schedule

SEASONS = ((16, 16, 16, 16), (16, 14, 12, 11))
MOST_SECONDS = 20


def season(sizes: Sequence[int]) -> list[Division]:
    places = Random(0).sample(range(sum(sizes)), sum(sizes))
    teams = iter(enumerate(f"venue {place // 2}" for place in places))
    return [
        Division(dict(next(teams) for _ in range(size)), range(2 * rounds_in_a_lap(size)))
        for size in sizes
    ]


def one_after_another(divisions: list[Division]) -> int:
    """Start each division in turn, as the site does, and count the clashes."""
    booked: Counter[tuple[str, int]] = Counter()
    for index, division in enumerate(divisions):
        now = [Division(d.venues, d.days, at < index) for at, d in enumerate(divisions)]
        for day, meetings in enumerate(schedule(now, booked)[index]):
            booked.update((division.venues[home], day) for home, _away in meetings)
    return booked.total() - len(booked)


def by_highs(divisions: list[Division]) -> str:
    choices = []  # Each is a team, a line of its division's grid, and what that books.
    for division in divisions:
        (grid,) = schedule([Division(dict.fromkeys(division.venues, ""), division.days)])
        for team, line in product(division.venues, repeat=2):
            days = [day for day, meetings in enumerate(grid) if line in dict(meetings)]
            choices.append((team, line, {(division.venues[team], day) for day in days}))
    teams = [team for division in divisions for team in division.venues]
    bookings = sorted(set().union(*(books for _team, _line, books in choices)))
    once = [[each[part] == team for each in choices] for part in (0, 1) for team in teams]
    used = [[booking in books for _team, _line, books in choices] for booking in bookings]
    found = milp(
        np.zeros(len(choices)),
        integrality=np.ones(len(choices)),
        bounds=Bounds(0, 1),
        constraints=[LinearConstraint(once, 1, 1), LinearConstraint(used, 0, 1)],
        options={"time_limit": MOST_SECONDS},
    )
    return {0: "0 clashes", 2: "no choice of lines avoids a clash"}.get(found.status, "gave up")


def main() -> None:
    for sizes in SEASONS:
        divisions = season(sizes)
        print(f"Divisions of {', '.join(map(str, sizes))}")
        start = time.process_time()
        clashes = one_after_another(divisions)
        middle = time.process_time()
        print(f"  Doublesix {middle - start:.2f} s, {clashes} clashes")
        outcome = by_highs(divisions)
        print(f"  HiGHS     {time.process_time() - middle:.2f} s, {outcome}")


if __name__ == "__main__":
    main()
