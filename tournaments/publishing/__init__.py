"""Writes a public league as plain files, for members at home."""
