"""What a result says of the play, as plain values that can be compared and stored in bulk."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from tournaments.models import Result


class Figures(NamedTuple):
    """The fields of a `Result` that say how play went. A bye and a void match have none."""

    scores: Sequence[int] = ()
    hands: Sequence[Sequence[int]] = ()
    games: Sequence[Sequence[int]] = ()
    forfeits: Sequence[int] = ()
    endings: Sequence[Sequence[str | int]] = ()
    record: str = ""

    def as_text(self) -> tuple[str, ...]:
        """Return the fields as `bulk.insert` takes them."""
        return *(json.dumps(each) if each else "[]" for each in self[:-1]), self.record


def figures_of(result: Result) -> Figures:
    return Figures(*(getattr(result, name) for name in Figures._fields))
