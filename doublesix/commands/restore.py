"""`doublesix restore`: a backup into an empty site."""

import argparse
from pathlib import Path

from doublesix import backups
from doublesix.commands import Refused


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    with args.file.open("rb") as file:
        try:
            rows = backups.restore(file)
        except Refused as refusal:
            raise Refused(f"{args.file}: {refusal} Nothing was restored.") from refusal
    print(f"Restored {rows:,} rows from {args.file}.")
    return 0
