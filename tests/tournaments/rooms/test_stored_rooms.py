"""A room is stored as its seed and moves, so a seed must deal the same tiles in every release."""

from hashlib import sha256

import pytest

from engine.rules import rules_for_sides
from tournaments.rooms import positions

SEED = "7c83929ad5e5a77f682fc6d22cf245f7"
DIGESTS = {
    "block": "6e4f5c229c21",
    "partners": "766a92daa75f",
    "draw": "cdd2a3a70892",
    "trains": "f48a36e3eb6c",
    "bergen": "3b62ef87b9d8",
    "fives": "9932aa987ce3",
    "fives-and-threes": "0c07ca065f11",
    "mexican-train": "2c2a30519239",
    "dominican": "2c5d0e862719",
    "puerto-rican": "0c3c0b890110",
    "cuban": "659cc3b9296e",
    "jamaican": "a2973a727bba",
}


def digest(game):
    """Play three hands, always with the legal move whose text sorts first."""
    match, moves = positions.after(rules_for_sides(game, 2, {}), SEED, ""), ""
    while not match.over and len(match.hands) <= 3:
        moves += positions.make(match, min(match.hand.legal, key=str))
    return sha256(f"{moves}{match.scores}".encode()).hexdigest()[:12]


@pytest.mark.parametrize(("game", "expected"), DIGESTS.items())
def test_a_seed_gives_the_hands_that_it_did(game, expected):
    assert digest(game) == expected
