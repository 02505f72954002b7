"""The rules of one match: a game, its number of players and the value of each option."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from engine.tiles import TileSet, full_set

# A game's functions take its rules, and the rules name their game, so these two point upwards.
if TYPE_CHECKING:
    from engine.game import Game
    from engine.layouts import TileLayout

SEATS = "ABCDEFGHIJ"


@dataclass(unsafe_hash=True, repr=False)
class Rules:
    """A game with its number of players and every option's value. Get one from `make_rules`."""

    variant: "Game"
    players: int
    settings: Mapping[str, Any] = field(hash=False)

    def __post_init__(self) -> None:
        # The engine itself applies these options, in any game that has them.
        settings, seats = self.settings, range(self.players)
        self.game = self.variant.name
        self.set: int = settings["set"]
        self.hand_size: int = settings["hand-size"]
        self.target: int = settings.get("target", 0)
        self.lead: str = settings.get("lead", "highest-double")
        self.reserve: int = settings.get("reserve", 0)
        self.stop_at_reserve: bool = settings.get("at-reserve") == "stop"
        self.voluntary_draw: bool = settings.get("voluntary-draw") == "yes"
        self.teams: bool = self.variant.always_teams or settings.get("teams") == "yes"
        self.sides = ((0, 2), (1, 3)) if self.teams else tuple((seat,) for seat in seats)
        self.seat_sides = tuple(map(self.side_of, seats))
        self.next_seat = (*seats[1:], 0)
        undealt = self.tiles_to_deal(1).bit_count() - self.players * self.hand_size
        self.draws = max(undealt - self.reserve, 0) if self.variant.drawing else 0
        self.scores_moves = bool(self.variant.score_move) and self.variant.scores_moves(self)

    def table(self, hand_number: int) -> "TileLayout":
        """Return the table as it is before the first move of a hand, counted from 1."""
        layout = self.variant.layout(self)
        layout.set_out(hand_number)
        return layout

    def tiles_to_deal(self, hand_number: int) -> TileSet:
        return full_set(self.set) ^ self.table(hand_number).centre

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)

    def options(self) -> dict[str, int | str]:
        """Return the options, as JSON for `make_rules`. A rare one is there only if in use."""
        return dict(self.settings)

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value}" for name, value in self.options().items())
        return f"{self.game} for {self.players} ({options})"
