"""Learns the advantage of the side that is named first, which is usually the side at home."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from analytics.ratings.design import Design
from analytics.ratings.likelihood import Evidence
from analytics.ratings.matches import Floats
from analytics.ratings.solving import Hessian
from analytics.results import MatchResult

# If there is an advantage, it is usually about 60 rating points, give or take 40. In log-odds:
_USUAL, _USUAL_SD = 0.35, 0.23
# The odds that there is one, before any result. Pairs mostly meet at one club, so theirs are less.
_FIRST_ODDS, _FIRST_ODDS_OF_PAIRS = 1, 1 / 4
_LEAST_ODDS = 2  # That there is an advantage. With less, it is taken to be exactly nothing.
_Z95, _TAIL = 1.96, 0.025
# No home is good enough to win more than these shares.
_MOST_GAMES, _MOST_MATCHES = 0.8, 0.95


class Advantage(NamedTuple):
    """Gives what playing at home adds to a side's strength, with its 95% interval."""

    points: float
    low: float
    high: float


def is_ordered_by_result(results: Iterable[MatchResult]) -> bool:
    """Say whether the winner, or the loser, is named first so often that it must be a habit."""
    matches: Counter[bool] = Counter()
    games: Counter[bool] = Counter()
    for result in results:
        if result.has_home_side:
            first, second = result.sides
            if lead := result.merit(first) - result.merit(second):
                matches[lead > 0] += 1
                games[True] += lead > 0 if first.games is None else first.games
                games[False] += lead < 0 if second.games is None else second.games
    return any(
        max(wins.values(), default=0) > most * wins.total()
        for wins, most in ((games, _MOST_GAMES), (matches, _MOST_MATCHES))
    )


def advantage_from(
    design: Design,
    hessian: Hessian,
    evidence: Evidence,
    pull: Floats,
    information: Floats,
    now: float,
) -> Advantage | None:
    """Take a Newton step from the advantage `now`, and shrink the result. All is in log-odds.

    The strengths must be the likeliest ones for `now`. Whatever they could explain instead, as
    when the stronger side is always at home, does not count as evidence.
    """
    at_home = evidence.at_home
    shared = design.contrasts.T @ (at_home * information)
    explained = shared @ hessian.solve(shared[:, None], tolerance=1e-3)[:, 0]
    precision = max(float(np.abs(at_home) @ information - explained), 0)
    support = float(at_home @ pull) + precision * now

    variance = 1 / (precision + 1 / _USUAL_SD**2)
    size = variance * (support + _USUAL / _USUAL_SD**2)
    log_odds = (
        size**2 / variance - (_USUAL / _USUAL_SD) ** 2 + math.log(variance / _USUAL_SD**2)
    ) / 2
    log_odds += math.log(_FIRST_ODDS_OF_PAIRS if evidence.has_partners else _FIRST_ODDS)
    if log_odds < math.log(_LEAST_ODDS):
        return None
    belief, reach = float(expit(log_odds)), _Z95 * math.sqrt(variance)
    ends = [size - reach, size + reach, *([0.0] if 1 - belief > _TAIL else [])]
    return Advantage(belief * size, min(ends), max(ends))
