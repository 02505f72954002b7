from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.formats.driver import Run, partners

SEATINGS = [
    {"teams": True, "pairing": "standing"},
    {"teams": True, "pairing": "schedule"},
    {"pairing": "standing"},
    {"pairing": "schedule"},
    {"table_size": 2},
    {"table_size": 3},
]


def with_teams(count, alone=0, seed=0, **options):
    run = Run("rotating", 4 * count + alone, seed, **options)
    run.entrants[: 4 * count] = [
        replace(each, team=index // 4) for index, each in enumerate(run.entrants[: 4 * count])
    ]
    return run


def most_of_a_team(run, match):
    teams = Counter(run.entrants[each - 1].team for side in match.sides for each in side)
    del teams[None]
    return max(teams.values(), default=1)


@settings(max_examples=25, deadline=None)
@given(st.integers(4, 12), st.integers(0, 7), st.integers(0, 999), st.sampled_from(SEATINGS))
def test_team_mates_sit_apart(count, alone, seed, options):
    run = with_teams(count, alone, seed, rounds=3, **options).finish()
    assert {most_of_a_team(run, match) for match in run.matches} == {1}
    for number in (1, 2, 3):
        seated = [e for p in run.pairings if p.round == number for side in p.sides for e in side]
        assert sorted(seated) == list(range(1, 4 * count + alone + 1))
    assert set(partners(run.pairings).values()) <= {1}
    assert not any(match.flaw for match in run.matches)


def test_too_few_tables_spread_each_team_evenly_and_say_so():
    run = with_teams(2, teams=True, rounds=2).finish()
    assert {(most_of_a_team(run, each), each.flaw) for each in run.matches} == {(2, "team-mates")}


def test_sitting_apart_outranks_new_partners():
    run = with_teams(4, teams=True, rounds=13, pairing="standing").finish()
    assert {most_of_a_team(run, match) for match in run.matches} == {1}
    repeated = sum(times - 1 for times in partners(run.pairings).values())
    flagged = [match for match in run.matches if match.flaw == "repeated-partner"]
    assert 0 < len(flagged) <= repeated <= 2 * len(flagged)
