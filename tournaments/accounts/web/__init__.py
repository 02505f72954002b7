"""The pages and routes of `accounts`."""
