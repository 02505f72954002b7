"""Reads that pages, the API and services share. Nothing here writes."""
