"""Imports a file of results or records into a league."""
