"""What the arena asks of a bot, and how a bot in this process provides it."""

from collections.abc import Callable
from dataclasses import dataclass
from time import thread_time
from typing import Protocol

from engine.moves import Move
from engine.view import View


class BotFault(Exception):
    """The bot is to blame, and forfeits. Any other exception is ours, and costs it nothing."""

    def __init__(self, reason: str, log: str = "") -> None:
        """`log` is for a bot that fails to open, and so leaves no player to ask."""
        super().__init__(reason)
        self.log = log


class Player(Protocol):
    """A bot in one seat for one match. Partners are separate players."""

    @property
    def cpu_seconds(self) -> float:
        """The time used, which is read after `close`."""

    @property
    def log(self) -> str:
        """The end of what it printed, which is read after `close`."""

    def choose(self, view: View) -> Move:
        """Answer with one of `view.legal`, or raise `BotFault`."""

    def close(self) -> None:
        """Called once, however the match ends. It must not raise."""


class Bot(Protocol):
    @property
    def name(self) -> str: ...

    def open(self, random_seed: int) -> Player:
        """Start afresh for one seat of one match, or raise `BotFault`."""


Strategy = Callable[[View], Move]


@dataclass(frozen=True)
class HouseBot:
    """A trusted function that runs in this process."""

    name: str
    strategy: Strategy
    clock: Callable[[], float] = thread_time

    def open(self, random_seed: int) -> Player:
        return _HousePlayer(self.strategy, self.clock)


@dataclass(slots=True)
class _HousePlayer:
    strategy: Strategy
    clock: Callable[[], float]
    cpu_seconds: float = 0.0
    log: str = ""

    def choose(self, view: View) -> Move:
        strategy, clock = self.strategy, self.clock
        started = clock()
        move = strategy(view)
        self.cpu_seconds += clock() - started
        return move

    def close(self) -> None:
        pass
