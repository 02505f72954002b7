"""The pages and routes of `replay`."""
