"""The pages and routes of `rooms`."""
