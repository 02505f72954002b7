from collections import Counter
from dataclasses import replace

import pytest

from tests.tournaments.formats.driver import Run, opponents, partners, rests


def assert_rests_are_shared(run):
    rested = Counter(dict.fromkeys(run.event.playing, 0))
    for number in range(1, run.event.last_round + 1):
        resting = rests(p for p in run.pairings if p.round == number)
        assert resting.total() == len(rested) % 4
        rested.update(resting)
        assert max(rested.values()) - min(rested.values()) <= 1
    assert {tuple(map(len, pairing.sides)) for pairing in run.matches} == {(2, 2)}


@pytest.mark.slow
@pytest.mark.parametrize("count", [n for n in (*range(4, 42), 49, 57) if n % 4 < 2])
def test_everyone_partners_everyone_once(count):
    run = Run("rotating", count, teams=True, rounds=count - 1 + count % 2)
    run.pair()
    everyone = count * (count - 1) // 2
    assert Counter(partners(run.pairings).values()) == {1: everyone}
    met = opponents(run.pairings)
    assert len(met) == everyone
    assert set(met.values()) == ({1, 2, 3} if count in (36, 40, 57) else {2})
    assert_rests_are_shared(run)


@pytest.mark.slow
@pytest.mark.parametrize("count", [6, 7, 10, 11, 14, 15, 22])
def test_other_fields_get_a_full_schedule_without_a_repeated_partner(count):
    run = Run("rotating", count, teams=True, clubs=lambda n: "ABC"[n % 3], pairing="schedule")
    run.pair()
    assert run.event.last_round == count
    assert set(partners(run.pairings).values()) == {1}
    times = Counter(opponents(run.pairings).values())
    assert max(times) <= 4
    assert times[1] + times[2] + times[3] >= 0.9 * count * (count - 1) / 2
    assert_rests_are_shared(run)


def test_a_short_schedule_repeats_no_opponent_and_keeps_club_mates_apart():
    run = Run(
        "rotating", 24, teams=True, clubs=lambda n: "ABCDEFGH"[n % 8], pairing="schedule", rounds=4
    )
    run.pair()
    assert set(opponents(run.pairings).values()) == set(partners(run.pairings).values()) == {1}
    assert all((a - b) % 8 for a, b in opponents(run.pairings) + partners(run.pairings))


@pytest.mark.parametrize("count", [4, 5, 8])
def test_a_longer_schedule_goes_round_again_and_says_so(count):
    once = count - 1 + count % 2
    run = Run("rotating", count, teams=True, rounds=2 * once)
    run.pair()
    assert set(partners(run.pairings).values()) == {2}
    assert all(p.flaw == ("repeated-partner" if p.round > once else "") for p in run.matches)
    assert_rests_are_shared(run)


def test_a_schedule_that_is_paired_again_carries_on_as_it_was():
    run = Run("rotating", 12, teams=True, rounds=11)
    planned = run.pair()
    run.play_round()
    run.drop_waiting()
    assert run.finish().pairings == planned


@pytest.mark.parametrize("count", [8, 9, 12, 16])
def test_after_a_swap_of_seats_everyone_still_partners_everyone(count):
    run = Run("rotating", count, teams=True, pairing="schedule")
    first = run.pair()[0]
    (a, b), (c, d) = first.sides
    run.fixtures[0] = replace(run.fixtures[0], pairing=replace(first, sides=((a, c), (b, d))))
    run.play_round()
    run.drop_waiting()
    assert Counter(partners(run.finish().pairings).values()) == {1: count * (count - 1) // 2}


def test_a_withdrawal_reschedules_without_a_repeated_partner():
    run = Run("rotating", 14, teams=True, pairing="schedule", rounds=8)
    for _ in range(3):
        run.step()
    run.withdraw(5)
    assert set(partners(run.finish().pairings).values()) == {1}


@pytest.mark.parametrize("count", [*range(4, 41), 203])
def test_by_standing_rests_come_first_then_new_partners_then_the_table(count):
    run = Run("rotating", count, teams=True, pairing="standing", rounds=min(6, count - 1))
    while True:
        order, met, rested = list(run.event.points()), partners(run.pairings), rests(run.pairings)
        if not (pairings := run.pair()):
            break
        due = sorted(order, key=lambda p: (rested[p], -order.index(p)))[: count % 4]
        seated = [player for player in order if player not in due]
        fours = [seated[start : start + 4] for start in range(0, len(seated), 4)]
        plain = [((a, c), (b, d)) for a, b, c, d in fours]
        if count > 8 and not any(frozenset(side) in met for table in plain for side in table):
            assert [pairing.sides for pairing in pairings[: len(plain)]] == plain
        run.play_round()
    assert set(partners(run.pairings).values()) == {1}
    assert_rests_are_shared(run)


@pytest.mark.parametrize("count", [8, 9, 12])
def test_by_standing_a_small_field_is_not_painted_into_a_corner(count):
    for seed in range(5):
        run = Run("rotating", count, seed, True, pairing="standing", rounds=count - 1).finish()
        assert set(partners(run.pairings).values()) == {1}


@pytest.mark.parametrize("teams", [True, False])
def test_club_mates_start_at_different_tables(teams):
    run = Run("rotating", 40, teams=teams, clubs=lambda n: "ABCD"[(n - 1) // 10])
    for pairing in run.pair():
        assert {(player - 1) // 10 for side in pairing.sides for player in side} == {0, 1, 2, 3}


@pytest.mark.parametrize("size", range(3, 11))
def test_tables_without_teams_are_evened_out(size):
    for count in (2, size, size + 1, 2 * size + 1, 23):
        seats = [len(pairing.sides) for pairing in Run("rotating", count, table_size=size).pair()]
        assert (sum(seats), len(seats)) == (count, -(-count // size))
        assert max(2, max(seats) - 1) <= min(seats) <= max(seats) <= size


def test_tables_without_teams_go_down_the_standings_and_bring_new_opponents():
    run = Run("rotating", 32, rounds=2)
    run.step()
    points = run.event.points()
    seated = [points[side[0]] for pairing in run.pair() for side in pairing.sides]
    assert seated == list(points.values())
    assert set(opponents(run.pairings).values()) == {1}


def test_tables_without_teams_can_be_fixed_ahead():
    pairings = Run("rotating", 24, pairing="schedule", rounds=3).pair()
    assert len(pairings) == 18
    assert set(opponents(pairings).values()) == {1}
