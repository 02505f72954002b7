"""What the commands that take record files share: reading them, and reporting refusals."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path

from engine.errors import RecordError
from engine.records import MAX_BYTES, Record, decode, read_records


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each match")
    add_encoding(parser)


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", type=_encoding, help="such as cp1252 (default: guessed)")


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{name!r} is not an encoding, such as utf-8") from None
    return name


def print_each(file: str, show: Callable[[Record], str], args: argparse.Namespace) -> int:
    """Print every match of the file, also after one that is refused. Return the exit status."""
    status = 0
    for record in records_in(file, args.encoding):
        if isinstance(record, Record):
            print(show(record), flush=True)
            continue
        status = 1
        if isinstance(record, OSError):
            print(f"{file}: {record.strerror}", file=sys.stderr)
        elif args.json:
            print(json.dumps({"error": record.message, "line": record.line}))
        else:
            print(f"{file}:{record.line}: {record.message}", file=sys.stderr)
    return status


def title(file: str, record: Record) -> str:
    return f"{file}:{record.line}: {record}"


def records_in(file: str, encoding: str | None) -> Iterator[Record | RecordError | OSError]:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            text = decode(stream.read(MAX_BYTES + 1), encoding)
    except (OSError, RecordError) as error:
        yield error
    else:
        yield from read_records(text)
