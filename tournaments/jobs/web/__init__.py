"""The pages and routes of `jobs`."""
