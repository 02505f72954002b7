"""Publishes leagues for `serve`, in a process of its own, so that no page waits for it."""
