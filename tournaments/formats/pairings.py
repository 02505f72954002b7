"""What every format takes and gives: plain entrants and results in, pairings out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from analytics.translation import _

# The ids of the entrants who play together. Empty: nobody, or nobody yet.
Side = tuple[int, ...]
Flaw = Literal["", "rematch", "second-bye", "repeated-partner"]


class Feed(NamedTuple):
    """A side that comes from an earlier match of a bracket."""

    takes: Literal["winner", "loser"]
    key: str


@dataclass(frozen=True, slots=True)
class Pairing:
    """A match to be played. One side alone, of one entrant, is a bye or a rest.

    A match of a bracket has a `key`, cannot be drawn, and may have a feed for each side.
    `flaw` is what the organiser should be told: no pairing of the round avoided it.
    """

    round: int
    sides: tuple[Side, ...]
    stage: str = ""
    key: str = ""
    feeds: tuple[Feed | None, ...] = ()
    flaw: Flaw = ""


@dataclass(frozen=True, slots=True)
class Fixture:
    """A pairing, and what has come of it. `winner` indexes its sides.

    After a forfeit or a void match `was_played` is false: those sides did not really meet.
    """

    pairing: Pairing
    is_over: bool = False
    winner: int | None = None
    was_played: bool = True


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    club: str = ""
    has_withdrawn: bool = False


@dataclass(frozen=True)
class Options:
    """`qualifiers` go on from each group. None leaves the choice to the format."""

    matches_per_pair: int = 1
    third_place: bool = False
    groups: int = 1
    qualifiers: int = 2
    rounds: int | None = None
    pairing: Literal["schedule", "standing"] | None = None
    table_size: int | None = None


def _no_standings(stage: str) -> Sequence[tuple[int, float]]:
    return ()


@dataclass(frozen=True)
class Event:
    """A tournament as a format sees it. Entrants are in seed order, the best first.

    All lots are drawn from `seed`. With `teams`, rotating entrants play two to a side.
    `standings` gives (entrant, points), best first, over the matches of a stage ("" for all).
    """

    entrants: Sequence[Entrant]
    options: Options = field(default_factory=Options)
    fixtures: Sequence[Fixture] = ()
    seed: str = ""
    teams: bool = False
    standings: Callable[[str], Sequence[tuple[int, float]]] = _no_standings

    @property
    def playing(self) -> list[int]:
        return [entrant.id for entrant in self.entrants if not entrant.has_withdrawn]

    @property
    def last_round(self) -> int:
        return max((fixture.pairing.round for fixture in self.fixtures), default=0)

    @property
    def starters(self) -> int:
        """How many were in the first round, or would be. Defaults go by it, so they stay put."""
        first = [fixture.pairing for fixture in self.fixtures if fixture.pairing.round == 1]
        return sum(len(side) for pairing in first for side in pairing.sides) or len(self.playing)

    def table(self, stage: str = "") -> dict[int, float]:
        """The points of those still playing, best first. Before any match, in seed order."""
        unlisted = dict.fromkeys(self.playing, 0.0)
        rows = self.standings(stage) if self.fixtures else ()
        listed = {entrant: points for entrant, points in rows if entrant in unlisted}
        return listed | {entrant: 0.0 for entrant in unlisted if entrant not in listed}

    def lots(self, purpose: str = "") -> Random:
        """The same lots every time for that purpose, which by default is the next round."""
        return Random(f"{self.seed}/{purpose or self.last_round + 1}")


def needs_two(event: Event) -> None:
    if len(event.playing) < 2:
        raise ValueError(_("A tournament needs at least two entrants."))


@dataclass(frozen=True)
class Format:
    """`pair` is called to start, and again whenever every match is over. None left: the end.

    `options` names the fields of `Options` that it reads. `size` is about how many matches it
    makes of that many entrants. `places` ranks entrants, lowest first, where the table does not;
    an empty mapping leaves it to the table. `check` raises ValueError, before the start, if the
    options cannot work with the field.

    A format that goes `by_round` is asked for each round, up to `rounds`. It may give several,
    and is asked again without those not yet begun when the field or the seats change. In any
    other format, `pair` depends only on the earlier results. `tables` counts a round's matches.
    """

    pair: Callable[[Event], list[Pairing]]
    size: Callable[[int, Options], int]
    options: tuple[str, ...] = ()
    places: Callable[[Event], Mapping[int, int]] | None = None
    by_round: bool = False
    rounds: Callable[[Event], int] | None = None
    check: Callable[[Event], None] = needs_two
    tables: Callable[[Event], int] = lambda event: len(event.playing) // 2
