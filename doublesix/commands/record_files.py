"""What the commands that take record files share: reading them, and reporting refusals."""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from engine.errors import RecordError
from engine.records import MAX_BYTES, Record, decode, read_records


def print_each(file: str, show: Callable[[Record], str], *, as_json: bool) -> int:
    """Print every match of the file, going on after one that is refused. Returns the status."""
    status = 0
    for record in _records_in(file):
        if isinstance(record, Record):
            print(show(record), flush=True)
            continue
        status = 1
        if isinstance(record, OSError):
            print(f"{file}: {record.strerror}", file=sys.stderr)
        elif as_json:
            print(json.dumps({"error": record.message, "line": record.line}))
        else:
            print(f"{file}:{record.line}: {record.message}", file=sys.stderr)
    return status


def title(file: str, record: Record) -> str:
    return f"{file}:{record.line}: {record.match.rules.game}, {' v '.join(record.side_names)}"


def _records_in(file: str) -> Iterator[Record | RecordError | OSError]:
    try:
        if file == "-":
            text = decode(sys.stdin.buffer.read(MAX_BYTES + 1))
        else:
            with Path(file).open("rb") as stream:
                text = decode(stream.read(MAX_BYTES + 1))
    except (OSError, RecordError) as error:
        yield error
    else:
        yield from read_records(text)
