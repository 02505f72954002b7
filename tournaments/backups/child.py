"""Runs long work in a process of its own (`__main__.py`), so that it holds up no page."""

import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.backups import folder
from tournaments.errors import Invalid

REFUSED = 3  # The exit status, after the refusal has been printed.
_ROOM_FOR_A_BYTE = 4  # The rows, their indexes, SQLite's log and the new backup.


def make(reason: folder.Reason) -> None:
    """Do as `folder.make` does."""
    try:
        _run("make", reason)
    except (Invalid, OSError) as error:
        raise folder.note_failure(error) from error


@contextmanager
def up_to_date(backup: Path, league_id: int | None = None) -> Iterator[Path]:
    """Yield a copy of a backup, or of one of its leagues, migrated in a database of its own."""
    with zipfile.ZipFile(backup) as zipped:
        unpacked = sum(file.file_size for file in zipped.infolist())
    folder.require_room(settings.DATA_FOLDER, _ROOM_FOR_A_BYTE * unpacked)
    with TemporaryDirectory(dir=settings.DATA_FOLDER, prefix=".restoring-") as scratch:
        newer = Path(scratch) / "backup.zip"
        work = ["migrate"] if league_id is None else ["extract", str(league_id)]
        _run(*work, str(backup.resolve()), str(newer), DOUBLESIX_DATA=scratch, DATABASE_URL="")
        yield newer


def _run(*arguments: str, **environment: str) -> None:
    done = subprocess.run(
        [sys.executable, "-P", "-m", "tournaments.backups", get_language() or "en", *arguments],
        env=os.environ
        | {"DJANGO_SETTINGS_MODULE": "doublesix.settings", "PYTHONUTF8": "1"}
        | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode == REFUSED:
        raise Invalid(done.stdout.strip())
    if done.returncode:
        last_words = done.stderr.strip().rpartition("\n")[2] or done.returncode
        raise Invalid(_("The work was cut short (%s).") % last_words)
