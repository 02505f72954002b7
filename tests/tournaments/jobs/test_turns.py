from collections import Counter

import pytest

from tournaments.jobs.turns import LARGEST_BATCH, Turns
from tournaments.models import Job


def job(share, priority=30, kind="play", attempts=0):
    return Job(share=share, priority=priority, kind=kind, attempts=attempts)


def time_given(turns, seconds_a_task, seconds):
    """Run one process for so long, with every share always waiting."""
    given = Counter()
    while given.total() < seconds:
        share = turns.choose([job(share) for share in seconds_a_task]).share
        turns.charge(share, seconds_a_task[share], 1)
        given[share] += seconds_a_task[share]
    return given


def test_slow_and_quick_bots_get_the_same_time():
    given = time_given(Turns(), {"slow": 30, "slower": 60, "quick": 1}, 6000)
    assert list(given.values()) == pytest.approx([2000] * 3, abs=60)


def test_a_newcomer_goes_next_and_has_saved_up_nothing():
    turns = Turns()
    time_given(turns, {"large": 1}, 1000)
    assert turns.choose([job("large"), job("new")]).share == "new"
    assert time_given(turns, {"large": 1, "new": 1}, 10) == {"large": 5, "new": 5}


def test_a_task_that_is_still_running_counts():
    waiting = [job("sleeper", priority=20), job("league")]
    assert Turns().choose(waiting).share == "sleeper"
    assert Turns().choose(waiting, running=[("sleeper", 8)]).share == "league"


def test_routine_ladder_matches_give_way_but_do_not_stop():
    given = time_given(Turns(), {Job.BACKGROUND: 1, "league": 1}, 100)
    assert given[Job.BACKGROUND] == pytest.approx(20, abs=1)


def test_a_batch_follows_its_shares_pace():
    turns = Turns()
    turns.charge("quick", 0.25, 10)
    turns.charge("instant", 0, 10)
    turns.charge("slow", 30, 1)
    sizes = [turns.batch(job(share)) for share in ("quick", "instant", "slow", "new")]
    assert sizes == [40, LARGEST_BATCH, 1, 1]
    assert turns.batch(job("quick", attempts=1)) == turns.batch(job("quick", kind="check")) == 1
