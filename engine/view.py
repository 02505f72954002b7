"""What one seat can see of a match, as an object and as the JSON that bots are sent."""

import json
import marshal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from operator import index
from typing import Any, NamedTuple

from engine.deal import Deal
from engine.hand import Hand
from engine.kernel_rules import KernelRules
from engine.layouts import TileLayout
from engine.match import RefereedMatch
from engine.moves import DRAW, MOVES_BY_WORD, Call, Draw, Move, Play
from engine.tiles import TileSet, tiles_in

PROTOCOL = 1
_MODULUS = 2**31 - 1
_encode = json.JSONEncoder(separators=(",", ":")).encode


class EndedHand(NamedTuple):
    """What every seat saw of a hand that is over."""

    history: tuple[tuple[int, Move], ...]
    """A draw does not name its tile."""
    left: tuple[TileSet, ...]
    lead_was_forced: bool


class View:
    """What one seat can see of a match. It follows the match as that is played."""

    _encoded_hand: Hand | None = None
    _packed_hand: Hand | None = None

    def __init__(self, match: RefereedMatch, seat: int, random_seed: int) -> None:
        self._match = match
        self.rules = match.rules
        self.seat = seat
        self.random_seed = random_seed
        self._dice = random_seed % (_MODULUS - 1) + 1
        self._previous: list[str] = []

    def pick(self, choices: Sequence[Any] = ()) -> Any:
        """Pick one of `choices`, or in the seat's turn a legal move, as `random_seed` decides."""
        choices = choices or self._match.hands[-1].legal
        # The "minimal standard" generator. Seeding four of Python's takes a third of a hand.
        self._dice = dice = self._dice * 48271 % _MODULUS
        return choices[dice % len(choices)]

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
    def layout(self) -> TileLayout:
        """A copy of the table, free to try tiles on."""
        return self._match.hands[-1].layout.copy()

    @property
    def opening_layout(self) -> TileLayout:
        """The table as it was before this hand's first move."""
        return self.rules.table(self._match.hands[-1].number)

    @property
    def history(self) -> list[tuple[int, Move]]:
        """This hand's moves by seat, without the tiles that others drew."""
        return [(seat, self._as_seen(seat, move)) for seat, move in self._match.hands[-1].history]

    @property
    def lead_is_forced(self) -> bool:
        """Whether the tiles decide who leads this hand, and with what."""
        return self._match.hands[-1].given_leader is None

    @property
    def kernel_rules(self) -> KernelRules | None:
        """This hand's rules for the search's kernel, if the game gives any."""
        describe = self.rules.variant.kernel_rules
        return describe(self._match.hands[-1]) if describe else None

    def earlier_hands(self, most: int) -> list[EndedHand]:
        """List the hands before this one, the latest first."""
        hands: list[EndedHand] = []
        hand = self._match.hands[-1].previous
        while hand and len(hands) < most:
            moves = [(seat, DRAW if type(move) is Draw else move) for seat, move in hand.history]
            hands.append(EndedHand(tuple(moves), tuple(hand.held), hand.given_leader is None))
            hand = hand.previous
        return hands

    def imagine(self, deal: Deal) -> Hand:
        """Return the hand as it would be now, in the seat's turn, if the tiles lay as in `deal`."""
        return self._match.hands[-1].redealt(deal)

    def as_text(self, time_left: float) -> str:
        """Write the view as the line of JSON that a bot in another process gets.

        It is joined from pieces that are each encoded once, since most of a view repeats the last.
        """
        hands = self._match.hands
        hand = hands[-1]
        if self._encoded_hand is not hand:
            self._encoded_hand, self._history = hand, list[str]()
            self._previous += map(_ending_text, hands[len(self._previous) : -1])
        self._history += [
            _turn_text(seat, self._as_seen(seat, move))
            for seat, move in hand.history[len(self._history) :]
        ]
        ends, doubles = hand.layout.ends, hand.layout.doubles
        ends_text = ",".join([f'"{end}":{number}' for end, number in ends.items()])
        doubles_text = ",".join([f'"{end}"' for end in ends if end in doubles])
        signs = hand.layout.signs()
        signs_text = f"{_encode(signs)[1:-1]}," if signs else ""
        return (
            f'{self._fixed_part},"scores":[{",".join(map(str, self.scores))}],'
            f'"hand":{_tiles_text(self.tiles)},"held":[{",".join(map(str, self.held))}],'
            f'"boneyard":{self.boneyard},"ends":{{{ends_text}}},"doubles":[{doubles_text}],'
            f'{signs_text}"history":[{",".join(self._history)}],'
            f'"legal":[{",".join(map(move_text, self.legal))}],'
            f'"previous":[{",".join(self._previous)}],'
            f'"random_seed":{self.random_seed},"time_left":{float(time_left)}}}'
        )

    def as_dict(self, time_left: float) -> dict[str, Any]:
        """Build what `as_text` would parse to, in less time. No two answers share any part."""
        hands, seat = self._match.hands, self.seat
        hand, layout = hands[-1], hands[-1].layout
        if self._packed_hand is not hand:  # Unpacking is the quickest deep copy.
            self._packed_hand = hand
            self._previous += map(_ending_text, hands[len(self._previous) : -1])
            previous = json.loads(f"[{','.join(self._previous)}]")
            self._packed = marshal.dumps(
                {**json.loads(self._fixed_part + "}"), "previous": previous}
            )
        view: dict[str, Any] = marshal.loads(self._packed)
        view.update(
            layout.signs(),
            scores=hand.scores.copy(),
            hand=[[tile.high, tile.low] for tile in tiles_in(hand.held[seat])],
            held=[tiles.bit_count() for tiles in hand.held],
            boneyard=len(hand.boneyard),
            ends=layout.ends.copy(),
            doubles=[end for end in layout.ends if end in layout.doubles],
            history=[
                {"seat": mover, "move": "play", "tile": [move.near, move.far], "end": move.end}
                if type(move) is Play
                else {"seat": mover, "move": move.word}
                if type(move) is Call
                else {"seat": mover, **move_dict(move)}
                if mover == seat
                else {"seat": mover, "move": "draw"}
                for mover, move in hand.history
            ],
            legal=[move_dict(move) for move in self.legal],
            random_seed=self.random_seed,
            time_left=time_left,
        )
        return view

    @cached_property
    def _fixed_part(self) -> str:
        rules = self.rules
        game = {"protocol": PROTOCOL, "game": rules.game, "rules": rules.options()}
        return _encode({**game, "seat": self.seat, "sides": rules.sides}).removesuffix("}")

    def _as_seen(self, seat: int, move: Move) -> Move:
        return DRAW if isinstance(move, Draw) and seat != self.seat else move


