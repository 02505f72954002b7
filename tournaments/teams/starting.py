"""Starting all of a season's divisions. A worker plans them once, and stores them one at a time."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict, Refusal
from tournaments.events import hosts, rounds, venues
from tournaments.jobs import queue
from tournaments.leagues.lock import lock_league
from tournaments.models import Job, Season, Tournament


def waiting(season: Season) -> QuerySet[Tournament]:
    """Return the divisions that have not started, the oldest first."""
    found = season.league.tournaments.filter(season=season, status=Tournament.Status.OPEN)
    return found.exclude(division=None).order_by("pk")


def start(season: Season) -> None:
    """Queue the start of each division that has not started, unless that is under way."""
    with lock_league(season.league_id):
        season.refresh_from_db()
        if season.start_total is None:
            if not (divisions := list(waiting(season))):
                return
            questions.for_each(divisions, rounds.confirm_start)
            season.start_total, season.start_done, season.start_refusals = len(divisions), 0, []
            _save(season)
        share = queue.league_share(season.league_id)
        priority = Job.Priority.SOMEONE_WAITS
        queue.enqueue_unless_queued(Job.Kind.START_SEASON, season.pk, priority, share=share)


def work_on(season_id: int) -> Callable[[], None]:
    """Start the divisions. After a failure, another attempt goes on with those that are left."""
    season = Season.objects.filter(pk=season_id).first()
    if season and season.start_total is not None:
        # The organiser answered the questions before this was queued.
        agreed = questions.Caller({}, confirms_all=True)
        with questions.answered_by(agreed), venues.without_marking(), suppress(_Removed):
            _start_divisions(season, season.start_total)
    return partial(_finish, season_id)


def give_up(season_id: int, reason: str) -> None:
    _finish(season_id, _("Not every division could be started. %s") % reason)


class _Removed(Exception):
    """Says that the league was removed in the middle of the start."""


def _start_divisions(season: Season, total: int) -> None:
    season.start_done -= len(season.start_refusals)
    season.start_refusals = []
    # A division that was made after the organiser pressed the button is left alone.
    divisions = list(waiting(season)[: total - season.start_done])
    schedules = hosts.Schedules(is_for_all=True)
    # Round robins go last, because they can fit round the other formats' first rounds.
    for division in sorted(divisions, key=lambda each: each.format_spec.everyone_meets):
        is_waiting = waiting(season).filter(pk=division.pk).exists
        try:
            if is_waiting():
                rounds.next_round(division, schedules)
        except (Refusal, Tournament.DoesNotExist) as refusal:
            if is_waiting():  # Otherwise somebody has just started it, or removed it.
                season.start_refusals.append(f"{division}: {refusal}")
        season.start_done += 1
        try:
            with lock_league(season.league_id):
                _save(season)
        except Conflict as error:
            raise _Removed from error


def _finish(season_id: int, failure: str = "") -> None:
    if (season := Season.objects.filter(pk=season_id).first()) is None:
        return
    with suppress(Conflict), lock_league(season.league_id):  # The league may have been removed.
        venues.mark_clashes(season.tournaments.all())
        season.start_total = None
        season.start_refusals += [failure] if failure else []
        _save(season)


def _save(season: Season) -> None:
    Season.objects.filter(pk=season.pk).update(
        start_total=season.start_total,
        start_done=season.start_done,
        start_refusals=season.start_refusals,
    )
