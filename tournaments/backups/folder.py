"""The backups that the site keeps, in `backups` in its data folder.

A file's name says when and why it was made, and by which site.
"""

import re
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac
from filelock import FileLock

from tournaments.backups import archives
from tournaments.owner import whole_files

_WHEN = "%Y-%m-%d-%H%M%S.%f"


class Reason(StrEnum):
    DAILY = "daily"
    BY_HAND = "by-hand"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"
    BEFORE_REMOVAL = "before-removal"


class Backup(NamedTuple):
    path: Path
    made: datetime
    reason: Reason
    size: int
    site: str


def path() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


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
    parts = re.fullmatch(r"doublesix-([-\d.]+)-([-a-z]+)-([0-9a-f]{8})\.zip", file.name)
    if not parts:
        return None
    try:
        made = datetime.strptime(parts[1], _WHEN).replace(tzinfo=UTC)
        return Backup(file, made, Reason(parts[2]), file.stat().st_size, parts[3])
    except (ValueError, OSError):
        return None


def make(reason: Reason) -> Backup:
    """Back the site up now. Call this outside any transaction."""
    path().mkdir(mode=0o700, exist_ok=True)
    with FileLock(Path(settings.DATA_FOLDER) / "backups.lock"):
        made, site = timezone.now(), this_site()
        target = path() / f"doublesix-{made:{_WHEN}}-{reason}-{site}.zip"
        with whole_files.writing(target) as file:
            archives.write(file)
        return Backup(target, made, reason, target.stat().st_size, site)
