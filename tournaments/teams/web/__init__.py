"""The pages and routes of `teams`."""
