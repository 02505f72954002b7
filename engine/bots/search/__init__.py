"""Judging moves by playing them out on guesses at the hidden tiles."""
