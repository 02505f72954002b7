"""Ratings: one Bradley-Terry fit to all results at once, which says how sure it is."""

from analytics.ratings.fitting import fit, forecasts
from analytics.ratings.summary import Fit, Rating, Settings

__all__ = ["Fit", "Rating", "Settings", "fit", "forecasts"]
