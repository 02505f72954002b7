"""How the last backup went. It is in a file, which processes share and a restore leaves alone."""

from collections.abc import Iterator
from contextlib import contextmanager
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
    copy_failure: str = ""


# On a disk that is quite full, this process is the only place left to note a failure.
_unwritten: dict[Path, Status] = {}


def read() -> Status:
    if noted := _unwritten.get(_path()):
        return noted.model_copy()
    try:
        return Status.model_validate_json(_path().read_bytes())
    except (OSError, ValidationError):
        return Status()


@contextmanager
def changing() -> Iterator[Status]:
    with FileLock(_path().with_suffix(".lock")):
        noted = read()
        yield noted
        try:
            with whole_files.writing(_path()) as file:
                file.write(noted.model_dump_json(indent=1).encode())
            _unwritten.pop(_path(), None)
        except OSError:
            _unwritten[_path()] = noted


def _path() -> Path:
    return Path(settings.DATA_FOLDER) / "backup-status.json"
