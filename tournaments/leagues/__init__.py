"""Leagues, their members and their players."""
