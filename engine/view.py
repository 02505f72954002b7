"""What one seat can see of a match, and the same as the JSON of the bot protocol."""

from typing import Any

from engine.layouts import Layout
from engine.match import Match
from engine.moves import DRAW, Draw, Move, Play
from engine.tiles import TileSet, tiles_in

PROTOCOL = 1
_MODULUS = 2**31 - 1


class View:
    """A seat's window on a match in progress. Nothing is worked out until it is asked for."""

    def __init__(self, match: Match, seat: int, random_seed: int) -> None:
        self._match = match
        self.rules = match.rules
        self.seat = seat
        self.random_seed = random_seed
        self._dice = random_seed % (_MODULUS - 1) + 1

    def roll(self, faces: int) -> int:
        """A number below `faces`, from the seat's own sequence, which `random_seed` fixes."""
        # The "minimal standard" generator: seeding four of Python's takes a third of a hand.
        self._dice = self._dice * 48271 % _MODULUS
        return self._dice % faces

    @property
    def legal(self) -> tuple[Move, ...]:
        hand = self._match.hands[-1]
        return hand.legal if hand.turn == self.seat else ()

    @property
    def tiles(self) -> TileSet:
        """The seat's own tiles."""
        return self._match.hands[-1].held[self.seat]

    @property
    def held(self) -> list[int]:
        """How many tiles each seat holds."""
        return [tiles.bit_count() for tiles in self._match.hands[-1].held]

    @property
    def boneyard(self) -> int:
        return len(self._match.hands[-1].boneyard)

    @property
    def scores(self) -> list[int]:
        return self._match.scores

    @property
    def layout(self) -> Layout:
        """A copy of the table, free to try tiles on."""
        return self._match.hands[-1].layout.copy()

    @property
    def history(self) -> list[tuple[int, Move]]:
        """This hand's moves by seat, without the tiles that others drew."""
        return [
            (seat, DRAW if isinstance(move, Draw) and seat != self.seat else move)
            for seat, move in self._match.hands[-1].history
        ]

    def as_json(self, time_left: float) -> dict[str, Any]:
        """The view as a bot in another process gets it. `legal` keeps its order."""
        layout = self._match.hands[-1].layout
        return {
            "protocol": PROTOCOL,
            "game": self.rules.game,
            "rules": self.rules.options(),
            "seat": self.seat,
            "sides": [list(side) for side in self.rules.sides],
            "scores": self.scores,
            "hand": _tiles_json(self.tiles),
            "held": self.held,
            "boneyard": self.boneyard,
            "ends": dict(layout.ends),
            "doubles": [end for end in layout.ends if end in layout.doubles],
            "history": [{"seat": seat, **_move_json(move)} for seat, move in self.history],
            "legal": [_move_json(move) for move in self.legal],
            "previous": [
                {
                    "end": hand.end.value,
                    "points": list(hand.points),
                    "left": [_tiles_json(tiles) for tiles in hand.held],
                }
                for hand in self._match.hands[:-1]
            ],
            "random_seed": self.random_seed,
            "time_left": time_left,
        }


def _tiles_json(tiles: TileSet) -> list[list[int]]:
    return [[tile.high, tile.low] for tile in tiles_in(tiles)]


def _move_json(move: Move) -> dict[str, Any]:
    if isinstance(move, Play):
        return {"move": "play", "tile": [move.near, move.far], "end": move.end}
    if isinstance(move, Draw) and move.tile:
        return {"move": "draw", "tile": [move.tile.high, move.tile.low]}
    return {"move": str(move)}
