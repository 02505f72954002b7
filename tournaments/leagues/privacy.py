"""What a reader of a league may see beyond its names, clubs, fixtures and results."""

from typing import NamedTuple


class MaySee(NamedTuple):
    numbers: bool  # Membership numbers, which may be licences or identity cards.
    notes: bool  # Who entered a result and from which file, and every reason or objection.


EVERYTHING = MaySee(numbers=True, notes=True)
