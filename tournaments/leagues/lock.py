"""The lock that makes a league's writes happen one at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict
from tournaments.jobs import queue
from tournaments.models import League


@contextmanager
def lock_league(league_id: int) -> Iterator[None]:
    """Open a transaction that has the league to itself. Read what a write depends on inside it.

    A refit follows it, except in the arena, whose ladders fit their own ratings.
    """
    questions.stop_if_going_back()
    with transaction.atomic():
        if not League.objects.filter(pk=league_id).update(revision=F("revision") + 1):
            raise Conflict(_("This league has been removed."))
        if not League.objects.filter(pk=league_id, slug=League.ARENA).exists():
            queue.enqueue_refit(league_id)
        yield
