"""A seed gives the same records as in release 0.1.0, which made these digests."""

from hashlib import sha256

import pytest

from engine.arena.duel import Duel
from engine.bots import HOUSE_BOTS
from engine.rules import rules_for_sides

BOTS = "random", "heavy", "tidy", "search"
TABLES = [
    ("block", 3, {}, "aa67c7f3b8d3"),
    ("block", 2, {"spinner": "all", "lead": "any", "count": "net"}, "b34382468c9a"),
    ("partners", 2, {}, "935e93edad20"),
    ("draw", 2, {}, "10346a727424"),
    ("draw", 2, {"teams": "yes", "at-reserve": "stop"}, "2baac72fae6b"),
    ("trains", 3, {"hand-size": 8}, "d0d246909c08"),
    ("bergen", 2, {}, "077afb18800c"),
    ("bergen", 4, {"block-points": "lightest"}, "e7392c4e3016"),
]


def digest(game, sides, options):
    rules, records = rules_for_sides(game, sides, options), []
    for name in BOTS:
        bots = [HOUSE_BOTS[name], *[HOUSE_BOTS["random"]] * (sides - 1)]
        duel = Duel(rules, bots, 2, seed=1, single_hands=name == "search", recorded=True)
        records += [match.record for match in duel.run()]
    return sha256("".join(records).encode()).hexdigest()[:12]


@pytest.mark.parametrize(("game", "sides", "options", "expected"), TABLES)
@pytest.mark.slow
def test_every_house_bot_plays_as_it_did(game, sides, options, expected, monkeypatch):
    # That release had no general kernel, in which `search` chooses other moves.
    monkeypatch.setattr("engine.bots.search.trials.LARGEST_SET", 0)
    assert digest(game, sides, options) == expected
