"""What the arena needs of a bot's process, however it was started."""

from dataclasses import dataclass
from io import RawIOBase
from typing import Protocol


class LaunchError(OSError):
    """We could not start a bot, or lost hold of it. The match may be played again."""


@dataclass(frozen=True)
class Ending:
    status: int
    """Negative for a signal."""
    cpu_seconds: float
    excess: str = ""
    """If it used too much of something: `memory` or `threads`."""


class Child(Protocol):
    """Its three streams never block."""

    stdin: RawIOBase
    stdout: RawIOBase
    stderr: RawIOBase

    def cpu_seconds(self) -> float: ...

    def queued_seconds(self) -> float:
        """How long it has waited for a free core, or 0 where that is not known."""

    def has_read(self) -> bool:
        """Whether it has taken all that was written to it, or True where that is not known."""

    def end(self) -> Ending:
        """Kill it if it lives. Called once."""
