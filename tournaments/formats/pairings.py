"""What every format takes and gives: plain entrants and results in, pairings out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# The ids of the entrants who play together. Empty: nobody, or nobody yet.
Side = tuple[int, ...]


class Feed(NamedTuple):
    """A side that comes from an earlier match of a bracket."""

    takes: Literal["winner", "loser"]
    key: str


@dataclass(frozen=True, slots=True)
class Pairing:
    """A match to be played. One side alone is a bye.

    A match of a bracket has a `key`, cannot be drawn, and may have a feed for each side.
    """

    round: int
    sides: tuple[Side, ...]
    stage: str = ""
    key: str = ""
    feeds: tuple[Feed | None, ...] = ()


@dataclass(frozen=True, slots=True)
class Fixture:
    """A pairing, and what has come of it. `winner` indexes its sides."""

    pairing: Pairing
    is_over: bool = False
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    club: str = ""
    has_withdrawn: bool = False


@dataclass(frozen=True)
class Options:
    matches_per_pair: int = 1
    third_place: bool = False


@dataclass(frozen=True)
class Event:
    """A tournament as a format sees it. Entrants are in seed order, the best first."""

    entrants: Sequence[Entrant]
    options: Options = field(default_factory=Options)
    fixtures: Sequence[Fixture] = ()

    @property
    def playing(self) -> list[int]:
        return [entrant.id for entrant in self.entrants if not entrant.has_withdrawn]


@dataclass(frozen=True)
class Format:
    """`pair` is called to start, and again whenever every match is over. None left: the end.

    `options` names the fields of `Options` that it reads. `size` is about how many matches it
    makes of that many entrants. `places` ranks entrants, lowest first, where the table does not.
    """

    pair: Callable[[Event], list[Pairing]]
    size: Callable[[int, Options], int]
    options: tuple[str, ...] = ()
    places: Callable[[Event], Mapping[int, int]] | None = None
