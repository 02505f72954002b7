"""Duels and round robins: many matches between the same bots, each deal played from each seat."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent import futures
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_256
from itertools import combinations
from multiprocessing import Pipe, parent_process
from multiprocessing.connection import Connection, wait
from operator import itemgetter
from threading import Lock, Thread
from typing import Any, NamedTuple

from engine.arena.child import LaunchError
from engine.arena.seats import ArenaBot
from engine.arena.table import PlayedMatch, play_match
from engine.match import RefereedMatch
from engine.match_rules import Rules
from engine.records import Record, write_record

MAX_MATCHES = 1_000_000

_between_matches = Lock()
"""A job holds this while it may be sending. The pool would wait for ever after half a message."""


class DuelMatch(NamedTuple):
    """One match of a duel. Its tuples and `winner` are in the order of the bots, not the seats."""

    deal: int
    hands: int
    decisions: int
    winner: int | None
    scores: tuple[int, ...]
    cpu_seconds: tuple[float, ...]
    faults: tuple[str | None, ...]
    logs: tuple[str, ...]
    record: str
    """Empty unless the duel is `recorded`."""


@dataclass(frozen=True)
class Duel:
    rules: Rules
    bots: Sequence[ArenaBot]
    matches: int
    seed: int
    single_hands: bool = False
    recorded: bool = False

    def run(self, jobs: int = 1) -> Generator[DuelMatch, None, None]:
        """Play every match, on `jobs` processes. The outcomes and their order never vary."""
        jobs = min(jobs, self.matches)
        if jobs == 1:
            yield from map(self.play, range(self.matches))
            return
        size = min(max(self.matches // (8 * jobs), 1), 100 if self.single_hands else 10)
        stopped, stop = Pipe(duplex=False)
        pending = deque[Future[list[DuelMatch]]]()
        with (
            stopped,
            stop,
            ProcessPoolExecutor(jobs, initializer=_start_job, initargs=(stopped,)) as pool,
        ):
            try:
                for first in range(0, self.matches, size):
                    pending.append(pool.submit(self._play_all, range(self.matches)[first:][:size]))
                    if len(pending) > 4 * jobs:
                        yield from _result(pending.popleft())
                while pending:
                    yield from _result(pending.popleft())
            except BaseException:
                # Otherwise closing the pool would wait for the matches in progress.
                stop.send(None)
                raise

    def _play_all(self, numbers: range) -> list[DuelMatch]:
        """This runs in a job, which may be ended at any point of it."""
        _between_matches.release()
        try:
            return [self.play(number) for number in numbers]
        finally:
            _between_matches.acquire()

    def play(self, number: int) -> DuelMatch:
        """Play the match `number`, counted from 0."""
        deal, shift = divmod(number, len(self.bots))
        seated, by_bot = self._seatings[shift]
        seed = int.from_bytes(shake_256(f"duel {self.seed} {deal}".encode()).digest(16))
        played = self._play_with_retries(seated, seed, shift)
        match, decisions, cpu_seconds, faults, logs, _notes = played
        if (winner := _sole_winner(match)) is not None:
            winner = (winner + shift) % len(seated)
        record = ""
        if self.recorded:
            names = [seated[side].name for side in self.rules.seat_sides]
            record = write_record(Record(names, match, {"Round": str(deal + 1)}))
        per_bot = by_bot(match.scores), by_bot(cpu_seconds), by_bot(faults), by_bot(logs)
        return DuelMatch(deal, len(match.hands), decisions, winner, *per_bot, record)

    @cached_property
    def _seatings(self) -> list[tuple[list[ArenaBot], Callable[[Sequence[Any]], Any]]]:
        """For each shift, the bots by side and a function that reorders a side's values by bot."""
        bots, count = list(self.bots), len(self.bots)
        return [(bots[n:] + bots[:n], itemgetter(*range(-n, count - n))) for n in range(count)]

    def _play_with_retries(
        self, bots: Sequence[ArenaBot], seed: int, shift: int, retries: int = 2
    ) -> PlayedMatch:
        try:
            return play_match(self.rules, bots, seed, single_hand=self.single_hands, seating=shift)
        except LaunchError:
            if not retries:
                raise
            return self._play_with_retries(bots, seed, shift, retries - 1)


class RoundRobin(Duel):
    """Shares `matches` equally among the pairs, which play in order, each on deals of its own."""

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.bots)), 2))

    @property
    def matches_a_pair(self) -> int:
        return self.matches // len(self.pairs)

    def duel(self, pair: int) -> Duel:
        bots = [self.bots[index] for index in self.pairs[pair]]
        seed = self.seed * len(self.pairs) + pair
        return Duel(self.rules, bots, self.matches_a_pair, seed, self.single_hands, self.recorded)

    def play(self, number: int) -> DuelMatch:
        """Play a match as its pair's duel does. Only `logs` has a place for every bot."""
        pair, number = divmod(number, self.matches_a_pair)
        outcome = self.duel(pair).play(number)
        logs = dict(zip(self.pairs[pair], outcome.logs, strict=True))
        return outcome._replace(logs=tuple(logs.get(index, "") for index in range(len(self.bots))))


def _sole_winner(match: RefereedMatch) -> int | None:
    """Return the side ahead. Sides that a forfeit leaves level draw, as they do in standings."""
    ahead, stayed = match.side_ahead, match.scores
    if ahead is None or match.forfeiter is None:
        return ahead
    del stayed[match.rules.side_of(match.forfeiter)]
    return ahead if stayed.count(match.scores[ahead]) == 1 else None


def _result(future: Future[list[DuelMatch]]) -> list[DuelMatch]:
    while not future.done():  # Windows notices Ctrl-C only between waits.
        futures.wait([future], timeout=0.2)
    return future.result()


def _start_job(stopped: "Connection[Any, Any]") -> None:
    """Ignore Ctrl-C, and exit when the parent is killed, or asks for that during a match."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = parent_process()
    assert parent
    _between_matches.acquire()

    def watch() -> None:
        wait([stopped, parent.sentinel])
        while parent.is_alive() and not _between_matches.acquire(timeout=0.1):
            pass
        os._exit(1)

    Thread(target=watch, daemon=True).start()
