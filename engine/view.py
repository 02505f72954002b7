"""What one seat can see of a match, and the same as the JSON of the bot protocol."""

import json
from functools import cache, cached_property

from engine.deal import Deal
from engine.hand import Hand
from engine.layouts import Layout
from engine.match import Match
from engine.moves import DRAW, Draw, Move, Play
from engine.tiles import TileSet, tiles_in

PROTOCOL = 1
_MODULUS = 2**31 - 1
_encode = json.JSONEncoder(separators=(",", ":")).encode


class View:
    """A seat's window on a match in progress. Nothing is worked out until it is asked for."""

    def __init__(self, match: Match, seat: int, random_seed: int) -> None:
        self._match = match
        self.rules = match.rules
        self.seat = seat
        self.random_seed = random_seed
        self._dice = random_seed % (_MODULUS - 1) + 1
        self._hand: Hand | None = None
        self._history: list[str] = []
        self._previous: list[str] = []

    def roll(self, faces: int) -> int:
        """A number below `faces`, from the seat's own sequence, which `random_seed` fixes."""
        # The "minimal standard" generator: seeding four of Python's takes a third of a hand.
        self._dice = dice = self._dice * 48271 % _MODULUS
        return dice % faces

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
        return [(seat, self._as_seen(seat, move)) for seat, move in self._match.hands[-1].history]

    @property
    def lead_is_forced(self) -> bool:
        """Whether the tiles decide who leads this hand, and with what."""
        return self._match.hands[-1].given_leader is None

    def imagine(self, deal: Deal) -> Hand:
        """The hand to play on from here, in the seat's turn, if the tiles lay as in `deal`."""
        return self._match.hands[-1].redealt(deal)

    def as_text(self, time_left: float) -> str:
        """The view as a bot in another process gets it: a line of JSON.

        It is joined from pieces that are each encoded once, since most of a view repeats the last.
        """
        hands = self._match.hands
        hand = hands[-1]
        if self._hand is not hand:
            self._hand, self._history = hand, []
            self._previous += map(_ending_text, hands[len(self._previous) : -1])
        self._history += [
            _turn_text(seat, self._as_seen(seat, move))
            for seat, move in hand.history[len(self._history) :]
        ]
        ends, doubles = hand.layout.ends, hand.layout.doubles
        ends_text = ",".join([f'"{end}":{number}' for end, number in ends.items()])
        doubles_text = ",".join([f'"{end}"' for end in ends if end in doubles])
        return (
            f'{self._opening},"scores":[{",".join(map(str, self.scores))}],'
            f'"hand":{_tiles_text(self.tiles)},"held":[{",".join(map(str, self.held))}],'
            f'"boneyard":{self.boneyard},"ends":{{{ends_text}}},"doubles":[{doubles_text}],'
            f'"history":[{",".join(self._history)}],'
            f'"legal":[{",".join(map(move_text, self.legal))}],'
            f'"previous":[{",".join(self._previous)}],'
            f'"random_seed":{self.random_seed},"time_left":{float(time_left)}}}'
        )

    @cached_property
    def _opening(self) -> str:
        rules = self.rules
        game = {"protocol": PROTOCOL, "game": rules.game, "rules": rules.options()}
        return _encode({**game, "seat": self.seat, "sides": rules.sides}).removesuffix("}")

    def _as_seen(self, seat: int, move: Move) -> Move:
        return DRAW if isinstance(move, Draw) and seat != self.seat else move


@cache
def move_text(move: Move) -> str:
    """A move as JSON."""
    if isinstance(move, Play):
        return _encode({"move": "play", "tile": [move.near, move.far], "end": move.end})
    if isinstance(move, Draw) and move.tile:
        return _encode({"move": "draw", "tile": [move.tile.high, move.tile.low]})
    return _encode({"move": str(move)})


@cache
def _turn_text(seat: int, move: Move) -> str:
    return f'{{"seat":{seat},{move_text(move)[1:]}'


def _tiles_text(tiles: TileSet) -> str:
    return f"[{','.join([f'[{tile.high},{tile.low}]' for tile in tiles_in(tiles)])}]"


def _ending_text(hand: Hand) -> str:
    points, left = ",".join(map(str, hand.points)), ",".join(map(_tiles_text, hand.held))
    return f'{{"end":"{hand.end.value}","points":[{points}],"left":[{left}]}}'
