import random
from collections import Counter

import pytest

from engine.arena.duel import Duel
from engine.arena.sequential import IDENTICAL_DEALS, MAX_DEALS, verdict
from engine.bots import HOUSE_BOTS
from engine.rules import make_rules

RUNS = 600


def shares(margin):
    dice = random.Random(1)
    counts = Counter(verdict([margin(dice) for _ in range(MAX_DEALS)]) for _ in range(RUNS))
    assert None not in counts
    return {name: counts[name] / RUNS for name in ("better", "worse", "level")}


@pytest.mark.parametrize(
    "margin",
    [
        pytest.param(lambda dice: dice.gauss(0, 60), id="normal"),
        pytest.param(lambda dice: dice.choice([-1, 1]), id="coin"),
        pytest.param(lambda dice: dice.gauss(0, 1) / (dice.random() + 0.01), id="heavy tails"),
        pytest.param(lambda dice: dice.gauss(0, 60) * (dice.random() < 0.1), id="mostly alike"),
        pytest.param(lambda dice: dice.expovariate(1) - 1, id="skewed"),
    ],
)
@pytest.mark.slow
def test_equal_bots_are_called_different_at_most_one_time_in_twenty(margin):
    assert shares(margin)["level"] >= 0.95


@pytest.mark.slow
def test_the_same_holds_for_margins_from_real_matches():
    duel = Duel(make_rules("block", 2), [HOUSE_BOTS["random"]] * 2, 600, 1)
    leads = [outcome.scores[0] - outcome.scores[1] for outcome in duel.run()]
    margins = [(one + other) / 2 for one, other in zip(leads[::2], leads[1::2], strict=True)]
    mean = sum(margins) / len(margins)
    assert shares(lambda dice: dice.choice(margins) - mean)["level"] >= 0.95


@pytest.mark.parametrize(("edge", "name"), [(0.25, "better"), (-0.25, "worse")])
def test_an_edge_of_a_quarter_of_a_deviation_is_found(edge, name):
    assert shares(lambda dice: dice.gauss(edge, 1))[name] >= 0.9


def test_plain_cases_end_early_and_stay_ended():
    assert verdict([]) is verdict([9] * 20) is None
    assert verdict([9] * 22) == verdict([9] * 22 + [-99] * 99) == "better"
    assert verdict([0] * (IDENTICAL_DEALS - 1)) is None
    assert verdict([0] * IDENTICAL_DEALS) == "level"
