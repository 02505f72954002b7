"""`doublesix backup`: the whole site into one file."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from doublesix.commands import Refused
from tournaments.backups import archives, folder, upgrades


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a zip; it holds password hashes")


def run(args: argparse.Namespace) -> int:
    if not args.file.parent.is_dir() or args.file.is_dir():
        raise Refused(f"{args.file}: name a file in a folder that exists")
    upgrades.refuse_later_database()
    # Made beside it and then moved, so that a failure never spoils the last good backup.
    with TemporaryDirectory(dir=args.file.parent, prefix=".backup-") as scratch:
        draft = Path(scratch) / "backup"
        with folder.checked_file(draft) as file:
            rows = archives.write(file)
        draft.replace(args.file)
    print(f"Backed up {rows:,} rows to {args.file} (format {archives.FORMAT}).")
    return 0
