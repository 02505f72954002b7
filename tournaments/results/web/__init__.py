"""The pages and routes of `results`."""
