"""Keeping a copy of a league as it is removed, and bringing one league back by itself."""
