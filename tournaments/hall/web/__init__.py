"""The pages and routes of `hall`."""
