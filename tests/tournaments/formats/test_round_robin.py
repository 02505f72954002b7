from collections import Counter
from itertools import combinations

import pytest

from tests.tournaments.formats.driver import Run, opponents
from tournaments.formats import FORMATS
from tournaments.formats.options import Options
from tournaments.formats.pairings import EntrantInfo, Event


@pytest.mark.parametrize("legs", [1, 2, 3])
def test_everyone_meets_everyone_with_the_first_side_shared_out(legs):
    for count in range(2, 41):
        event = Event([EntrantInfo(n) for n in range(count)], Options(matches_per_pair=legs))
        pairings = FORMATS["round-robin"].pair(event)
        met = Counter(frozenset(side[0] for side in pairing.sides) for pairing in pairings)
        assert met == {frozenset(pair): legs for pair in combinations(range(count), 2)}
        assert max(p.round for p in pairings) == legs * (count if count % 2 else count - 1)
        assert max(Counter((p.round, side) for p in pairings for side in p.sides).values()) == 1
        first = Counter(pairing.sides[0] for pairing in pairings)
        assert all(abs(2 * first[n,] - legs * (count - 1)) <= 1 for n in range(count))


@pytest.mark.parametrize("late", [1, 2, 3])
@pytest.mark.parametrize("legs", [1, 2])
def test_late_entrants_get_just_their_missing_meetings(late, legs):
    for count in range(3, 13):
        run = Run("round-robin", count, matches_per_pair=legs)
        run.step()
        before = run.event.last_round
        for _ in range(late):
            run.enter_late()
        extra = run.pair()
        everyone = combinations(range(1, count + late + 1), 2)
        assert opponents(run.pairings) == {frozenset(pair): legs for pair in everyone}
        spare = run.event.last_round - before - legs * (count + late - 1)
        assert spare <= (legs if late > 2 else 0)
        first = Counter(pairing.sides[0] for pairing in extra)
        assert abs(2 * first[count + 1,] - legs * (count + late - 1)) <= 2
        assert run.pair() == []
        assert run.format.places(run.event) == {}


def stages(run):
    return {side[0]: p.stage for p in run.pairings if not p.key for side in p.sides}


def test_groups_are_seeded_like_a_snake_and_a_late_entrant_joins_the_smallest():
    run = Run("round-robin", 8, groups=3)
    run.pair()
    run.enter_late()
    run.pair()
    assert [stage for _, stage in sorted(stages(run).items())] == [
        f"group-{g}" for g in "ABCCBAABC"
    ]


@pytest.mark.parametrize("groups", [2, 3, 4, 5, 6, 8, 27])
@pytest.mark.parametrize("qualifiers", [1, 2, 3, 4])
def test_the_best_of_each_group_go_on_and_group_mates_are_kept_apart(groups, qualifiers):
    run = Run("round-robin", 4 * groups + 1, groups=groups, qualifiers=qualifiers).finish()
    group = stages(run)
    opening = [pairing for pairing in run.pairings if pairing.key.startswith("W1.")]
    slots = [side[0] if side else None for pairing in opening for side in pairing.sides]
    assert {pairing.round for pairing in opening} == {6}
    assert all(group[a] != group[b] for a, b in opponents(opening))
    assert len(set(group.values())) == groups
    places = run.format.places(run.event)
    for stage in set(group.values()):
        table = [entrant for entrant, _ in run.table(stage) if group[entrant] == stage]
        assert [entrant for entrant in table if entrant in slots] == table[:qualifiers]
        assert all(places[a] < places[b] for a in table[:qualifiers] for b in table[qualifiers:])
        if qualifiers > 1:
            assert len({2 * slots.index(entrant) // len(slots) for entrant in table[:2]}) == 2


def test_the_next_in_the_group_qualifies_in_place_of_one_who_withdrew():
    run = Run("round-robin", 6, groups=2, qualifiers=1)
    for _ in range(3):
        run.step(lambda sides: sides.index(min(sides)))
    run.withdraw(1)
    assert [sorted(pairing.sides) for pairing in run.pair()] == [[(2,), (4,)]]
