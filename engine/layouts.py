"""The shapes that tiles make on the table, and where the next one may go."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Self

from engine.moves import Play, leads, play_of, plays
from engine.rules import SEATS, Rules
from engine.tiles import DOUBLES, SUITS, TileSet, tiles_in
from engine.translation import _

# By the number at that end of a line, then by the tiles that show it. A double-six line has under
# 2,000 such cases, and a plain dictionary finds one in a third of the time that `plays` takes.
_ON_LEFT: list[dict[TileSet, tuple[Play, ...]]] = [{} for _ in SUITS]
_ON_RIGHT: list[dict[TileSet, tuple[Play, ...]]] = [{} for _ in SUITS]


class Layout(ABC):
    """`ends` gives the number that each open end shows, and `doubles` those where a double lies."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.ends: dict[str, int] = {}
        self.doubles: set[str] = set()
        self.mid_turn = False  # The player who laid the last tile may go on, until they stop.

    @abstractmethod
    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        """The ways to lay one of `held`. Ends that are alike are offered once."""

    @abstractmethod
    def name(self, end: str) -> str:
        """An end as a message calls it."""

    @abstractmethod
    def consequence(self, end: str) -> Hashable:
        """Equal for two ends of one number if the choice between them changes nothing."""

    def lay(self, seat: int, play: Play) -> None:
        """Add a tile that is known to fit."""
        near, far, end = play.near, play.far, play.end
        if end is None:
            self.ends = {"L": near, "R": far}
            self.doubles = {"L", "R"} if near == far else set()
            return
        self.ends[end] = far
        if near == far:
            self.doubles.add(end)
        elif self.doubles:
            self.doubles.discard(end)

    def is_blocked(self, held: Sequence[TileSet]) -> bool:
        """Whether no seat could lay a tile on its turn."""
        tiles = sum(held)
        for number in self.ends.values():  # noqa: SIM110 (twice as fast as `any`)
            if tiles & SUITS[number]:
                return False
        return True

    def open_to(self, seat: int) -> list[str]:
        """The ends that `seat` may build on now, the default first. Empty until it has opened."""
        return list(self.ends)

    def stop(self) -> None:
        self.mid_turn = False

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for attribute, value in vars(self).items():
            setattr(twin, attribute, value.copy() if type(value) in (dict, set) else value)
        return twin


class Line(Layout):
    """One line, with the ends L and R."""

    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        if not self.ends:
            return leads(held)
        left, right = self.ends["L"], self.ends["R"]
        on_left = held & SUITS[left]
        on_right = held & SUITS[right] if left != right or len(self.doubles) == 1 else 0
        try:
            return _ON_LEFT[left][on_left] + _ON_RIGHT[right][on_right]
        except KeyError:
            _ON_LEFT[left][on_left] = plays(on_left, left, "L")
            _ON_RIGHT[right][on_right] = plays(on_right, right, "R")
            return self.plays(seat, held)

    def name(self, end: str) -> str:
        return {"L": _("the left end"), "R": _("the right end")}.get(end, _("end {end}", end=end))

    def consequence(self, end: str) -> Hashable:
        return self.rules.scoring == "headers" and end in self.doubles


class Spinners(Line):
    """A line whose spinners each open two crosswise ends once both long sides are covered."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.spinners: set[int] = set()

    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        if not self.ends:
            return super().plays(seat, held)
        unlike: dict[tuple[int, bool], str] = {}
        for end, number in self.ends.items():
            unlike.setdefault((number, end in self.doubles), end)
        return tuple(
            play
            for (number, _), end in unlike.items()
            for play in plays(held & SUITS[number], number, end)
        )

    def lay(self, seat: int, play: Play) -> None:
        covers_spinner = play.end is not None and self.consequence(play.end)
        super().lay(seat, play)
        if play.tile.is_double and (self.rules.spinner == "all" or not self.spinners):
            self.spinners.add(play.near)
        # A led spinner lies at two ends, and the other may still be bare.
        if covers_spinner and all(self.ends[end] != play.near for end in self.doubles):
            self.ends[f"{play.near}a"] = self.ends[f"{play.near}b"] = play.near

    def consequence(self, end: str) -> Hashable:
        return end in self.doubles and self.ends[end] in self.spinners


class Trains(Layout):
    """A train for each player, whose end is named by their seat."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._used: set[str] = set()  # The trains added to in this turn.

    def open_to(self, seat: int) -> list[str]:
        if self.mid_turn:
            return sorted(self.ends.keys() - self._used)
        return [SEATS[seat]] if SEATS[seat] in self.ends else []

    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        if SEATS[seat] not in self.ends:
            engines = tiles_in(held & DOUBLES)[:1]
            return tuple(play_of(tile.high, tile.low, SEATS[seat]) for tile in engines)
        found: tuple[Play, ...] = ()
        for end in self.open_to(seat):
            if fitting := held & SUITS[self.ends[end]]:
                found += plays(fitting, self.ends[end], end)
        return found

    def lay(self, seat: int, play: Play) -> None:
        if play.end in self.ends:  # An engine is a whole turn.
            self.mid_turn = True
            self._used.add(play.end)
        super().lay(seat, play)

    def is_blocked(self, held: Sequence[TileSet]) -> bool:
        return not any(self.plays(seat, tiles) for seat, tiles in enumerate(held))

    def stop(self) -> None:
        super().stop()
        self._used.clear()

    def name(self, end: str) -> str:
        return _("train {end}", end=end)

    def consequence(self, end: str) -> Hashable:
        return end


_LAYOUTS: Mapping[str, Callable[[Rules], Layout]] = {
    "line": lambda rules: Line(rules) if rules.spinner == "none" else Spinners(rules),
    "trains": Trains,
}


def new_layout(rules: Rules) -> Layout:
    """An empty table for a hand of this game."""
    return _LAYOUTS[rules.layout](rules)
