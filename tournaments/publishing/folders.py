"""Puts a league's files into a folder that may hold other people's, and takes them out again.

A list in the folder gives the digest of each file that was written there. Nothing else is ever
replaced or deleted. The list is extended before any file is touched, so a kill loses track of none.
When a league is withdrawn, pages that somebody has edited or copied are moved out of the folder.
"""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock
from pydantic import BaseModel, StringConstraints, ValidationError

from tournaments.errors import Conflict, Invalid
from tournaments.owner import preferences, whole_files
from tournaments.publishing import backup_files

LIST = ".doublesix.json"
FRONT_PAGE = "index.html"
_MOST_NAMED = 10

_FileName = Annotated[str, StringConstraints(pattern=r"^(\w[\w.-]*/)*\w[\w.-]*$")]
# A web server may show any of these for the folder, and ours would hide it.
_HOME_PAGE = re.compile(r"(index|default)\.(s?html?|php|aspx?|md)", re.IGNORECASE)
# These lines of a calendar differ each time, although no fixture has changed.
_CALENDAR_STAMPS = re.compile(rb"^(DTSTAMP|SEQUENCE):.*\n", re.MULTILINE)
# Every published page has the first of these, and every calendar the second.
_OUR_MARK = re.compile(rb"""class=["']wrap published["']|^PRODID:.*Doublesix""", re.MULTILINE)
_PAGE_OR_COPY = re.compile(r"\.(html?|ics)\b", re.IGNORECASE)  # Also `index.html.bak`.


class _List(BaseModel):
    league: int
    files: dict[_FileName, list[str]] = {}


class Changes(NamedTuple):
    files: int
    written: int
    removed: int


def check(folder: Path, key: int) -> None:
    """Refuse a folder that the league cannot be published in, before any time is spent on it."""
    if folder.resolve().is_relative_to(settings.DATA_FOLDER.resolve()):
        raise Invalid(_("%s is in the site's data folder, which must stay private.") % folder)
    for private in (settings.DATA_FOLDER, preferences.read().second_backup_folder):
        if private and private.resolve().is_relative_to(folder.resolve()):
            raise Invalid(_("%s holds the site's backups, which must stay private.") % folder)
    if folder.exists() and not folder.is_dir():
        raise Invalid(_("%s is a file. Give a folder.") % folder)
    _check_is_reachable(folder)
    if backup := backup_files.first_in(folder):
        message = _("%s is a backup, which must stay private. Move it out of the folder.")
        raise Conflict(message % backup)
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
        old = {name: digests for name, digests in listed.files.items() if name not in files}
        removed = sum(_remove(folder, name, listed) for name in old)
        # An old page that was edited stays listed, so that it can still be withdrawn.
        edited = {name: digests for name, digests in old.items() if (folder / name).is_file()}
        written = {name: [digest] for name, digest in wanted.items()}
        _write_list(folder, _List(league=key, files=edited | written))
        return Changes(len(files), len(changed), removed)


def withdraw(folder: Path, key: int) -> list[str]:
    """Take the league's files out, and name those that stay because they may be somebody else's."""
    with _lock(folder):
        _check_is_reachable(folder)
        listed = _read_list(folder, key)
        if listed.league != key:
            return []
        our_folders = {(folder / name).parent for name in listed.files}
        aside = edited_pages(key) / f"{timezone.now():%Y-%m-%d-%H%M%S.%f}"
        stuck = set()
        for name in listed.files:
            try:
                _remove(folder, name, listed)
            except OSError:
                stuck.add(name)
        left = set()
        for path in list(_marked_pages(folder)):
            name = path.relative_to(folder).as_posix()
            if path.parent not in our_folders:
                left.add(name)
            elif name not in stuck:
                try:
                    (aside / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.move(path, aside / name)
                    _remove_empty_folders(folder, name)
                except OSError:
                    stuck.add(name)
        if stuck:
            message = _("These files could not be taken out of the folder: %s.")
            raise Conflict(message % some_of(sorted(stuck)))
        whole_files.unfinished_copy(folder / LIST).unlink(missing_ok=True)
        (folder / LIST).unlink(missing_ok=True)
        return sorted(left | {name for name in listed.files if (folder / name).is_file()})


def edited_pages(key: int) -> Path:
    """Return the private folder that takes a withdrawn league's edited pages."""
    return settings.DATA_FOLDER / "publishing" / "edited" / str(key)


def some_of(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))


def lacks_files(folder: Path, key: int) -> bool:
    """Say whether any file that was written has gone. Only the list is read."""
    try:
        names = _read_list(folder, key).files
        return not names or not all((folder / name).is_file() for name in names)
    except (OSError, Conflict):
        return True


def published_inside(folder: Path) -> Path | None:
    """Find a published folder. The command's are sought only near the top: a drive may be vast."""
    kept = (each.folder for each in preferences.read().published_folders)
    inside = (each for each in kept if each.resolve().is_relative_to(folder.resolve()))
    lists = (each for depth in (1, 2, 3) for each in folder.glob("*/" * depth + LIST))
    return next(inside, None) or next((each.parent for each in lists), None)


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
    return FileLock(settings.DATA_FOLDER / "publishing" / f"{name}.lock")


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
    _remove_empty_folders(folder, name)
    return is_ours


def _remove_empty_folders(folder: Path, name: str) -> None:
    with suppress(OSError):  # It stops at the first folder that holds anything.
        for above in Path(name).parents[:-1]:
            (folder / above).rmdir()


def _marked_pages(folder: Path) -> Iterator[Path]:
    """Yield the pages and calendars that began as ours, except in another league's folder."""
    for above, inner, names in os.walk(folder):
        if LIST in names and Path(above) != folder:
            inner.clear()
            continue
        for path in (Path(above, name) for name in names if _PAGE_OR_COPY.search(name)):
            with suppress(OSError):
                if path.is_file() and _OUR_MARK.search(path.read_bytes()):
                    yield path
