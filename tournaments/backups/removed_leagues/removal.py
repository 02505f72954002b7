"""Removing a league, after keeping a copy of it in `removed-leagues` in the data folder.

No copy makes way for another, and none takes the room that backups need. Where there is no room
for one, whoever removes the league is asked first.
"""

import logging
import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from tournaments import questions
from tournaments.backups import folder
from tournaments.backups.removed_leagues import copies
from tournaments.errors import Conflict, Invalid
from tournaments.jobs import queue
from tournaments.leagues import lock, manage
from tournaments.models import BotVersion, Job, League, User
from tournaments.owner import backup_names

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=30)
CLEAR_EVERY = 60  # Seconds.
BYTES_FOR_THE_SITE = 1_000_000_000
BYTES_FOR_AN_ACCOUNT = 100_000_000

_LEAST_CHARGE = 1_000_000  # A smaller copy counts as this many bytes, which limits their number.
_SPARE_BYTES = 500_000_000
_LONGEST_WAIT = 30  # Seconds.
_PAUSE_FOR_BOTS = timedelta(minutes=1)


class Copy(NamedTuple):
    path: Path
    made: datetime
    removed_by: int
    size: int

    @property
    def has_expired(self) -> bool:
        return self.made + KEPT_FOR <= timezone.now()


def path() -> Path:
    return settings.DATA_FOLDER / "removed-leagues"


def kept() -> list[Copy]:
    return [copy for copy in _stored() if not copy.has_expired]


def remove(league: League, by: User) -> None:
    """Remove the league. Its copy holds every write that was made before the removal."""
    try:
        _copy_and_remove(league, by)
    except Timeout as error:
        raise Conflict(_("Another league is being removed. Try again in a minute.")) from error
    except _NotCopied as error:
        logger.warning("No copy of %s could be kept: %r", league.slug, error.__cause__)
        text = _(
            "No copy of %s can be kept, because the site has no room for one or cannot write it. "
            "If you go on, whatever is not in one of the site's backups is lost for good."
        )
        questions.confirm(text % league, _("Remove it without a copy"))
        manage.delete_league(league)


def clear_expired() -> None:
    """Delete the copies whose time is up, and any that a crash left half written."""
    with suppress(Timeout), _turn(seconds=0):
        _clear()


class _NotCopied(Exception):
    pass


def _copy_and_remove(league: League, by: User) -> None:
    target = path() / backup_names.of_a_league(timezone.now(), league.pk, by.pk)
    still_here = League.objects.not_hidden().filter(pk=league.pk)

    def copy() -> None:
        try:
            path().mkdir(mode=0o700, exist_ok=True)
            target.unlink(missing_ok=True)  # It is from before the league's last write.
            _clear()
            with folder.checked_file(target) as file:
                copies.write(file, league.pk, _room(by))
        except (OSError, Invalid, copies.NoRoom) as error:
            raise _NotCopied from error

    def basis() -> object:
        # Sending a new version of a class's bot does not always lock the league.
        versions = BotVersion.objects.filter(bot__league=league.pk)
        return list(still_here.values_list("revision")), versions.count()

    with _turn(_LONGEST_WAIT) as turn:
        _pause_bots(league)
        try:
            with lock.plan_then_lock(league.pk, copy, basis):
                lock.afterwards(turn.release)  # Deleting the rows may take long, and needs no turn.
                manage.delete_league(league)
        except Exception:
            if still_here.exists():
                with suppress(OSError):
                    target.unlink()
            raise


def _pause_bots(league: League) -> None:
    """Keep bots' results from outdating each copy, which would end in copying under the lock."""
    waiting = queue.due().filter(kind=Job.Kind.PLAY, share=queue.league_share(league.pk), token="")
    waiting.update(due_at=Now() + _PAUSE_FOR_BOTS)


def _room(by: User) -> int:
    """Return how many bytes the next copy may have, or raise `NoRoom`."""
    charges = [(copy.removed_by, max(copy.size, _LEAST_CHARGE)) for copy in kept()]
    backups = [backup.size for backup in folder.kept()]
    # Old backups are deleted once they take more than is free, and the next ones need room too.
    for_backups = sum(backups) + 3 * max(backups, default=0)
    limits = [
        BYTES_FOR_THE_SITE - sum(size for _who, size in charges),
        shutil.disk_usage(path()).free - _SPARE_BYTES - for_backups,
    ]
    if not by.is_superuser:
        limits.append(BYTES_FOR_AN_ACCOUNT - sum(size for who, size in charges if who == by.pk))
    if min(limits) < _LEAST_CHARGE:
        raise copies.NoRoom
    return min(limits)


def _turn(seconds: float) -> FileLock:
    return FileLock(settings.DATA_FOLDER / "removing.lock", timeout=seconds)


def _clear() -> None:
    expired = (copy.path for copy in _stored() if copy.has_expired)
    for file in (*expired, *path().glob(".league-*.part")):
        file.unlink(missing_ok=True)


def _stored() -> list[Copy]:
    found = []
    for file in path().glob("league-*.zip"):
        if name := backup_names.OF_A_LEAGUE.fullmatch(file.name):
            with suppress(ValueError, FileNotFoundError):
                made = backup_names.when_made(name)
                found.append(Copy(file, made, int(name["removed_by"]), file.stat().st_size))
    return found
