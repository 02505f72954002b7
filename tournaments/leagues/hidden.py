"""Hidden leagues, which let a very large write look like one step and hold the lock briefly.

New matches are stored in one, a batch at a time, and then moved into view. Matches to be deleted
are moved into one, and then deleted a batch at a time. Nobody can see or lock a hidden league.
The job in `expiry.py` deletes those that a crash or a full disk leaves behind.
"""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import OperationalError
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import games
from tournaments.errors import Conflict
from tournaments.leagues import overtaken_rooms, stage_locks, team_records
from tournaments.leagues.lock import afterwards
from tournaments.models import (
    Affiliation,
    Claim,
    Job,
    League,
    Match,
    Player,
    Ranking,
    Room,
    TableCode,
    Tournament,
    bulk,
)

logger = logging.getLogger(__name__)

BATCH = 4_000  # Matches. No more than this many are simply written under the lock.

_STAGED, _REMOVED = f"{League.HIDDEN}staged-", f"{League.HIDDEN}removed-"

NewStage = Callable[[], League]


@contextmanager
def staging() -> Iterator[NewStage]:
    """Yield a function that makes a hidden league. At the end, delete what was left in any."""
    made: list[str] = []  # Slugs, because SQLite gives out an id again after a rollback.

    def new_stage() -> League:
        made.append(slug := _new_slug(_STAGED))
        locks.enter_context(stage_locks.held(slug))
        return League.objects.create(slug=slug, is_public=False)

    with ExitStack() as locks:
        try:
            yield new_stage
        finally:
            if made:
                _purge(League.objects.filter(slug__in=made))


def move_into_view(staged: Tournament, tournament: Tournament, **changes: Any) -> None:
    """Move the staged matches into the tournament. Call this inside the lock."""
    # A stage can lose its lock, if the database ends that one connection.
    stage = League.objects.filter(pk=staged.league_id, slug__startswith=_STAGED)
    if not stage.update(revision=F("revision") + 1):
        raise Conflict(_("This was interrupted, and nothing was stored. Try again."))
    staged.matches.update(tournament=tournament, **changes)


def new_tournament(hidden: League) -> Tournament:
    return hidden.tournaments.create(
        format="ladder", game=games.OTHER, status=Tournament.Status.FINISHED
    )


def remove_matches(matches: QuerySet[Match]) -> int:
    """Delete the matches and return their number. Call this and the next two inside the lock."""
    overtaken_rooms.void_those_of(matches)
    if not matches[BATCH:].exists():
        return bulk.delete(matches)
    # A waiting match takes no result from a scorer or a worker who has already read it.
    place = new_tournament(_new_bin())
    return matches.update(tournament=place, status=Match.Status.WAITING)


def remove_tournament(tournament: Tournament) -> None:
    _close(Tournament.objects.filter(pk=tournament.pk))
    tournament.weights.all().delete()
    Tournament.objects.filter(pk=tournament.pk).update(league=_new_bin(), season=None)
    if tournament.entrants.exclude(team=None).update(team=None):
        team_records.delete_unused(tournament.league_id)


def remove_league(league: League) -> None:
    rooms = Room.objects.filter(match__tournament__league=league)
    kept = rooms.filter(is_finished=True, seats__user__isnull=False)
    rooms.exclude(pk__in=kept).update(expires_at=timezone.now())  # They hold the league's names.
    _close(league.tournaments.all())
    league.memberships.all().delete()
    league.invitations.all().delete()
    Claim.objects.filter(player__league=league).delete()
    forget_ratings(league)
    Affiliation.objects.filter(Q(club=league) | Q(federation=league)).delete()
    league.rankings.filter(is_wanted=True).update(is_wanted=False)
    removed = League.objects.filter(pk=league.pk)
    removed.update(slug=_new_slug(_REMOVED), is_public=False, is_sample=False)
    afterwards(lambda: _purge(removed))


def forget_ratings(club: League) -> None:
    """Drop the ratings that hold a private club's matches as it goes. A worker fits new ones."""
    of_private = Affiliation.objects.filter(club=club, club__is_public=False, is_accepted=True)
    Ranking.objects.filter(league__in=of_private.values("federation")).delete()


def left_behind() -> Iterator[QuerySet[Any]]:
    """Yield, in the order for deleting, what was removed and the stages that nobody is filling."""
    for stage in list(League.objects.filter(slug__startswith=_STAGED)):
        if not stage_locks.is_held(stage.slug):
            League.objects.filter(slug=stage.slug).update(slug=_new_slug(_REMOVED))
    yield from _contents(League.objects.filter(slug__startswith=_REMOVED))


def _close(tournaments: QuerySet[Tournament]) -> None:
    """Stop the workers, codes and links that reach these tournaments without their league."""
    of_bots = Match.objects.filter(tournament__in=tournaments.filter(is_for_bots=True))
    # Not claimed jobs: a worker locks its job before the league, so that could deadlock.
    bulk.delete(Job.objects.filter(kind=Job.Kind.PLAY, token="", target__in=of_bots.values("pk")))
    overtaken_rooms.void_those_of(Match.objects.filter(tournament__in=tournaments))
    TableCode.objects.filter(tournament__in=tournaments).delete()
    tournaments.update(status=Tournament.Status.FINISHED, sign_up_code="")


def _new_bin() -> League:
    """Make a hidden league that is deleted, with what it is given, once the lock is released."""
    league = League.objects.create(slug=_new_slug(_REMOVED), is_public=False)
    afterwards(lambda: _purge(League.objects.filter(slug=league.slug)))
    return league


def _new_slug(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(16)


def _contents(leagues: QuerySet[League]) -> Iterator[QuerySet[Any]]:
    for pk in list(leagues.values_list("pk", flat=True)):
        yield Match.objects.filter(tournament__league=pk)
        yield Player.objects.filter(league=pk)
        yield League.objects.filter(pk=pk)


def _purge(leagues: QuerySet[League]) -> None:
    try:
        for rows in _contents(leagues):
            bulk.delete_in_turns(rows)
    except OperationalError as error:
        logger.warning("A hidden league is left for a worker to delete: %s", error)
