"""Explains standings whose order does not follow from the figures that they show."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from analytics.standings import Row
from analytics.tiebreaks import TIEBREAKS, Tiebreak, Totals
from analytics.translation import _


def order_note(rows: Sequence[Row], order: Sequence[str]) -> str:
    """Say how unplayed matches rank, if they decided the order of any two of these rows."""
    notes = (_note(above, below, order) for above, below in pairwise(rows))
    return next(filter(None, notes), "")


def _note(above: Row, below: Row, order: Sequence[str]) -> str:
    for key in order:
        tiebreak = TIEBREAKS[key]
        if tiebreak.missed is None:
            if above.as_dict()[key] != below.as_dict()[key]:
                return ""
            continue
        if above.totals == below.totals:
            continue
        ranked = _compare(tiebreak, above.totals, below.totals)
        shown = _compare(tiebreak, _sums_alone(above.totals), _sums_alone(below.totals))
        if ranked >= 0 and ranked != shown and (worst := round(tiebreak.missed(above.totals))):
            return _(
                "A missed match ranks as the worst score, {worst}. "
                "A bye or a win by forfeit ranks as one's own mean.",
                worst=worst,
            )
        if ranked:
            return ""
    return ""


def _sums_alone(totals: Totals) -> Totals:
    """Leave out how many matches the sums come from."""
    return totals._replace(won=1, drawn=0, lost=0, unopposed=0)


def _compare(tiebreak: Tiebreak, one: Totals, other: Totals) -> int:
    """Return 1 if the first ranks higher, -1 if it ranks lower, and 0 if they are level."""
    first, second = tiebreak.merit(Totals(*np.array([one, other], float).T))
    return int(np.sign(round(first - second, 6)))
