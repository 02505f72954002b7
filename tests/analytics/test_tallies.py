from random import Random

import pytest

from analytics.results import MatchResult, Side, Wins
from analytics.scoring import Scoring, costs_the_worst
from analytics.standings import standings
from analytics.tallies import RankedTallies, Tallies, adds_up, tally
from analytics.tiebreaks import TIEBREAKS

NAMES = {"8": "Zoe", "9": "ána", "10": "Ben", "11": "ben", "12": "Cleo", "13": "Dov"}


def some_result(random):
    count, size = random.choice([(1, 1), (2, 1), (2, 2), (2, 2), (4, 1)])
    players = iter(random.sample(list(NAMES), count * size))
    sides = [
        Side(tuple(next(players) for _ in range(size)), random.randrange(3), None, not turn % 9)
        for turn in random.sample(range(99), count)
    ]
    return MatchResult(
        tuple(sides), target=random.choice([None, 1, 100]), wins=random.choice([*Wins])
    )


@pytest.mark.parametrize("by", ["player", "side"])
@pytest.mark.parametrize("seed", range(40))
def test_totals_brought_up_to_date_give_the_rows_of_a_fresh_count(by, seed):
    random = Random(seed)
    keys = [key for key in TIEBREAKS if adds_up(Scoring(order=(key,)))]
    scoring = Scoring(random.choice([(2, 1, 0), (0.3, 0.1, -0.2)]), tuple(random.sample(keys, 2)))
    kept, wrong, later = (
        [some_result(random) for _ in range(random.randrange(n))] for n in (20, 4, 4)
    )
    rest = {
        "by": by,
        "names": NAMES,
        "entrants": [("8",), ("10", "9")][: seed % 3],
        "adjustments": {"9": -0.3, "absent": 1},
    }
    stored = Tallies.from_bytes(tally(kept + wrong, scoring, by).to_bytes())
    totals = stored.changed(later, wrong, scoring, by)
    if totals.worst(scoring) != stored.worst(scoring):  # A worker counts the forfeits again.
        kept = [result for result in kept if not costs_the_worst(result, scoring)]
        totals = tally(kept + wrong, scoring, by).changed(later, wrong, scoring, by)
    table = RankedTallies(totals, scoring, **rest)
    fresh = standings(kept + later, scoring, **rest)
    assert list(table) == fresh
    assert [list(row.as_dict().items()) for row in table[1:3]] == [
        list(row.as_dict().items()) for row in fresh[1:3]
    ]
