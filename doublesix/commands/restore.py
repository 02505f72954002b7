"""`doublesix restore`: a backup into an empty site."""

import argparse
from pathlib import Path

from doublesix.commands import Refused
from tournaments.backups import restoring
from tournaments.errors import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    if args.file.is_dir():
        raise Refused(
            f"{args.file} is a folder. If it is a backup that was unzipped, zip it again."
        )
    try:
        rows = restoring.fill_empty_site(args.file)
    except Refusal as refusal:
        raise Refused(f"{args.file}: {refusal} Nothing was restored.") from refusal
    print(f"Restored {rows:,} rows from {args.file}.")
    return 0
