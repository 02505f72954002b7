"""The pages and routes of `personal`."""
