"""What a bot may use."""

import os
from dataclasses import dataclass, fields
from math import nan
from typing import Any, Self

from engine.errors import DominoError

MB = 2**20
_MOST = 1_000_000


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 10
    """For one seat in one match, once it has started."""
    start_seconds: float = 5
    answer_seconds: float = 10
    """By the wall clock, for any one answer."""
    memory_mb: int = 512
    upload_mb: int = 50
    """For the file, and again for all that it unpacks to."""

    @property
    def waiting_seconds(self) -> float:
        """How long a seat's answers may take in one match, by the wall clock."""
        return 2 * self.cpu_seconds + self.answer_seconds

    @classmethod
    def from_environment(cls) -> Self:
        """Read limits from variables such as `DOUBLESIX_BOT_CPU_SECONDS`, or use the defaults."""
        values: dict[str, Any] = {}
        for field in fields(cls):
            variable = f"DOUBLESIX_BOT_{field.name.upper()}"
            if not (text := os.environ.get(variable, "").strip()):
                continue
            kind = int if field.type is int else float
            try:
                value = kind(text)
            except ValueError:
                value = nan
            if not 0 < value <= _MOST:
                what = "a whole number" if kind is int else "a number"
                raise DominoError(
                    f"{variable} must be {what} above 0 and at most {_MOST:,}, not {text!r:.40}"
                )
            values[field.name] = value
        return cls(**values)
