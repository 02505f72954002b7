from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.formats.home_and_away import Division, rounds_in_a_lap, schedule


def season(sizes, starts=None, seed=0, shared=1.0, times=2):
    """Divisions in which that share of the teams have a venue with one other team."""
    count = sum(sizes)
    places = Random(seed).sample(range(count), count)
    teams = iter(enumerate(f"pub {p // 2}" if p < shared * count else f"own {p}" for p in places))
    return [
        Division(dict(next(teams) for _ in range(n)), range(at, at + times * rounds_in_a_lap(n)))
        for n, at in zip(sizes, starts or [0] * len(sizes), strict=False)
    ]


def in_turn(divisions, times=2):
    """Start them one by one, check each, and return the clashes and the runs of three."""
    booked, runs = Counter(), 0
    for index, division in enumerate(divisions):
        now = [replace(each, has_started=at < index) for at, each in enumerate(divisions)]
        rounds, places = schedule(now, booked)[index], defaultdict(str)
        for day, meetings in zip(division.days, rounds, strict=True):
            playing = [team for meeting in meetings for team in meeting]
            assert len(set(playing)) == len(playing) == len(division.venues) // 2 * 2
            for home, away in meetings:
                booked[division.venues[home], day] += 1
                places[home] += "H"
                places[away] += "A"
        met = Counter(meeting for meetings in rounds for meeting in meetings)
        for one, other in combinations(division.venues, 2):
            assert sorted([met[one, other], met[other, one]]) == [times // 2, (times + 1) // 2]
        runs += sum("HHH" in each or "AAA" in each for each in places.values())
    return booked.total() - len(booked), runs


@pytest.mark.parametrize("times", [1, 2, 3, 4])
@pytest.mark.parametrize("teams", range(2, 21))
def test_one_division_has_no_clash_and_no_run(teams, times):
    assert in_turn(season([teams], seed=teams, times=times), times) == (0, 0)


@pytest.mark.parametrize("teams", range(3, 21))
def test_everyone_meets_once_before_the_return_matches(teams):
    (rounds,) = schedule(season([teams]))
    first = {frozenset(each) for meetings in rounds[: len(rounds) // 2] for each in meetings}
    assert len(first) == teams * (teams - 1) // 2


@pytest.mark.slow
@settings(max_examples=12, deadline=None, derandomize=True)
@given(
    sizes=st.lists(st.integers(3, 20), min_size=2, max_size=3),
    starts=st.lists(st.integers(0, 3), min_size=3, max_size=3),
    seed=st.integers(0, 99),
    shared=st.sampled_from([0.3, 0.6, 1]),
)
def test_divisions_of_any_sizes_and_starts_share_venues(sizes, starts, seed, shared):
    assert in_turn(season(sizes, starts, seed, shared)) == (0, 0)


def test_four_full_divisions():
    assert in_turn(season([16] * 4)) == (0, 0)


def test_three_teams_at_one_venue_clash_as_seldom_as_they_can():
    venues = dict(enumerate(["pub", "pub", "pub", "a", "b", "c"]))
    assert in_turn([Division(venues, range(10))]) == (15 - 10, 0)


def test_a_division_that_is_set_up_later_fits_round_the_first():
    first, second = season([8, 6], shared=0.6, seed=1)
    (rounds,) = schedule([first])
    booked = {(first.venues[home], day) for day, met in enumerate(rounds) for home, _ in met}
    _none, later = schedule([replace(first, has_started=True), second], booked)
    wanted = [(second.venues[home], day) for day, met in enumerate(later) for home, _ in met]
    assert set(first.venues.values()) & set(second.venues.values())
    assert len(booked.union(wanted)) == len(booked) + len(wanted)
    assert sorted(each for met in later for each in met) == list(permutations(second.venues, 2))
