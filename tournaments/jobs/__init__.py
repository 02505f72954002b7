"""Background work: its queue, and the workers that take from it."""
