"""Measures how often forecasts came true."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analytics.ratings.summary import Z95

_CHANCE_BANDS = (0.5, 0.55, 0.6, 0.7, 0.8, 0.9, 1.0)


class Band(NamedTuple):
    """Groups matches whose favourite had about the same chance. `won` is the favourites' share."""

    matches: int
    forecast: float
    won: float
    low: float
    high: float


def calibration(forecasts: Sequence[tuple[float, float]]) -> list[Band]:
    """Group (chance, outcome) pairs by the favourite's chance, each with a Wilson interval."""
    made = np.array(forecasts).reshape(-1, 2)
    made = made[~np.isclose(made[:, 0], 0.5)]
    chance, won = np.where(made[:, :1] > 0.5, made, 1 - made).T
    band = np.searchsorted(_CHANCE_BANDS, chance)
    bands = []
    for inside in (band == each for each in np.unique(band)):
        count, share = int(inside.sum()), float(won[inside].mean())
        centre = (share * count + Z95**2 / 2) / (count + Z95**2)
        reach = Z95 * math.sqrt(count * share * (1 - share) + Z95**2 / 4) / (count + Z95**2)
        bands.append(
            Band(count, float(chance[inside].mean()), share, centre - reach, centre + reach)
        )
    return bands
