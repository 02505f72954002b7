from datetime import timedelta

import pytest
from django.utils import timezone

from tournaments.rooms import timekeeper


class Time:
    """The site's time, which passes only when a test says so."""

    def __init__(self):
        self.now = timezone.now() + timedelta(hours=1)  # Past what the columns' defaults give.

    def down(self, seconds):
        self.now += timedelta(seconds=seconds)

    def run(self, seconds):
        """Let time pass with the site up, ticking as seldom as the timekeeper can bear."""
        timekeeper.tick(self.now)
        while seconds > 0:
            self.down(min(seconds, 2))
            timekeeper.tick(self.now)
            seconds -= 2


@pytest.fixture
def time(monkeypatch, db):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time
