"""Backups of the whole site: making, keeping and restoring them."""
