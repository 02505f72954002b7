"""The pages and routes of `rankings`."""
