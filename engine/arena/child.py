"""What the arena needs of a bot's process, however it was started."""

from dataclasses import dataclass
from io import RawIOBase
from typing import Protocol


class LaunchError(OSError):
    """We could not start a bot, or lost contact with it. The match may be played again."""


@dataclass(frozen=True)
class ProcessExit:
    status: int
    """Negative for a signal."""
    cpu_seconds: float
    excess: str = ""
    """If it used too much of something: `memory` or `threads`."""


class Child(Protocol):
    """A bot's process. Its three streams never block."""

    stdin: RawIOBase
    stdout: RawIOBase
    stderr: RawIOBase

    def cpu_seconds(self) -> float: ...

    def queued_seconds(self) -> float:
        """Return how long it has waited for a free core, or 0 where that is not known."""

    def has_read(self) -> bool:
        """Say whether it has read all that was sent to it. True where that is not known."""

    def end(self) -> ProcessExit:
        """Kill it if it is still running. This is called once."""
