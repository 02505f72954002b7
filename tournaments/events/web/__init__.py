"""The pages and routes of `events`."""
