"""What a result says of the play, as plain values that can be compared and stored in bulk."""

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


def figures_of(result: Result) -> Figures:
    return Figures(*(getattr(result, name) for name in Figures._fields))
