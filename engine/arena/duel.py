"""Many matches between the same bots, each deal played once from each seat."""

import os
import signal
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import shake_256
from multiprocessing import Pipe, parent_process
from multiprocessing.connection import Connection, wait
from operator import itemgetter
from threading import Thread
from typing import Any, NamedTuple

from engine.arena.child import LaunchError
from engine.arena.seats import Bot
from engine.arena.table import Played, play_match
from engine.match import side_ahead
from engine.records import Record, write_record
from engine.rules import Rules

MAX_MATCHES = 1_000_000
_RETRIES = 2


class Outcome(NamedTuple):
    """One match of a duel. Its tuples, and `winner`, go by bot and not by seat."""

    deal: int
    hands: int
    decisions: int
    scores: tuple[int, ...]
    winner: int | None
    cpu_seconds: tuple[float, ...]
    faults: tuple[str | None, ...]
    logs: tuple[str, ...]
    record: str
    """Empty unless the duel is `recorded`."""


@dataclass(frozen=True)
class Duel:
    rules: Rules
    bots: Sequence[Bot]
    matches: int
    seed: int
    single_hands: bool = False
    recorded: bool = False

    def run(self, jobs: int = 1) -> Generator[Outcome, None, None]:
        """Play every match, on `jobs` processes. The outcomes and their order never vary."""
        jobs = min(jobs, self.matches)
        if jobs == 1:
            yield from map(self.play, range(self.matches))
            return
        size = min(max(self.matches // (8 * jobs), 1), 100 if self.single_hands else 10)
        stopped, stop = Pipe(duplex=False)
        pending = deque[Future[list[Outcome]]]()
        with stopped, stop, ProcessPoolExecutor(jobs, None, _start_job, (stopped,)) as pool:
            try:
                for first in range(0, self.matches, size):
                    pending.append(pool.submit(self._play_all, range(self.matches)[first:][:size]))
                    if len(pending) > 4 * jobs:
                        yield from pending.popleft().result()
                while pending:
                    yield from pending.popleft().result()
            except BaseException:
                stop.send(None)  # Or leaving would wait for the matches in progress.
                raise

    def _play_all(self, numbers: range) -> list[Outcome]:
        return [self.play(number) for number in numbers]

    def play(self, number: int) -> Outcome:
        """Play the match `number`, counted from 0."""
        count = len(self.bots)
        deal, shift = divmod(number, count)
        seated = [*self.bots[shift:], *self.bots[:shift]]
        by_bot = itemgetter(*range(-shift, count - shift))
        seed = int.from_bytes(shake_256(f"duel {self.seed} {deal}".encode()).digest(16))
        played = self._play_match(seated, seed, shift)
        match, scores = played.match, played.match.scores
        winner = match.winner if match.over else side_ahead(scores)
        record = ""
        if self.recorded:
            names = [seated[self.rules.side_of(seat)].name for seat in range(self.rules.players)]
            record = write_record(Record(names, match, {"Round": str(deal + 1)}))
        return Outcome(
            deal=deal,
            hands=len(match.hands),
            decisions=played.decisions,
            scores=by_bot(scores),
            winner=None if winner is None else (winner + shift) % count,
            cpu_seconds=by_bot(played.cpu_seconds),
            faults=by_bot(played.faults),
            logs=by_bot(played.logs),
            record=record,
        )

    def _play_match(self, seated: Sequence[Bot], seed: int, shift: int) -> Played:
        attempt = partial(
            play_match, self.rules, seated, seed, single_hand=self.single_hands, seating=shift
        )
        for _ in range(_RETRIES):
            with suppress(LaunchError):
                return attempt()
        return attempt()


def _start_job(stopped: "Connection[Any, Any]") -> None:
    """Leave Ctrl-C to the parent, and end at once if it says so or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = parent_process()
    assert parent

    def watch() -> None:
        wait([stopped, parent.sentinel])
        os._exit(1)

    Thread(target=watch, daemon=True).start()
