from collections import Counter
from dataclasses import replace

import pytest

from tests.tournaments.formats.driver import Run, opponents, rests


def fresh_pairings(entrants, met):
    """Every way to pair these entrants off without a rematch."""
    if not entrants:
        yield []
    for other in entrants[1:]:
        if frozenset((entrants[0], other)) not in met:
            for pairs in fresh_pairings([e for e in entrants[1:] if e != other], met):
                yield [(entrants[0], other), *pairs]


def test_the_first_round_is_the_top_half_against_the_bottom():
    pairings = Run("swiss", 7).pair()
    assert [sorted(sum(p.sides, ())) for p in pairings] == [[1, 4], [2, 5], [3, 6], [7]]


@pytest.mark.parametrize("count", range(3, 13))
def test_a_small_field_can_play_until_all_have_met(count):
    for seed in range(8):
        run = Run("swiss", count, seed, rounds=count - 1 + count % 2).finish()
        assert len(opponents(run.pairings)) == len(run.matches) == count * (count - 1) // 2
        assert rests(run.pairings) == dict.fromkeys(range(1, count + 1) if count % 2 else (), 1)
        assert not any(pairing.flaw for pairing in run.pairings)


@pytest.mark.parametrize("count", range(3, 11))
def test_each_round_agrees_with_trying_every_pairing(count):
    for seed in range(6):
        run = Run("swiss", count, seed, rounds=1)
        while run.step() and run.event.last_round < count + 1:
            if run.dice.random() < 0.2:
                run.enter_late() if len(run.entrants) < 10 else run.withdraw(run.event.playing[0])
            # One round at a time, so that it has no later rounds to look ahead to.
            run.options = replace(run.options, rounds=run.options.rounds + 1)
            points = run.event.pairing_order()
            met, byes = opponents(run.pairings), rests(run.pairings)
            pairings = run.pair()
            candidates = [e for e in reversed(points) if not byes[e]] if len(points) % 2 else [None]
            for bye in candidates:
                if ways := list(fresh_pairings([e for e in points if e != bye], met)):
                    break
            else:
                assert any(pairing.flaw for pairing in pairings)
                continue
            assert not any(pairing.flaw for pairing in pairings)
            assert not opponents(pairings).keys() & met.keys()
            assert next(iter(rests(pairings)), None) == bye
            gaps = [
                sum((points[a] - points[b]) ** 2 for a, b in pairs)
                for pairs in (opponents(pairings), *ways)
            ]
            assert gaps[0] == min(gaps)


def test_what_cannot_be_avoided_is_flagged():
    run = Run("swiss", 3, rounds=4).finish()
    assert [pairing.flaw for pairing in run.pairings] == [""] * 6 + ["rematch", "second-bye"]


def test_meeting_after_a_forfeit_is_no_rematch():
    run = Run("swiss", 2, rounds=2)
    run.forfeits = 1
    assert [pairing.flaw for pairing in run.finish().pairings] == ["", ""]


def test_a_large_field_has_like_scores_no_rematch_and_the_first_side_shared():
    run = Run("swiss", 201, rounds=9)
    while True:
        points, byes = run.event.points(), rests(run.pairings)
        if not (pairings := run.pair()):
            break
        assert list(rests(pairings)) == [e for e in points if not byes[e]][-1:]
        unlike = sum(points[a] != points[b] for a, b in opponents(pairings))
        assert unlike <= len(set(points.values()))
        run.play_round()
    assert set(opponents(run.pairings).values()) == {1}
    first, second = (Counter(p.sides[side][0] for p in run.matches) for side in (0, 1))
    assert max(abs(first[entrant] - second[entrant]) for entrant in points) <= 2


def test_the_default_length_is_that_of_the_starting_field():
    run = Run("swiss", 17)
    run.step()
    run.withdraw(1)
    assert run.finish().event.last_round == 5
