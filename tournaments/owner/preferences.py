"""What the owner has chosen for this machine, in a file in the data folder.

These are not in the database: a restore must leave them alone, and a backup that is opened on
another machine must not make that one write to folders or listen to its network.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock
from pydantic import BaseModel, ValidationError

from tournaments.errors import Conflict
from tournaments.owner import whole_files


class PublishedFolder(BaseModel):
    league_key: int  # See `leagues/lasting_keys.py`.
    league_name: str  # For the owner's page, once the league has been removed.
    folder: Path


class Preferences(BaseModel):
    phones_may_connect: bool = False

    second_backup_folder: Path | None = None

    published_folders: list[PublishedFolder] = []


def read() -> Preferences:
    try:
        return Preferences.model_validate_json(_path().read_bytes())
    except FileNotFoundError:
        return Preferences()
    except ValidationError as error:
        damaged = _("The file %s is damaged. Remove it, and choose again on the page “Your site”.")
        raise Conflict(damaged % _path()) from error


@contextmanager
def changing() -> Iterator[Preferences]:
    """Yield the preferences, and store them as the caller leaves them."""
    with FileLock(_path().with_suffix(".lock")):
        preferences = read()
        yield preferences
        with whole_files.writing(_path()) as file:
            file.write(preferences.model_dump_json(indent=1).encode())


def _path() -> Path:
    return settings.DATA_FOLDER / "preferences.json"
