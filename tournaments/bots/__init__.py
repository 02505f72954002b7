"""Uploaded bots: their checks, matches, ladders and comparisons."""
