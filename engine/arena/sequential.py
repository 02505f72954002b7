"""A test of whether one bot is better than another, which may be repeated after every deal.

Gamblers bet on each margin, some for the bot and some against it, each with its own
share of its wealth. Between equal bots a margin is as likely as its opposite, so every bet is
fair, and by Ville's inequality the chance that their mean wealth ever grows twentyfold is at most
one in twenty.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal

Verdict = Literal["better", "worse", "level"]

IDENTICAL_DEALS = 30
"""Bots whose results have not once differed in this many deals are level."""
MAX_DEALS = 400
_FALSE_ALARMS = 0.05
_STAKES = (0.3, 0.5, 0.8, -0.3, -0.5, -0.8)
_HALF_STAKES_AT = 20
"""Stakes grow with the deals: the first few may miss a bot's rare heavy losses."""


def verdict(margins: Sequence[float]) -> Verdict | None:
    """Judge a bot by its margin on each paired deal, in the order dealt. None means go on.

    Later deals never change a verdict, so they may arrive in batches.
    """
    wealth = [1.0] * len(_STAKES)
    largest = 0.0
    for deals, margin in enumerate(margins, 1):
        if largest := max(largest, abs(margin)):
            gain = margin / largest * deals / (deals + _HALF_STAKES_AT)
            wealth = [had * (1 + stake * gain) for had, stake in zip(wealth, _STAKES, strict=True)]
        if fmean(wealth) >= 1 / _FALSE_ALARMS:
            return "better" if _STAKES[wealth.index(max(wealth))] > 0 else "worse"
        if deals == MAX_DEALS or (deals == IDENTICAL_DEALS and not largest):
            return "level"
    return None
