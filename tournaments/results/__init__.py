"""Entering, correcting and refereeing results."""
