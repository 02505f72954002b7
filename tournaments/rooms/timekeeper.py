"""Keeping the rooms' clocks, in a thread of each web process.

It is not a job, since the workers may be busy. While a clock runs, it notes each second that the
site is up. After a gap in those notes, every running clock gets the missing time back.
"""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Event, Thread

from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from tournaments.errors import Gone
from tournaments.models import Heartbeat, Room
from tournaments.rooms import leaving, replies, stored_rooms

logger = logging.getLogger(__name__)

TICK = 0.25  # Seconds.
BEAT = timedelta(seconds=1)
LONGEST_GAP = timedelta(seconds=2)
"""If the last beat is older than this, the site has been down."""


class Timekeeper:
    """Enter this before serving, so that nobody sees a clock that ran while the site was down."""

    def __init__(self) -> None:
        self._stopping = Event()
        self._thread = Thread(target=self._work, name="timekeeper", daemon=True)

    def __enter__(self) -> None:
        resume()
        self._thread.start()

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._thread.join(timeout=5)

    def _work(self) -> None:
        is_failing = False
        while not self._stopping.wait(TICK):
            try:
                tick(timezone.now())
                is_failing = False
            except Error as error:
                if not is_failing:
                    logger.warning("The rooms' clocks stand until the database answers: %s", error)
                is_failing = True
                connection.close()
        connection.close()


def resume() -> None:
    """Give back the time for which the site was down, and ask for the replies that were lost."""
    try:
        tick(timezone.now())
        unfinished = Room.objects.filter(is_finished=False, expires_at__gt=timezone.now())
        for room in unfinished.filter(clock_seconds__isnull=False, due_at=None):
            with suppress(Gone):
                replies.catch_up(room)
    except Error as error:  # With a full disk, the site can still be read.
        logger.warning("The rooms' clocks could not be resumed yet: %s", error)


def tick(now: datetime) -> None:
    """End each turn whose time is up. Any number of processes may do this at once."""
    running = Room.objects.filter(due_at__isnull=False)
    first_due = running.order_by("due_at").values_list("due_at", flat=True).first()
    if first_due is None:
        return
    _beat(running, now)
    if first_due > now:
        return
    for room in running.filter(due_at__lte=now):
        try:
            leaving.run_out(room, now)
        except Gone:
            pass
        except Error:
            raise
        except Exception:  # One room must not stop the clocks of all.
            logger.exception("The clock of room %d has been stopped", room.pk)
            stored_rooms.change(room, due_at=None)


def _beat(running: QuerySet[Room], now: datetime) -> None:
    seen_at = Heartbeat.objects.filter(pk=1).values_list("seen_at", flat=True).first()
    if seen_at and now - seen_at < BEAT:
        return
    with transaction.atomic():
        if seen_at is None:
            _row, is_ours = Heartbeat.objects.get_or_create(pk=1, defaults={"seen_at": now})
        else:
            is_ours = bool(Heartbeat.objects.filter(pk=1, seen_at=seen_at).update(seen_at=now))
        if is_ours and (seen_at is None or now - seen_at > LONGEST_GAP):
            for room in running.all():
                with suppress(Gone):
                    _give_back(room, seen_at, now)


def _give_back(room: Room, seen_at: datetime | None, now: datetime) -> None:
    while room.due_at:
        since = max(room.moved_at, seen_at or room.moved_at)
        if since >= now or room.expires_at <= since:
            return
        due_at = room.due_at + (now - since)
        expires_at = max(room.expires_at, now + Room.KEPT_UNFINISHED)
        if stored_rooms.change(room, due_at=due_at, expires_at=expires_at):
            return
