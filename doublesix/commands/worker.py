"""`doublesix worker`: workers without the site."""

import argparse
import sys
import time
from contextlib import suppress

from doublesix import site
from doublesix.commands import cores, whole_number
from doublesix.worker import supervisor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs",
        type=whole_number(1, supervisor.MOST_JOBS),
        default=cores(),
        metavar="N",
        help="how many matches to play at once; default: one for each core",
    )


def run(args: argparse.Namespace) -> int:
    site.migrate()
    with suppress(KeyboardInterrupt), supervisor.worker(args.jobs):
        print(f"Workers running: {args.jobs}. Ctrl-C stops them.", file=sys.stderr, flush=True)
        while True:  # On Windows, Ctrl-C interrupts a sleep but not a wait for a lock.
            time.sleep(3600)
    return 0
