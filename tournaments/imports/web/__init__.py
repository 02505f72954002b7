"""The pages and routes of `imports`."""
