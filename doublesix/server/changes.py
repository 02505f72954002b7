"""Notices when the topics that open pages follow have changed, and wakes their followers."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial

from doublesix.server.shared_reads import Counters, DatabaseThread
from tournaments.web import topics
from tournaments.web.topics import Topic

TICK = 0.1  # Seconds.
TICK_FOR_ROOMS = 0.05  # A player is waiting for each change.
# After a league's followers are woken, they are left alone for a second, and longer in a crowd.
# So results that stream in cannot keep 2,000 phones asking.
REST = 1.0
WOKEN_IN_A_SECOND = 300


@dataclass(eq=False)
class Follower:
    version: str
    is_behind: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class _Followed:
    followers: set[Follower] = field(default_factory=set)
    counter: str | None = None  # Its source's, when its followers were last compared with it.
    rests_until: float = 0


class Changes:
    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self._database = DatabaseThread()  # Versions can take time, and kept pages must not wait.
        self._followed: dict[Topic, _Followed] = {}

    @property
    def tick(self) -> float:
        """How long to wait before the next look."""
        has_rooms = any(topic.source.kind == "room" for topic in self._followed)
        return TICK_FOR_ROOMS if has_rooms else TICK

    async def wait(self, topic: Topic, version: str) -> None:
        """Return when this is no longer the topic's version."""
        follower, followed = Follower(version), self._followed.setdefault(topic, _Followed())
        followed.followers.add(follower)
        followed.counter = None  # It may have changed since this follower's version was read.
        try:
            await follower.is_behind.wait()
        finally:
            followed.followers.discard(follower)

    async def look(self) -> None:
        """Wake each follower whose version is no longer its topic's."""
        now = time.monotonic()
        self._followed = {
            topic: each
            for topic, each in self._followed.items()
            if each.followers or each.rests_until > now - REST
        }
        rested = {topic: each for topic, each in self._followed.items() if each.rests_until <= now}
        if not rested:
            return
        counts = (await self._counters.read({topic.source for topic in rested})).found
        if counts is None:
            return
        counters = {source: count.changes for source, count in counts.items()}
        due = {t: each for t, each in rested.items() if each.counter != counters.get(t.source, "")}
        for topic, followed in due.items():
            followed.counter = counters.get(topic.source, "")
        if not due:
            return
        versions = await self._database.run(partial(topics.versions, due, counters))
        for topic, followed in due.items():
            if versions is None:
                followed.counter = None
            else:
                self._wake(topic, followed, versions.get(topic))

    def _wake(self, topic: Topic, followed: _Followed, version: str | None) -> None:
        behind = [each for each in followed.followers if each.version != version]
        for follower in behind:
            follower.is_behind.set()
        if topic.source.kind != "room":
            rest, now = REST + len(behind) / WOKEN_IN_A_SECOND, time.monotonic()
            # After a quiet time, a second change is told at once too, such as a corrected seat.
            followed.rests_until = max(followed.rests_until, now - rest) + rest
