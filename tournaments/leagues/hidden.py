"""Hidden leagues, which let a very large write look like one step and hold the lock briefly.

New matches are stored in one, a batch at a time, and then moved into view. Matches to be deleted
are moved into one, and then deleted a batch at a time. Nobody can see or lock a hidden league.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments import games
from tournaments.leagues.lock import afterwards
from tournaments.models import Job, League, Match, TableCode, Tournament, bulk

BATCH = 4_000  # Matches. No more than this many are simply written under the lock.

_STAGED, _REMOVED = f"{League.HIDDEN}staged-", f"{League.HIDDEN}removed-"
_ABANDONED_AFTER = timedelta(hours=6)

NewStage = Callable[[], League]


@contextmanager
def staging() -> Iterator[NewStage]:
    """Yield a function that makes a hidden league. At the end, delete what was left in any."""
    made: list[str] = []  # Slugs, because SQLite gives out an id again after a rollback.

    def new_stage() -> League:
        stage = _new_league(_STAGED)
        made.append(stage.slug)
        return stage

    try:
        yield new_stage
    finally:
        if made:
            _purge(Q(slug__in=made))


def new_tournament(hidden: League) -> Tournament:
    return hidden.tournaments.create(
        format="ladder", game=games.OTHER, status=Tournament.Status.FINISHED
    )


def remove_matches(matches: QuerySet[Match]) -> int:
    """Delete the matches and return their number. Call this and the next two inside the lock."""
    if not matches[BATCH:].exists():
        return bulk.delete(matches)
    afterwards(_purge_removed)
    # A waiting match takes no result from a scorer or a worker who has already read it.
    place = new_tournament(_new_league(_REMOVED))
    return matches.update(tournament=place, status=Match.Status.WAITING)


def remove_tournament(tournament: Tournament) -> None:
    _close(Tournament.objects.filter(pk=tournament.pk))
    Tournament.objects.filter(pk=tournament.pk).update(league=_new_league(_REMOVED), season=None)
    afterwards(_purge_removed)


def remove_league(league: League) -> None:
    _close(league.tournaments.all())
    league.memberships.all().delete()
    league.invitations.all().delete()
    league.rankings.filter(is_wanted=True).update(is_wanted=False)
    League.objects.filter(pk=league.pk).update(
        slug=_new_slug(_REMOVED), is_public=False, is_sample=False
    )
    afterwards(_purge_removed)


def _close(tournaments: QuerySet[Tournament]) -> None:
    """Stop the workers, codes and links that reach these tournaments without their league."""
    of_bots = Match.objects.filter(tournament__in=tournaments.filter(is_for_bots=True))
    # Not claimed jobs: a worker locks its job before the league, so that could deadlock.
    bulk.delete(Job.objects.filter(kind=Job.Kind.PLAY, token="", target__in=of_bots.values("pk")))
    TableCode.objects.filter(tournament__in=tournaments).delete()
    tournaments.update(status=Tournament.Status.FINISHED, sign_up_code="")


def _new_league(prefix: str) -> League:
    return League.objects.create(slug=_new_slug(prefix), is_public=False)


def _new_slug(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(16)


def _purge_removed() -> None:
    """Delete all that was removed, and whatever a crash has left hidden."""
    abandoned = Q(slug__startswith=_STAGED, created_at__lt=timezone.now() - _ABANDONED_AFTER)
    _purge(Q(slug__startswith=_REMOVED) | abandoned)


def _purge(which: Q) -> None:
    leagues = League.objects.filter(pk__in=[each.pk for each in League.objects.filter(which)])
    for tournament in Tournament.objects.filter(league__in=leagues):
        ids = list(tournament.matches.order_by("pk").values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            with bulk.one_turn():
                bulk.delete(tournament.matches.filter(pk__range=(batch[0], batch[-1])))
    with bulk.one_turn():
        bulk.delete(leagues)
