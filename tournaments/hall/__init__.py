"""A match night: arrivals, seats, table cards, the clock and the desk."""
