"""The lock that makes a league's writes happen one at a time.

On SQLite it stops every league's writes, so slow work goes before it or after it.
On PostgreSQL a write that needs several leagues takes them all at its start, in the order of their
ids, so no two writes can wait for each other. A club's write always needs its federation too.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from tournaments import cache, questions, receipts
from tournaments.errors import Conflict
from tournaments.jobs import queue
from tournaments.leagues import overtaken_rooms
from tournaments.models import Affiliation, League

PLANS_WITHOUT_THE_LOCK = 3

Plan = TypeVar("Plan")

_LONGEST_IN_LINE = 20  # Seconds. After that a writer takes its chance with SQLite.
_line = Lock()
_steps: ContextVar[list[Callable[[], None]] | None] = ContextVar("steps", default=None)


@contextmanager
def lock_league(league_id: int) -> Iterator[None]:
    """Open a transaction that has the league to itself. Read what a write depends on inside it.

    A refit follows it, except in the arena, whose ladders fit their own ratings. A club's write
    counts as one to its federation too, whose pages and ratings therefore follow it.
    """
    questions.stop_if_going_back()
    with one_write():
        to_refit = hold([league_id])
        if not League.objects.not_hidden().filter(pk=league_id).update(revision=F("revision") + 1):
            raise Conflict(_("This league has been removed."))
        receipts.sign()
        if federations := to_refit - {league_id}:
            League.objects.filter(pk__in=federations).update(revision=F("revision") + 1)
        for pk in sorted(to_refit):
            queue.enqueue_refit(pk)
        with overtaken_rooms.voided_afterwards(league_id):
            yield


@contextmanager
def lock_leagues(league_ids: Collection[int], *, with_requests: bool = False) -> Iterator[None]:
    """Do as `lock_league` does, for a write to several leagues. `with_requests` is as in `hold`."""
    with one_write(), ExitStack() as locks:
        hold(league_ids, with_requests=with_requests)
        for pk in sorted(league_ids):
            locks.enter_context(lock_league(pk))
        yield


def hold(league_ids: Collection[int], *, with_requests: bool = False) -> set[int]:
    """Take the rows of these leagues and of their federations, and count no write.

    Call it in a transaction, before locking several leagues one by one. It returns the ids of all
    that it took but the arena, which comes first because bots' jobs start with it.

    A write that may drop a request to join a federation needs that one too: give `with_requests`.
    """
    if not connection.features.has_select_for_update:
        return _with_federations(league_ids, with_requests)
    while True:
        expected = _with_federations(league_ids, with_requests)
        with transaction.atomic():
            rows = League.objects.filter(pk__in={*league_ids, *expected})
            in_order = rows.alias(is_first=Q(slug=League.ARENA)).order_by("-is_first", "pk")
            list(in_order.select_for_update(no_key=True).values_list("pk"))
            if _with_federations(league_ids, with_requests) == expected:
                return expected
            # One joined or left while we waited. Undoing this block gives the rows back.
            transaction.set_rollback(True)


def _with_federations(league_ids: Collection[int], with_requests: bool) -> set[int]:
    if with_requests:  # A league that was asked may since have become a club itself.
        asked = Affiliation.objects.filter(club__in=league_ids).values_list("federation", flat=True)
        league_ids = {*league_ids, *asked}
    leagues = League.objects.filter(pk__in=league_ids).exclude(slug=League.ARENA)
    rows = list(leagues.values_list("pk", "affiliation__federation", "affiliation__is_accepted"))
    federations = {federation for _pk, federation, is_accepted in rows if is_accepted}
    return {pk for pk, *_affiliation in rows} | federations


@contextmanager
def plan_then_lock(
    league_id: int, plan: Callable[[], Plan], basis: Callable[[], object] | None = None
) -> Iterator[Plan]:
    """Call `plan`, then lock the league and yield the plan. It may write only to hidden leagues.

    `basis` reads what the plan depends on, by default the league's revision. If that changed
    meanwhile, plan again. If it keeps changing, plan under the lock, so that the write always ends.
    """
    questions.stop_if_going_back()
    league = League.objects.filter(pk=league_id)
    basis = basis or (lambda: list(league.values_list("revision")))
    for _attempt in range(PLANS_WITHOUT_THE_LOCK):
        seen = basis()
        try:
            planned = plan()
        except Exception:
            if basis() == seen and league.not_hidden().exists():
                raise
            continue  # It may have read some rows before a write, and some after.
        with one_write():
            hold([league_id])  # Waits for a write that is under way.
            if basis() == seen:
                with lock_league(league_id):
                    yield planned
                return
    with lock_league(league_id):
        yield plan()


@contextmanager
def one_write() -> Iterator[None]:
    """Open a transaction. The outermost one then runs the steps that were left for `afterwards`."""
    outer, steps = _steps.get(), list[Callable[[], None]]()
    before = _steps.set(steps)
    try:
        with _in_line(), transaction.atomic(), cache.writing(), questions.asked_together():
            yield
    finally:
        _steps.reset(before)
    if outer is None:
        for step in steps:
            step()
    else:
        outer += steps


@contextmanager
def _in_line() -> Iterator[None]:
    """Queue this process's writers. SQLite's own only sleep and try again, so some wait seconds."""
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    is_first = must_queue and _line.acquire(timeout=_LONGEST_IN_LINE)
    try:
        yield
    finally:
        if is_first:
            _line.release()


def afterwards(step: Callable[[], None]) -> None:
    """Run the step when this write has released the lock, unless the write is undone.

    A crash can lose the step, so the league must be in order without it.
    """
    steps = _steps.get()
    assert steps is not None, "Lock the league first."
    steps.append(step)
