"""Turns results into standings, ratings, chances and charts."""
