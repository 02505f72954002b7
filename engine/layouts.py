"""The shapes that tiles make on the table, and where the next tile may go."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from typing import Self

from analytics.translation import _
from engine.match_rules import Rules
from engine.moves import Move, Play, leads, plays_on
from engine.tiles import SUITS, SUITS_IN_SET, TileSet

# The plays at each end of a line, by the end's number and then by the tiles held that show it.
# A plain dictionary is three times as fast as the cache of `plays_on`.
_ON_LEFT: list[dict[TileSet, tuple[Play, ...]]] = [{} for _ in SUITS]
_ON_RIGHT: list[dict[TileSet, tuple[Play, ...]]] = [{} for _ in SUITS]


class TileLayout(ABC):
    """The tiles on the table. `ends` has each open end's number, `doubles` those with a double."""

    centre: TileSet = 0
    """The tile, if any, that is set aside before the deal, and from which the ends start."""
    may_stop = True
    """Whether a player in `mid_turn` may stop. If not, they play, draw or pass as in any turn."""
    may_draw = True
    """False once the player in turn has drawn all that a turn allows."""
    bars_going_out = False
    """True while the last tile must be covered before anybody can be out."""
    halves_choose_end = True
    """Whether the half that a record writes first settles which end a tile goes on."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.suits = SUITS_IN_SET[rules.set]
        self.ends: dict[str, int] = {}
        self.doubles: set[str] = set()
        self.mid_turn = False  # True while the player who laid the last tile may lay another.

    @abstractmethod
    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        """List the ways to lay one of `held`. Of two ends that are alike, only one is offered."""

    @abstractmethod
    def end_kind(self, end: str) -> Hashable:
        """Return equal values for two ends with one number if either gives the same result."""

    @abstractmethod
    def end_name(self, end: str) -> str: ...

    def place_name(self, end: str) -> str:
        """Name an end for a player, who may not know how a record writes it."""
        return self.end_name(end)

    @abstractmethod
    def describe(self, name: str, play: Play) -> str:
        """Say in a sentence that the player `name` made `play`, which is now on the table."""

    def lay(self, seat: int, play: Play) -> None:
        """Add a tile that is known to fit."""
        end = play.end
        if end is None:
            self.ends = {"L": play.near, "R": play.far}
            self.doubles = {"L", "R"} if play.tile.is_double else set()
            return
        self.ends[end] = play.far
        if play.tile.is_double:
            self.doubles.add(end)
        elif self.doubles:
            self.doubles.discard(end)

    def set_out(self, hand_number: int) -> None:  # noqa: B027
        """Get the table ready for a hand, counted from 1."""

    def note_draw(self) -> None:  # noqa: B027
        """Take note that the player in turn has drawn a tile."""

    def signs(self) -> dict[str, object]:
        """Return, as JSON, what the table shows besides its tiles. A bot's view adds it."""
        return {}

    def why_closed(self, play: dict[str, object]) -> str:
        """Say why an end is not open to the player in turn. `play` has the `tile` and `where`."""
        if self.mid_turn:
            return _("played {tile} on {where}, but had already added to it this turn", **play)
        return _("played {tile} on {where}, but a turn starts on the player's own train", **play)

    def closed_because(self, end: str) -> str:
        """Tell the player in turn, in a sentence, why an end is not open to them."""
        if self.mid_turn:
            return _("But you have already added to it in this turn.")
        return _("But a turn must start on your own train.")

    def end_turn(self, seat: int, move: Move) -> None:
        """Take note that `seat` has passed or stopped."""
        self.mid_turn = False

    def open_to(self, seat: int) -> list[str]:
        """List the ends that `seat` may build on now, the default first: none before it opens."""
        return list(self.ends)

    def is_blocked(self, held: Sequence[TileSet]) -> bool:
        """Say whether no seat could lay a tile on its turn."""
        tiles = sum(held)
        for number in self.ends.values():  # noqa: SIM110 (twice as fast as `any`)
            if tiles & self.suits[number]:
                return False
        return True

    def spinning(self) -> Collection[int]:
        """Return the numbers of the doubles on the table that are spinners."""
        return ()

    def count(self) -> int | None:
        """Add up the ends, in a game that scores by their total."""
        return None

    def ruled_out_by(self, play: Play) -> TileSet:
        """Return the tiles that the player who has just made `play` cannot hold."""
        return 0

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for attribute, value in vars(self).items():
            setattr(twin, attribute, value.copy() if type(value) in (dict, set) else value)
        return twin

    def __repr__(self) -> str:
        return " ".join(f"{end}={number}" for end, number in self.ends.items()) or "no tile laid"