def move_dict(move: Move) -> dict[str, Any]:
    """Describe a move as a bot sees it."""
    if isinstance(move, Play):
        return {"move": "play", "tile": [move.near, move.far], "end": move.end}
    if isinstance(move, Draw) and move.tile:
        return {"move": "draw", "tile": [move.tile.high, move.tile.low]}
    return {"move": str(move)}


def move_notation(described: Mapping[str, Any]) -> str | None:
    """Write a move that is described as in a view, such as `6-3@L`. None if it is no move."""
    with suppress(LookupError, TypeError, ValueError):
        if described["move"] in MOVES_BY_WORD:
            return str(described["move"])
        if described["move"] == "play":
            near, far = map(index, described["tile"])
            return f"{near}-{far}@{described['end']}" if described.get("end") else f"{near}-{far}"
    return None


@cache
def move_text(move: Move) -> str:
    """Write a move as JSON."""
    return _encode(move_dict(move))


@cache
def _turn_text(seat: int, move: Move) -> str:
    return f'{{"seat":{seat},{move_text(move)[1:]}'


def _tiles_text(tiles: TileSet) -> str:
    return f"[{','.join([f'[{tile.high},{tile.low}]' for tile in tiles_in(tiles)])}]"


def _ending_text(hand: Hand) -> str:
    points, left = ",".join(map(str, hand.points)), ",".join(map(_tiles_text, hand.held))
    return f'{{"end":"{hand.end.value}","points":[{points}],"left":[{left}]}}'
