"""Puts a league's files into a folder that may hold other people's, and takes them out again.

A list in the folder gives the digest of each file that was written there. Nothing else is ever
replaced or deleted. The list is extended before any file is touched, so a kill loses track of none.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock
from pydantic import BaseModel, StringConstraints, ValidationError

from tournaments.errors import Conflict, Invalid
from tournaments.owner import preferences, whole_files

LIST = ".doublesix.json"
FRONT_PAGE = "index.html"

_FileName = Annotated[str, StringConstraints(pattern=r"^(\w[\w.-]*/)*\w[\w.-]*$")]
# A web server may show any of these for the folder, and ours would hide it.
_HOME_PAGE = re.compile(r"(index|default)\.(s?html?|php|aspx?|md)", re.IGNORECASE)
# These lines of a calendar differ each time, although no fixture has changed.
_CALENDAR_STAMPS = re.compile(rb"^(DTSTAMP|SEQUENCE):.*\n", re.MULTILINE)


class _List(BaseModel):
    league: int
    files: dict[_FileName, list[str]] = {}


class Changes(NamedTuple):
    files: int
    written: int
    removed: int


def check(folder: Path, key: int) -> None:
    """Refuse a folder that the league cannot be published in, before any time is spent on it."""
    if folder.resolve().is_relative_to(Path(settings.DATA_FOLDER).resolve()):
        raise Invalid(_("%s is in the site's data folder, which must stay private.") % folder)
    for private in (Path(settings.DATA_FOLDER), preferences.read().second_backup_folder):
        if private and private.resolve().is_relative_to(folder.resolve()):
            raise Invalid(_("%s holds the site's backups, which must stay private.") % folder)
    if folder.exists() and not folder.is_dir():
        raise Invalid(_("%s is a file. Give a folder.") % folder)
    _check_is_reachable(folder)
    listed = _read_list(folder, key)
    if listed.league != key:
        raise Conflict(_("%s holds another league's pages. Choose another folder.") % folder)
    for each in folder.glob("*"):
        if _HOME_PAGE.fullmatch(each.name) and not _digest_if_ours(folder, each.name, listed):
            raise _in_the_way(each)


def write(folder: Path, key: int, files: Mapping[str, bytes]) -> Changes:
    """Make the folder hold these files, in their order. Those that it has are left untouched."""
    with _lock(folder):
        check(folder, key)
        listed = _read_list(folder, key)
        wanted = {name: _digest(name, data) for name, data in files.items()}
        found = {name: _digest_if_ours(folder, name, listed) for name in files}
        for name in files:
            if not found[name] and (other := _obstacle(folder, name)):
                raise _in_the_way(other)
        # New pages come first, so that no page links to one that is not there yet.
        changed = [name for name in files if found[name] != wanted[name]]
        changed.sort(key=lambda name: bool(found[name]))
        folder.mkdir(exist_ok=True)
        for name in (name for name, digests in listed.files.items() if len(digests) > 1):
            whole_files.unfinished_copy(folder / name).unlink(missing_ok=True)
        either = {name: [found[name], wanted[name]] for name in changed}
        _write_list(folder, _List(league=key, files=listed.files | either))
        for name in changed:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with whole_files.writing(folder / name) as file:
                file.write(files[name])
        removed = sum(_remove(folder, name, listed) for name in listed.files if name not in files)
        _write_list(folder, _List(league=key, files={n: [each] for n, each in wanted.items()}))
        return Changes(len(files), len(changed), removed)


def withdraw(folder: Path, key: int) -> None:
    """Delete the league's files, if the folder has any."""
    with _lock(folder):
        _check_is_reachable(folder)
        listed = _read_list(folder, key)
        if listed.league == key:
            for name in listed.files:
                _remove(folder, name, listed)
            whole_files.unfinished_copy(folder / LIST).unlink(missing_ok=True)
            (folder / LIST).unlink(missing_ok=True)


def is_published(folder: Path) -> bool:
    """Say whether the folder is, or is inside, one that a league is published in."""
    kept = {each.folder.resolve() for each in preferences.read().published_folders}
    places = (folder.resolve(), *folder.resolve().parents)
    return any(place in kept or (place / LIST).exists() for place in places)


def _check_is_reachable(folder: Path) -> None:
    """Folders above it are never made: they may be on a drive that is not plugged in."""
    if not folder.resolve().parent.is_dir():
        raise Invalid(_("There is no folder %s. Make it, or connect its drive.") % folder.parent)


def _lock(folder: Path) -> FileLock:
    name = sha256(bytes(folder.resolve())).hexdigest()[:16]
    return FileLock(Path(settings.DATA_FOLDER) / "publishing" / f"{name}.lock")


def _read_list(folder: Path, key: int) -> _List:
    try:
        return _List.model_validate_json((folder / LIST).read_bytes())
    except FileNotFoundError:
        return _List(league=key)
    except ValidationError:
        message = _("%s is damaged. Delete the published files and that one, and publish again.")
        raise Conflict(message % (folder / LIST)) from None


def _write_list(folder: Path, listed: _List) -> None:
    path, data = folder / LIST, listed.model_dump_json().encode()
    whole_files.unfinished_copy(path).unlink(missing_ok=True)
    if not path.exists() or path.read_bytes() != data:
        with whole_files.writing(path) as file:
            file.write(data)


def _digest(name: str, data: bytes) -> str:
    meaning = _CALENDAR_STAMPS.sub(b"", data) if name.endswith(".ics") else data
    return sha256(meaning).hexdigest()[:20]


def _digest_if_ours(folder: Path, name: str, listed: _List) -> str:
    if name not in listed.files or not (folder / name).is_file():
        return ""
    digest = _digest(name, (folder / name).read_bytes())
    return digest if digest in listed.files[name] else ""


def _obstacle(folder: Path, name: str) -> Path | None:
    """Find what is where a new file should go, or is no plain folder where one is needed."""
    path = folder / name
    if path.is_symlink() or path.exists():
        return path
    above = (folder / each for each in Path(name).parents[:-1])
    return next((each for each in above if each.is_symlink() or each.is_file()), None)


def _in_the_way(path: Path) -> Conflict:
    message = _(
        "%s was not made by Doublesix, or has been changed since, so nothing was written. "
        "Move it away, or choose a folder for the league alone."
    )
    return Conflict(message % path)


def _remove(folder: Path, name: str, listed: _List) -> bool:
    path = folder / name
    if is_ours := bool(_digest_if_ours(folder, name, listed)):
        path.unlink()
    whole_files.unfinished_copy(path).unlink(missing_ok=True)
    with suppress(OSError):  # It stops at the first folder that holds anything.
        for above in Path(name).parents[:-1]:
            (folder / above).rmdir()
    return is_ours
