"""The pages and routes of `leagues`."""
