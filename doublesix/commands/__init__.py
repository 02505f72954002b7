"""A module for each command, with `add_arguments(parser)` and `run(args)`, and what they share."""

import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable


class Refused(Exception):
    """The input was refused: the command prints this message and exits with status 1."""


class WrongCall(Exception):
    """The arguments make no sense: the command prints this message and exits with status 2."""


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Return a parser for an argument that is a whole number."""

    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")
        return int(text)

    return parse


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
