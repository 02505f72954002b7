"""What every format takes and gives: plain entrants and results in, pairings out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from analytics.translation import _
from tournaments.formats.options import Options

# The ids of the entrants who play together. Empty: nobody, or nobody yet.
SideIds = tuple[int, ...]
Flaw = Literal["", "rematch", "second-bye", "repeated-partner", "team-mates"]


class Feed(NamedTuple):
    """Names the earlier match of a bracket that a side comes from."""

    takes: Literal["winner", "loser"]
    key: str


@dataclass(frozen=True, slots=True)
class Pairing:
    """Describes a match to be played. One entrant alone has a bye or a rest.

    A match of a bracket has a `key`, cannot be drawn, and may have a feed for each side.
    `flaw` is a fault that no pairing of the round could avoid. The organiser is told of it.
    """

    round: int
    sides: tuple[SideIds, ...]
    stage: str = ""
    key: str = ""
    feeds: tuple[Feed | None, ...] = ()
    flaw: Flaw = ""

    def __repr__(self) -> str:
        sides = " – ".join(" + ".join(map(str, side)) or "?" for side in self.sides)
        return f"round {self.round}: {sides}"


@dataclass(frozen=True, slots=True)
class Fixture:
    """Holds a pairing and its outcome. `winner` is an index into its sides.

    After a forfeit or a void match `was_played` is false: those sides did not really meet.
    """

    pairing: Pairing
    is_over: bool = False
    winner: int | None = None
    was_played: bool = True


@dataclass(frozen=True, slots=True)
class EntrantInfo:
    id: int
    club: str = ""
    has_withdrawn: bool = False
    team: int | None = None  # Its team of four, in a rotating format.


@dataclass(frozen=True)
class Event:
    """Holds what a format may know of a tournament. Entrants are in seed order, the best first.

    All lots are drawn from `seed`. With `teams`, rotating entrants play two to a side.
    `standings` gives (entrant, points), best first, over the matches of a stage ("" for all),
    leaving out any bracket. `ranks` gives the ranks over all of those, which may be shared.
    """

    entrants: Sequence[EntrantInfo]
    options: Options = field(default_factory=Options)
    fixtures: Sequence[Fixture] = ()
    seed: str = ""
    teams: bool = False
    standings: Callable[[str], Sequence[tuple[int, float]]] = lambda stage: ()
    ranks: Callable[[], Mapping[int, int]] = dict

    @property
    def has_bracket(self) -> bool:
        return any(fixture.pairing.key for fixture in self.fixtures)

    @property
    def playing(self) -> list[int]:
        return [entrant.id for entrant in self.entrants if not entrant.has_withdrawn]

    @property
    def in_draw_order(self) -> list[int]:
        """List those who are playing as a knockout takes them: by seed, or by lot."""
        playing = self.playing
        by_lot = self.options.draw == "random"
        return self.lots("draw").sample(playing, len(playing)) if by_lot else playing

    @property
    def last_round(self) -> int:
        return max((fixture.pairing.round for fixture in self.fixtures), default=0)

    @property
    def starters(self) -> int:
        """Count the entrants of round 1. Defaults use this, so that withdrawals change none."""
        first = [fixture.pairing for fixture in self.fixtures if fixture.pairing.round == 1]
        return sum(len(side) for pairing in first for side in pairing.sides) or len(self.playing)

    def points(self, stage: str = "") -> dict[int, float]:
        """Return each remaining entrant's points, best first, or by seed before any match."""
        unlisted = dict.fromkeys(self.playing, 0.0)
        rows = self.standings(stage) if self.fixtures else ()
        listed = {entrant: points for entrant, points in rows if entrant in unlisted}
        return listed | {entrant: 0.0 for entrant in unlisted if entrant not in listed}

    def pairing_order(self) -> dict[int, float]:
        """Return `points`, with each late entrant ahead of those who have no more points.

        Where the lowest score wins, the standings put them last, which would earn them the bye.
        """
        points = self.points()
        if not self.fixtures:
            return points
        seated = {each for match in self.fixtures for side in match.pairing.sides for each in side}
        order = [entrant for entrant in points if entrant in seated]
        for late in (entrant for entrant in points if entrant not in seated):
            behind = (at for at, e in enumerate(order) if e in seated and points[e] <= points[late])
            order.insert(next(behind, len(order)), late)
        return {entrant: points[entrant] for entrant in order}

    def lots(self, purpose: str = "") -> Random:
        """Return a generator seeded for that purpose, which by default is the next round."""
        return Random(f"{self.seed}/{purpose or self.last_round + 1}")


def too_few_entrants(event: Event) -> str:
    return _("A tournament needs at least two entrants.") if len(event.playing) < 2 else ""


@dataclass(frozen=True, kw_only=True)
class Format:
    """Says everything that the rest of the site needs to know about a format.

    `pair` is called at the start, and again whenever all matches are over, until it returns none.
    A format that has `rounds` is paired round by round. It may return several rounds at once: those
    not yet begun are dropped and paired again when the entrants or seats change. In any other
    format, `pair` must depend only on the earlier results.
    """

    name: str
    title: str
    options: tuple[str, ...] = ()  # The fields of `Options` that it reads.
    pair: Callable[[Event], list[Pairing]]
    size: Callable[[int, Options], int]  # About how many matches that many entrants play.
    start_error: Callable[[Event], str] = too_few_entrants  # Why it cannot start, or "".
    rounds: Callable[[Event], int] | None = None
    places: Callable[[Event], Mapping[int, int]] | None = None  # A bracket's ranks, lowest best.
    ends_in_bracket: Callable[[Options], bool] = lambda options: False
    pairs_ahead: bool = True  # If not, it is a ladder.
    everyone_meets: bool = False  # Outside any bracket, each entrant meets all of their group.
    enters_alone: bool = False  # Fixed pairs are refused.
    tables: Callable[[Event], int] = lambda event: len(event.playing) // 2  # In one round.
    # The most sides at a table and the entrants on a side, given whether the game has teams.
    table_shape: Callable[[Options, bool], tuple[int, int]] = lambda options, teams: (2, 1)
    seats_by_standing: Callable[[Event], bool] = lambda event: True  # If not, forecasts draw lots.

    @property
    def by_round(self) -> bool:
        return self.rounds is not None

    def rounds_left(self, event: Event) -> int:
        return max(self.rounds(event) - event.last_round, 0) if self.rounds else 0
