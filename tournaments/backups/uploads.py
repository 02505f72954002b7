"""A backup that the owner has uploaded, which waits in the backups folder for their answer."""

import shutil
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from tournaments.backups import archives, folder
from tournaments.errors import Conflict, Invalid


def path() -> Path:
    return folder.path() / "uploaded-to-restore.zip"


def keep(file: IO[bytes], size: int) -> None:
    """Check the backup, and keep it in the place of any earlier upload."""
    with archives.opened(file) as archive:
        if archive.of_removed_league is not None:
            raise Invalid(
                _(
                    "This is the copy of one removed league, and would replace the whole site. "
                    "Bring the league back under “Your site”, with “See the removed leagues”."
                )
            )
        archive.check()
    file.seek(0)
    try:
        folder.path().mkdir(mode=0o700, exist_ok=True)
        folder.require_room(folder.path(), size)
        with folder.turn(), folder.private_file(path()) as kept:
            shutil.copyfileobj(file, kept)
    except OSError as error:
        raise Conflict(_(folder.cause_of(error))) from error
