from collections import Counter
from itertools import combinations

import pytest

from tournaments.formats import FORMATS
from tournaments.formats.pairings import Entrant, Event, Options


@pytest.mark.parametrize("legs", [1, 2, 3])
def test_everyone_meets_everyone_with_the_first_side_shared_out(legs):
    for count in range(2, 41):
        event = Event([Entrant(n) for n in range(count)], Options(matches_per_pair=legs))
        pairings = FORMATS["round-robin"].pair(event)
        met = Counter(frozenset(side[0] for side in pairing.sides) for pairing in pairings)
        assert met == {frozenset(pair): legs for pair in combinations(range(count), 2)}
        assert max(p.round for p in pairings) == legs * (count if count % 2 else count - 1)
        assert max(Counter((p.round, side) for p in pairings for side in p.sides).values()) == 1
        first = Counter(pairing.sides[0] for pairing in pairings)
        assert all(abs(2 * first[n,] - legs * (count - 1)) <= 1 for n in range(count))
