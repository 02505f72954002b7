"""The backups that the site keeps, in `backups` in its data folder.

A file's name says when and why it was made, and by which site.
"""

import errno
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from filelock import BaseFileLock, FileLock

from tournaments.backups import archives, changes, retention, status
from tournaments.backups.kinds import Backup as Backup
from tournaments.backups.kinds import Reason as Reason
from tournaments.errors import Conflict, Refusal, in_words
from tournaments.owner import backup_names, whole_files

ROOM_TO_LEAVE = 100_000_000  # Bytes of the disk, so that results can still be stored.
NO_ROOM = gettext_noop("The disk is nearly full.")


def path() -> Path:
    return settings.DATA_FOLDER / "backups"


def this_site() -> str:
    """Return the mark by which the site knows its own backups from those of any other."""
    database = connection.settings_dict
    place = f"{settings.DATA_FOLDER} {database['HOST']} {database['NAME']}"
    return salted_hmac("backups", place, algorithm="sha256").hexdigest()[:8]


def kept(folder: Path | None = None) -> list[Backup]:
    """List the backups in the site's own folder, or in another. The newest comes first."""
    found = (_described(file) for file in (folder or path()).glob("doublesix-*.zip"))
    return sorted(filter(None, found), key=lambda backup: backup.made, reverse=True)


def _described(file: Path) -> Backup | None:
    if not (name := backup_names.OF_A_SITE.fullmatch(file.name)):
        return None
    try:
        made = backup_names.when_made(name)
        return Backup(file, made, Reason(name["reason"]), file.stat().st_size, name["site"])
    except (ValueError, OSError):
        return None


def make(reason: Reason) -> Backup:
    """Back the site up now, in this process. A failure is refused, and noted for the owner."""
    try:
        with turn():
            return _make(reason)
    except (OSError, DatabaseError, Refusal) as error:
        raise note_failure(error) from error


def turn() -> BaseFileLock:
    """Return the lock under which the processes that share this folder make backups."""
    return FileLock(settings.DATA_FOLDER / "backups.lock", is_singleton=True)


def _make(reason: Reason) -> Backup:
    path().mkdir(mode=0o700, exist_ok=True)
    tidy(path())
    made, site, started = timezone.now(), this_site(), time.monotonic()
    # It is read first, so that a change during the backup counts as one that came after it.
    fingerprint = "" if reason == Reason.BEFORE_UPGRADE else changes.fingerprint()
    target = path() / backup_names.of_a_site(made, reason, site)
    with checked_file(target) as file:
        archives.write(file, lambda: require_room(path()))
    backup = Backup(target, made, reason, target.stat().st_size, site)
    with status.changing() as noted:
        noted.name, noted.fingerprint, noted.failure = target.name, fingerprint, ""
        noted.seconds = time.monotonic() - started
    tidy(path(), sparing=target)
    return backup


def note_failure(error: Exception) -> Conflict:
    """Keep the cause for the owner's page, and return the refusal to raise."""
    cause = cause_of(error)
    with suppress(OSError), status.changing() as noted:
        noted.failure = cause
    return Conflict(_("The backup could not be made. %s") % _(cause))


def cause_of(error: Exception) -> str:
    """Return a sentence. Those of our own are in English, and are translated when shown."""
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return NO_ROOM
    text = (in_words(error) if isinstance(error, OSError) else str(error)).strip()
    return text if text.endswith((".", "?")) else f"{text}."


@contextmanager
def private_file(target: Path) -> Iterator[IO[bytes]]:
    """Yield a file that only this user can read, and that gets its name once it is whole."""
    with whole_files.writing(target) as file:
        with suppress(OSError):  # A memory stick may have no modes.
            Path(file.name).chmod(0o600)
        yield file


@contextmanager
def checked_file(target: Path) -> Iterator[IO[bytes]]:
    """Yield a private file for a backup, which gets its name once every row has been read back."""
    with private_file(target) as file:
        yield file
        file.seek(0)
        with archives.opened(file) as archive:
            archive.check()


def require_room(folder: Path, size: int = 0) -> None:
    if shutil.disk_usage(folder).free - size < ROOM_TO_LEAVE:
        raise OSError(errno.ENOSPC, NO_ROOM)


def ours(folder: Path | None = None) -> list[Backup]:
    site = this_site()
    return [backup for backup in kept(folder) if backup.site == site]


def tidy(folder: Path, sparing: Path | None = None) -> None:
    """Delete this site's backups that are no longer wanted, and any that a kill cut short."""
    for unfinished in folder.glob(f".doublesix-*-{this_site()}.zip.part"):
        unfinished.unlink(missing_ok=True)
    backups = ours(folder)
    wanted = retention.wanted(backups, timezone.now(), shutil.disk_usage(folder).free)
    for backup in backups:
        if backup not in wanted and backup.path != sparing:
            with suppress(OSError):  # Windows refuses while another program is reading it.
                backup.path.unlink()
