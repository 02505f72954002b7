"""Rates players with one Bradley-Terry fit to all results, and says how certain it is."""

from analytics.ratings.changes import Changes, changes_of
from analytics.ratings.fitting import fit, forecasts
from analytics.ratings.summary import Fit, PlayerRating, Settings

__all__ = ["Changes", "Fit", "PlayerRating", "Settings", "changes_of", "fit", "forecasts"]
