"""The one job that clears what has expired or been abandoned. Workers queue it regularly.

Nothing depends on when it runs: whatever reads these rows leaves out those that have expired.
"""

import time
from collections.abc import Callable, Iterator
from typing import Any

from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from tournaments.imports import uploads
from tournaments.jobs import queue, workers
from tournaments.leagues import hidden
from tournaments.models import Attempt, Invitation, KeptFile, SentForm, SentRequest, Worker, bulk
from tournaments.models.forms import REMEMBERED
from tournaments.rooms import lifetimes

SECONDS_AT_A_TIME = 2.0


def clear(_target: int) -> Callable[[], None]:
    """Delete for a short while, as a job, and queue the job again if there may be more."""
    until, failure = time.monotonic() + SECONDS_AT_A_TIME, None
    for rows in _unwanted():
        try:
            if not bulk.delete_in_turns(rows, until):
                return queue.enqueue_expiry
        except OperationalError as error:  # On a full disk, the next rows may make room for these.
            failure = error
    if failure:
        raise failure
    lifetimes.void_the_overtaken()
    lifetimes.keep_the_wanted()
    return lambda: None


def _unwanted() -> Iterator[QuerySet[Any]]:
    now = timezone.now()
    yield Attempt.objects.filter(expires_at__lte=now)
    yield Session.objects.filter(expire_date__lte=now)
    yield SentForm.objects.filter(sent_at__lt=now - REMEMBERED)
    yield SentRequest.objects.filter(sent_at__lt=now - REMEMBERED)
    yield KeptFile.objects.filter(kept_at__lt=now - REMEMBERED)
    yield Invitation.objects.filter(expires_at__lte=now)
    yield Worker.objects.exclude(pk__in=workers.recent())
    yield uploads.expired()
    yield from lifetimes.unwanted()
    yield from hidden.left_behind()
