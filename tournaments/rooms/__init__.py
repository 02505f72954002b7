"""Matches that are played on the site, by people and house bots."""
