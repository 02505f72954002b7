"""Federations: leagues that other leagues join, and that rank all their players together."""
