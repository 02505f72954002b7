"""A match night: arrivals, seats, table codes, the clock and the desk."""
