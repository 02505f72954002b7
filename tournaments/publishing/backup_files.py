"""Finds backups where a league is to be published, whichever site made them."""

import json
import os
import zipfile
from pathlib import Path, PureWindowsPath
from typing import IO

from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.owner import backup_names, preferences

_LARGEST_MANIFEST = 1_000_000  # Bytes.
_UNREADABLE = (OSError, RuntimeError, ValueError, *backup_names.DAMAGED_ZIP)


def first_in(folder: Path) -> Path | None:
    """Find a backup at any depth. One that was renamed or unzipped is known by its manifest."""
    files = (Path(above, name) for above, _folders, names in os.walk(folder) for name in names)
    return next(filter(_is_backup, files), None)


def confirm_any_above(folder: Path) -> None:
    """Ask if backups are in a folder above, which may be a website or only a synced drive."""
    second = preferences.read().second_backup_folder
    for above in folder.resolve().parents:
        is_second = second is not None and second.resolve() == above
        if is_second or any(
            backup_names.OF_ANY.fullmatch(each.name) for each in above.glob("*.zip")
        ):
            confirm_only_inner_is_shared(above, folder)


def confirm_only_inner_is_shared(outer: Path, inner: Path) -> None:
    text = _(
        "The backups would be in %(outer)s, and a league's pages inside it, in %(inner)s. "
        "Backups hold secret links and members' details. If %(outer)s is your website, or is "
        "uploaded or shared as a whole, go back and keep the backups elsewhere."
    )
    questions.confirm(text % {"outer": outer, "inner": inner}, _("Only the pages are shared"))


def _is_backup(path: Path) -> bool:
    if backup_names.OF_ANY.fullmatch(path.name):
        return True
    try:
        if path.name == backup_names.MANIFEST and path.is_file():
            with path.open("rb") as file:
                return _is_manifest(file)
        return path.suffix.lower() == ".zip" and path.is_file() and _zip_holds_backup(path)
    except _UNREADABLE:
        return False


def _zip_holds_backup(path: Path) -> bool:
    with zipfile.ZipFile(path) as zipped:
        for member in zipped.namelist():
            name = PureWindowsPath(member).name  # This splits at either slash.
            if backup_names.OF_ANY.fullmatch(name):
                return True
            if backup_names.MANIFEST_IN_A_ZIP.fullmatch(member):
                with zipped.open(member) as file:
                    if _is_manifest(file):
                        return True
    return False


def _is_manifest(file: IO[bytes]) -> bool:
    found = json.loads(file.read(_LARGEST_MANIFEST))
    return isinstance(found, dict) and found.keys() >= backup_names.MANIFEST_KEYS
