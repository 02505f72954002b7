"""Bringing a file of results into a league."""
