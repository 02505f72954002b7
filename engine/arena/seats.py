"""What the arena asks of a bot, and how a bot in this process provides it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter, thread_time
from typing import Any, Protocol

from engine.arena.notes import MoveNote
from engine.moves import Move
from engine.view import View

_SAMPLE_ONE_IN = 16


class BotFault(Exception):
    """The bot did wrong, and forfeits. Any other exception is our fault, and is no forfeit."""

    def __init__(self, reason: str, log: str = "") -> None:
        """Pass `log` when a bot fails to open, since there is then no seat to ask for it."""
        super().__init__(reason)
        self.log = log


class SeatedBot(Protocol):
    """A bot in one seat for one match. Two partners are two of these."""

    @property
    def cpu_seconds(self) -> float:
        """The time used, which is read after `close`."""

    @property
    def log(self) -> str:
        """The end of what it printed, which is read after `close`."""

    @property
    def notes(self) -> Sequence[MoveNote]:
        """A note on each of its latest answers. A house bot keeps none."""

    def choose(self, view: View) -> Move:
        """Answer with one of `view.legal`, or raise `BotFault`."""

    def close(self) -> None:
        """Free its resources, and never raise. This is called once, however the match ends."""


class ArenaBot(Protocol):
    @property
    def name(self) -> str: ...

    def open(self, random_seed: int) -> SeatedBot:
        """Start anew for one seat of one match, or raise `BotFault`."""


Strategy = Callable[[View], Move]


@dataclass(frozen=True)
class HouseBot:
    """A trusted function that runs in this process."""

    name: str
    strategy: Strategy
    is_instant: bool = False
    """True if it moves faster than a clock is read. Its time is then estimated from a sample."""

    def open(self, random_seed: int) -> SeatedBot:
        seat = _HouseSeat(self.strategy)
        if not self.is_instant:
            seat.measure(thread_time, 1)
        elif random_seed % _SAMPLE_ONE_IN == 0:
            seat.measure(perf_counter, _SAMPLE_ONE_IN)
        return seat


class _HouseSeat:
    cpu_seconds, log = 0.0, ""
    notes: Sequence[MoveNote] = ()

    def __init__(self, strategy: Strategy) -> None:
        self.choose: Any = strategy

    def measure(self, clock: Callable[[], float], weight: int) -> None:
        strategy: Strategy = self.choose

        def timed(view: View) -> Move:
            started = clock()
            move = strategy(view)
            self.cpu_seconds += weight * (clock() - started)
            return move

        self.choose = timed

    def close(self) -> None:
        del self.choose  # A timed strategy refers to this seat, and the cycle would keep it alive.
