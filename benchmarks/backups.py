"""How long a large site takes to back up and to restore, and a league to remove and bring back.

python -m benchmarks.backups [--matches N]

The league is that of `benchmarks.pages`, on SQLite. A second process enters a score in another
league 20 times a second, and notes its longest wait. The peer is SQLite's own dump of the same
database as SQL, and reading that into an empty one. Times are by the wall clock.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import locks, pages
from benchmarks._site import site_in_process


def steps(scratch: Path) -> locks.Steps:
    from django.db import connection

    from tournaments.accounts import users
    from tournaments.backups import folder
    from tournaments.backups.removed_leagues import listing, removal, revival
    from tournaments.models import League

    script, owner = scratch / "dump.sql", users.ensure_owner()

    def dump() -> None:
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
            database.execute("BEGIN")
            script.write_text("\n".join(database.iterdump()), encoding="utf-8")

    def read_dump() -> None:
        with closing(sqlite3.connect(scratch / "peer.sqlite3")) as database:
            database.executescript(script.read_text(encoding="utf-8"))

    yield "The peer: dumping SQL", dump
    yield "The peer: reading that", read_dump
    yield "A backup, and checking it", partial(folder.make, folder.Reason.BY_HAND)
    (backup,) = folder.kept()
    print(f"  It has {backup.size / 1e6:.0f} MB")
    command = [sys.executable, "-m", "doublesix", "restore", str(backup.path)]
    new_site = os.environ | {"DOUBLESIX_DATA": str(scratch / "new")}
    restore = partial(subprocess.run, command, env=new_site, check=True, capture_output=True)
    yield "`doublesix restore` into a new site", restore
    yield "Removing the league", partial(removal.remove, League.objects.get(slug="large"), owner)
    (removed,) = listing.removed().leagues
    yield "Bringing it back", partial(revival.bring_back, removed.key, owner)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--matches", type=int, default=100_000)
    with site_in_process(), TemporaryDirectory() as scratch:
        pages.build(1, parser.parse_args().matches)
        score = locks.scorer()
        print(f"{'seconds':<44}{'it takes':>9}{'a score waits':>15}", flush=True)
        for title, step in steps(Path(scratch)):
            locks.measure(title, step, score)


if __name__ == "__main__":
    main()
