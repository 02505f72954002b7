"""Option values and rules that several games share."""

from collections.abc import Sequence
from typing import Any

from engine.game import Rules
from engine.hand import Hand
from engine.tiles import TILES

TARGETS = range(1, 10_001)
SETS = (6, 9, 12)
HAND_SIZES = range(1, len(TILES) + 1)
RESERVES = range(len(TILES) + 1)
LEADS = ("highest-double", "lowest-double", "rotate", "any")
NO_YES = ("no", "yes")


def leader_by_option(rules: Rules, last_hand: Hand | None, volunteer: int | None) -> int | None:
    """Choose the leader as the `lead` option says."""
    if rules.lead == "any" and volunteer is not None:
        return volunteer
    if rules.lead in ("any", "rotate") and last_hand:
        return (last_hand.leader + 1) % rules.players
    return 0 if rules.lead == "any" else None


def target_reached(hand: Hand) -> bool:
    return max(hand.scores) >= hand.rules.target


def lightest(weights: Sequence[Any]) -> int | None:
    """Return the side with the lowest weight, or None if that is tied."""
    least = min(weights)
    return weights.index(least) if weights.count(least) == 1 else None
