"""The `search` bot of another commit, as a rival. It runs in a process of its own.

Run as a script, this file is that process. It gets each position as a record, a format that every
release reads, and gives its bot only the view of the seat in turn.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from engine.bots import HOUSE_BOTS
from engine.moves import Move
from engine.records import Record, read_records, write_record
from engine.view import View


@dataclass
class ReleasedSearch:
    """An `ArenaBot`, and also one of its seats."""

    name: str
    process: subprocess.Popen[str]
    cpu_seconds: float = 0.0
    log: str = ""
    notes: tuple[()] = ()

    def open(self, random_seed: int) -> "ReleasedSearch":
        return ReleasedSearch(self.name, self.process)

    def choose(self, view: View) -> Move:
        assert self.process.stdin
        assert self.process.stdout
        record = write_record(Record("ABCDEFGHIJ"[: view.rules.players], view._match))
        question = [record, view.seat, view.pick(range(1 << 30))]
        print(json.dumps(question), file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            sys.exit(f"The search of {self.name} has stopped.")
        chosen, seconds = json.loads(answer)
        self.cpu_seconds += seconds
        return next(move for move in view.legal if str(move) == chosen)

    def close(self) -> None:
        pass


@contextmanager
def search_of(commit: str) -> Iterator[ReleasedSearch]:
    with TemporaryDirectory() as folder:
        archive = Path(folder, "source.tar")
        if subprocess.call(["git", "archive", "-o", archive, commit]):
            sys.exit(f"Git cannot read the commit {commit}.")
        subprocess.check_call(["tar", "-xf", archive, "-C", folder])
        with subprocess.Popen(
            [sys.executable, "-P", __file__],  # -P keeps this folder's `calendar.py` off the path.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONPATH": folder},
        ) as process:
            yield ReleasedSearch(commit, process)


def _answer() -> None:
    for line in sys.stdin:
        text, seat, seed = json.loads(line)
        [record] = read_records(text)
        assert isinstance(record, Record), record
        started = process_time()
        move = HOUSE_BOTS["search"].strategy(View(record.match, seat, seed))
        print(json.dumps([str(move), process_time() - started]), flush=True)


if __name__ == "__main__":
    _answer()
