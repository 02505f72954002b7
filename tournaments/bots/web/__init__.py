"""The pages and routes of `bots`."""
