"""The Django app: leagues, tournaments, matches and their pages."""
