"""Summarises what results show besides the ratings.

Everything is a plain tuple, so that it can be stored as JSON. A draw is half a win.
"""
