"""Getting a copy of one league that fits today's tables, from an older copy or a whole backup.

A child process loads the file into a scratch SQLite database, migrates that, and copies the league.
"""

import logging
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils.translation import gettext as _

import tournaments
from tournaments.backups import archives, restoring, schema
from tournaments.backups.removed_leagues import copies
from tournaments.backups.removed_leagues.listing import RemovedLeague
from tournaments.errors import Conflict

logger = logging.getLogger(__name__)

_LONGEST = 1800  # Seconds.
_BYTES_FOR_A_BYTE = 4  # The rows, their indexes, SQLite's log, and a table that is being rebuilt.
_SPARE_BYTES = 50_000_000
_CHILD = (
    f"import django, sys; django.setup(); from {__name__} import extract; extract(*sys.argv[1:])"
)


@contextmanager
def up_to_date(league: RemovedLeague) -> Iterator[Path]:
    """Yield a file that holds only this league. One caller at a time may use this."""
    with league.file.open("rb") as file, archives.opened(file) as archive:
        fits = league.is_from_removal and archive.migration == schema.applied()
    if fits:
        yield league.file
        return
    clear_scratch()
    _check_space(league.file)
    _scratch().mkdir(mode=0o700, exist_ok=True)
    try:
        _run_child(league, target := _scratch() / "league.zip")
        yield target
    finally:
        clear_scratch()


def clear_scratch() -> None:
    shutil.rmtree(_scratch(), ignore_errors=True)


def extract(source: str, league_id: str, target: str) -> None:
    """Do the child's work."""
    if Path(connection.settings_dict["NAME"]).parent != Path(target).parent:
        raise RuntimeError("This is not the scratch database.")
    with Path(source).open("rb") as file:
        restoring.fill_empty_site(file)
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    with Path(target).open("wb") as file:
        copies.write(file, int(league_id))


def _scratch() -> Path:
    return Path(settings.DATA_FOLDER).resolve() / "reviving"


def _check_space(file: Path) -> None:
    with zipfile.ZipFile(file) as zipped:
        needed = _BYTES_FOR_A_BYTE * sum(part.file_size for part in zipped.infolist())
    if shutil.disk_usage(settings.DATA_FOLDER).free < needed + _SPARE_BYTES:
        text = _("Opening %(file)s needs %(size)d MB of free disk. Make room, and try again.")
        raise Conflict(text % {"file": file.name, "size": (needed + _SPARE_BYTES) // 1_000_000 + 1})


def _run_child(league: RemovedLeague, target: Path) -> None:
    code = [str(Path(tournaments.__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "doublesix.settings",
        "DOUBLESIX_DATA": str(target.parent),
        "DATABASE_URL": "",
        "REDIS_URL": "",
        "PYTHONPATH": os.pathsep.join(filter(None, code)),
    }
    command = [sys.executable, "-P", "-c", _CHILD, str(league.file), str(league.id), str(target)]
    try:
        subprocess.run(command, env=environment, capture_output=True, timeout=_LONGEST, check=True)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        said = (error.stderr or b"").decode(errors="replace")
        logger.error("%s could not be opened: %s\n%s", league.file, error, said)
        text = _("%s could not be opened, so nothing was changed. The site's log says why.")
        raise Conflict(text % league.file.name) from error
