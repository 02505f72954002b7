"""Many matches between the same bots, each deal played once from each seat."""

import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from hashlib import shake_256

from engine.arena.seats import Bot
from engine.arena.table import play_match
from engine.match import side_ahead
from engine.records import Record, write_record
from engine.rules import Rules

MAX_MATCHES = 1_000_000


@dataclass(frozen=True)
class Outcome:
    """One match of a duel. Its tuples, and `winner`, go by bot and not by seat."""

    deal: int
    hands: int
    decisions: int
    scores: tuple[int, ...]
    winner: int | None
    cpu_seconds: tuple[float, ...]
    faults: tuple[str | None, ...]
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

    def run(self, jobs: int = 1) -> Iterator[Outcome]:
        """Play every match, on `jobs` processes. The outcomes and their order never vary."""
        jobs = min(jobs, self.matches)
        if jobs == 1:
            yield from map(self.play, range(self.matches))
            return
        # Ctrl-C is for the parent, which cancels what has not started.
        pool = ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        batch = min(max(self.matches // (8 * jobs), 1), 100 if self.single_hands else 10)
        try:
            yield from pool.map(self.play, range(self.matches), chunksize=batch)
        finally:
            pool.shutdown(cancel_futures=True)

    def play(self, number: int) -> Outcome:
        """Play the match `number`, counted from 0."""
        count = len(self.bots)
        deal, shift = divmod(number, count)
        seated = [self.bots[(side + shift) % count] for side in range(count)]
        sides = [(bot - shift) % count for bot in range(count)]
        seed = int.from_bytes(shake_256(f"duel {self.seed} {deal}".encode()).digest(16))
        played = play_match(self.rules, seated, seed, single_hand=self.single_hands, seating=shift)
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
            scores=tuple(scores[side] for side in sides),
            winner=None if winner is None else sides.index(winner),
            cpu_seconds=tuple(played.cpu_seconds[side] for side in sides),
            faults=tuple(played.faults[side] for side in sides),
            record=record,
        )
