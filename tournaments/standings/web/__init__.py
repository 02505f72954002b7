"""The pages and routes of `standings`."""
