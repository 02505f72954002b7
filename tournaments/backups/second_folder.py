"""Copies of the backups in a folder that outlives this computer, such as a synced drive."""

import shutil
import zipfile
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from filelock import FileLock

from tournaments.backups import folder, status
from tournaments.errors import Invalid
from tournaments.owner import backup_names, preferences
from tournaments.publishing.backup_files import confirm_only_inner_is_shared
from tournaments.publishing.folders import is_published, published_inside

_MISSING = gettext_noop("The folder is not there. Is its drive plugged in?")
_SPOILT = gettext_noop("The copy could not be read back.")


def path() -> Path | None:
    return preferences.read().second_backup_folder


def kept() -> list[folder.Backup]:
    """List the backups there, of this site and of any other."""
    try:
        return folder.kept(second) if (second := path()) else []
    except OSError:
        return []


def choose(chosen: Path | None) -> None:
    if chosen:
        _check(chosen)
    with preferences.changing() as changed:
        changed.second_backup_folder = chosen
    with status.changing() as noted:
        noted.copied_to = noted.copy_failure = ""
        noted.copied_until = timezone.now()
    catch_up()


def _check(chosen: Path) -> None:
    if not (chosen.is_absolute() and chosen.is_dir()):
        message = _("The computer that runs the site has no folder %s. Give its whole path.")
        raise Invalid(message % chosen)
    if chosen.resolve().is_relative_to(settings.DATA_FOLDER.resolve()):
        raise Invalid(_("That is in the site's own data folder. Choose one that is elsewhere."))
    if is_published(chosen):
        raise Invalid(_("A league is published in that folder, and backups must stay private."))
    if inner := published_inside(chosen):
        confirm_only_inner_is_shared(chosen, inner)


def catch_up() -> None:
    """Copy the last backup, and any others made since the last copy. A failure is noted."""
    if not (second := path()):
        return
    # This has a lock of its own, so that a drive that hangs does not stop the backups.
    with FileLock(settings.DATA_FOLDER / "second-folder.lock"):
        if not (backups := folder.ours()):
            return
        before, target = status.read(), second / backups[0].path.name
        if before.copied_to == str(target) and not _has_lost(target):
            return
        since = before.copied_until
        missed = [backup for backup in backups[1:] if since and backup.made > since]
        try:
            # The newest goes first, so that a fault in an older one does not hold it up.
            for backup in (backups[0], *missed):
                copy = second / backup.path.name
                if not (before.copy_failure and copy.exists()):  # An earlier try got this far.
                    _copy(backup, copy)
        except OSError as error:
            if (cause := folder.cause_of(error)) != before.copy_failure:
                with status.changing() as noted:
                    noted.copied_to, noted.copy_failure = "", cause
        else:
            with status.changing() as noted:
                noted.copied_to, noted.copy_failure = str(target), ""
                noted.copied_until = backups[0].made


def _has_lost(copy: Path) -> bool:
    """Say whether the folder is there without the copy, as when another stick is plugged in."""
    try:
        return copy.parent.is_dir() and not copy.exists()
    except OSError:
        return False


def _copy(backup: folder.Backup, target: Path) -> None:
    if not target.parent.is_dir():  # To make it would hide that its drive is missing.
        raise OSError(_MISSING)
    folder.tidy(target.parent)
    folder.require_room(target.parent, backup.size)
    with backup.path.open("rb") as original, folder.private_file(target) as copy:
        shutil.copyfileobj(original, copy)
        try:
            with zipfile.ZipFile(copy) as zipped:
                is_whole = zipped.testzip() is None
        except backup_names.DAMAGED_ZIP:
            is_whole = False
        if not is_whole:
            raise OSError(_SPOILT)
    folder.tidy(target.parent, sparing=target)
