"""How the last backup went. It is in a file, which processes share and a restore leaves alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from filelock import FileLock
from pydantic import BaseModel, ValidationError

from tournaments.owner import whole_files


class Status(BaseModel):
    name: str = ""
    fingerprint: str = ""  # Of the site, when that backup was begun.
    seconds: float = 0
    failure: str = ""
    copied_to: str = ""  # The last copy in the second folder.
    copied_until: datetime | None = None  # The backups that were made after it are to be copied.
    copy_failure: str = ""


# On a disk that is quite full, this process is the only place left to note a failure. Such a note
# holds for as long as the file still says what it said then.
_unwritten: dict[tuple[Path, str], Status] = {}


def read() -> Status:
    stored = _stored()
    if noted := _unwritten.get((_path(), stored)):
        return noted.model_copy()
    try:
        return Status.model_validate_json(stored)
    except ValidationError:
        return Status()


@contextmanager
def changing() -> Iterator[Status]:
    with FileLock(_path().with_suffix(".lock")):
        noted = read()
        yield noted
        _unwritten.clear()
        try:
            with whole_files.writing(_path()) as file:
                file.write(noted.model_dump_json(indent=1).encode())
        except OSError:
            _unwritten[_path(), _stored()] = noted


def _stored() -> str:
    try:
        return _path().read_text("utf-8", errors="replace")
    except OSError:
        return ""


def _path() -> Path:
    return settings.DATA_FOLDER / "backup-status.json"
