"""Accounts, their tokens and links, and rate limits."""
