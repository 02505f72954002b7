from collections import Counter
from random import Random

from analytics.ratings import fit
from analytics.results import MatchResult, Side
from tournaments.bots import scheduling


def climb(strengths, owners):
    """Play until the ladder rests. Returns the matches of each pair."""
    random, results, met = Random(1), [], Counter()
    while True:
        played = Counter(bot for pair in met.elements() for bot in pair)
        climbers = [
            scheduling.Climber(n, str(n), owner, played[n]) for n, owner in enumerate(owners)
        ]
        fitted = fit(results, drift=False)
        firsts = scheduling.first_matches(climbers, fitted).values()
        meetings = [each for owners in firsts for each in owners]
        meetings = meetings or scheduling.next_matches(climbers, fitted)
        if not meetings:
            return met, [int(rating.player) for rating in fitted.ratings]
        for one, other in meetings:
            won = random.random() < 1 / (1 + 10 ** ((strengths[other] - strengths[one]) / 400))
            results.append(MatchResult((Side((str(one),), won), Side((str(other),), 1 - won))))
            met[frozenset((one, other))] += 1


def test_a_clear_order_is_found_long_before_the_budget_is_spent():
    met, order = climb([600, 0, 300], [None] * 3)
    assert order == [0, 2, 1]
    assert met.total() < scheduling.BUDGET


def test_equals_get_the_matches_and_stop_at_the_budget():
    met, _order = climb([0, 0, 600], [None] * 3)
    assert met.most_common(1)[0][0] == {0, 1}
    assert met.total() <= 3 * scheduling.BUDGET


def test_one_owners_bots_never_meet_and_all_get_a_rating():
    met, order = climb([0, 0, 0, 200], [7, 7, 7, None])
    assert set(met) == {frozenset((n, 3)) for n in range(3)}
    assert len(order) == 4
