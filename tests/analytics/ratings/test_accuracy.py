"""The fit against an independent implementation, exact algebra, known truths and Elo."""

import math
import random
from functools import partial

import choix
import numpy as np
import pytest

from analytics.ratings import fit, solving
from analytics.results import MatchResult, Side
from benchmarks.ratings import ELO_KS, League, coverage, doublesix, elo, measure

pytestmark = pytest.mark.slow

POINTS = 400 / math.log(10)


@pytest.mark.parametrize("sizes", [[2], [4], [2, 3, 10]])
def test_agrees_with_choix(sizes):
    dice = random.Random(0)
    orders = [
        sorted(dice.sample(range(12), dice.choice(sizes)), key=lambda p: dice.gauss(p, 6))
        for _ in range(80)
    ]
    results = [
        MatchResult(tuple(Side((str(player),), -place) for place, player in enumerate(order)))
        for order in orders
    ]
    fitted = fit(results, drift=False)
    expected = choix.opt_rankings(12, orders, alpha=(POINTS / fitted.settings.spread) ** 2 / 2)
    assert {int(r.player): r.rating for r in fitted.ratings} == pytest.approx(
        dict(enumerate(1500 + POINTS * expected)), abs=0.1
    )


def test_the_error_of_a_difference_is_the_textbook_one():
    a, b = (Side((player,), 0) for player in "AB")
    results = [MatchResult((Side(("A",), 1), b))] * 600 + [MatchResult((a, Side(("B",), 1)))] * 400
    expected = POINTS / math.sqrt(1000 * 0.6 * 0.4)
    assert fit(results).error_of_difference("A", "B") == pytest.approx(expected, rel=0.02)


def test_the_method_for_large_leagues_agrees_with_the_exact_one(monkeypatch):
    results, _ = League(18, 1500, drift=80, weeks=150, margins=True).play(0)
    exact = fit(results)
    monkeypatch.setattr(solving, "_MOST_EXACT_UNKNOWNS", 0)
    sampled = fit(results)
    assert sampled.ratings != exact.ratings
    ours, theirs = (
        np.array([(r.rating, r.high - r.low) for r in sorted(f.ratings, key=lambda r: r.player)])
        for f in (sampled, exact)
    )
    assert ours[:, 0] == pytest.approx(theirs[:, 0], abs=10)
    assert ours[:, 1] == pytest.approx(theirs[:, 1], rel=0.1)


@pytest.mark.parametrize(
    "league",
    [
        League(8, 150),
        League(40, 1000, margins=True),
        League(50, 2000, weeks=50),
        League(100, 3000, drift=80, weeks=100, margins=True),
        League(200, 600, side_size=1),
    ],
    ids=["small", "margins", "dates without drift", "drift", "six matches each"],
)
def test_intervals_cover_the_truth(league):
    assert 0.90 <= coverage(league, seeds=400 // league.players) <= 0.98


def test_settings_and_ranks_find_the_truth():
    results, truth = League(300, 15_000, side_size=1, spread=250, drift=90, weeks=200).play(0)
    fitted = fit(results)
    assert fitted.settings.spread == pytest.approx(250, rel=0.15)
    assert fitted.settings.drift == pytest.approx(90, rel=0.25)
    order = sorted(truth, key=truth.get, reverse=True)
    within = [r.best_rank <= order.index(r.player) + 1 <= r.worst_rank for r in fitted.ratings]
    assert 0.90 <= np.mean(within) <= 0.98


def test_forecasts_beat_elo_at_its_best():
    leagues = [League(100, 1500, side_size=1, drift=50, weeks=100, margins=True).play(0)[0]]
    best = min(measure(partial(elo, k=k), leagues)[0] for k in ELO_KS)
    assert measure(doublesix, leagues)[0] < best
