"""Ratings and chances, which workers derive from the results."""