class LineLayout(TileLayout):
    """One line, with the ends L and R."""

    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        ends, suits = self.ends, self.suits
        if not ends:
            return leads(held)
        left, right = ends["L"], ends["R"]
        try:
            if left == right and len(self.doubles) != 1:
                return _ON_LEFT[left][held & suits[left]]
            return _ON_LEFT[left][held & suits[left]] + _ON_RIGHT[right][held & suits[right]]
        except KeyError:
            _ON_LEFT[left][held & suits[left]] = plays_on(held & suits[left], left, "L")
            _ON_RIGHT[right][held & suits[right]] = plays_on(held & suits[right], right, "R")
            return self.plays(seat, held)

    def end_kind(self, end: str) -> Hashable:
        return None

    def end_name(self, end: str) -> str:
        return {"L": _("the left end"), "R": _("the right end")}.get(end, _("end {end}", end=end))

    def place_name(self, end: str) -> str:
        if end in ("L", "R"):
            return self.end_name(end)
        return _("an arm of {spinner}", spinner=f"{end[:-1]}-{end[:-1]}")

    def describe(self, name: str, play: Play) -> str:
        facts = {"name": name, "tile": play.halves}
        if play.end is None:
            return _("{name} leads {tile}.", **facts)
        if play.end == "L":
            return _("{name} plays {tile} at the left end.", **facts)
        if play.end == "R":
            return _("{name} plays {tile} at the right end.", **facts)
        spinner = f"{play.end[:-1]}-{play.end[:-1]}"
        return _("{name} plays {tile} on an arm of {spinner}.", spinner=spinner, **facts)


class SpinnerLayout(LineLayout):
    """A line on which a spinner opens two crosswise ends, once both its long sides are covered."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.spinners: set[int] = set()

    def spinning(self) -> Collection[int]:
        return self.spinners

    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        if not self.ends:
            return leads(held)
        different: dict[tuple[int, bool], str] = {}
        for end, number in self.ends.items():
            different.setdefault((number, end in self.doubles), end)
        found: tuple[Play, ...] = ()
        for (number, _is_double), end in different.items():
            found += plays_on(held & SUITS[number], number, end)
        return found

    def lay(self, seat: int, play: Play) -> None:
        covers_spinner = play.end in self.doubles and play.near in self.spinners
        super().lay(seat, play)
        if play.tile.is_double and (self.rules.settings["spinner"] == "all" or not self.spinners):
            self.spinners.add(play.near)
        # A spinner that was led lies at two ends, and the other one may not be covered yet.
        if covers_spinner and all(self.ends[end] != play.near for end in self.doubles):
            self.ends[f"{play.near}a"] = self.ends[f"{play.near}b"] = play.near

    def end_kind(self, end: str) -> Hashable:
        return end in self.doubles and self.ends[end] in self.spinners


class BaseTrainLayout(TileLayout):
    """Trains, each with one end, of which no two are alike. A game says which are open."""

    def plays(self, seat: int, held: TileSet) -> tuple[Play, ...]:
        found: tuple[Play, ...] = ()
        for end in self.open_to(seat):
            if fitting := held & SUITS[self.ends[end]]:
                found += plays_on(fitting, self.ends[end], end)
        return found

    def end_kind(self, end: str) -> Hashable:
        return end

    def end_name(self, end: str) -> str:
        return _("train {end}", end=end)
