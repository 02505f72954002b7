"""Running a tournament: its set-up, entrants, rounds and penalties."""
