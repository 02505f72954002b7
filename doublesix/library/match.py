"""A match that is stepped from Python."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import index
from typing import Any, Self

from doublesix.library.moves import find_move
from engine import games, live
from engine.errors import AmbiguousMoveError, DominoError, IllegalMoveError
from engine.match_rules import SEATS
from engine.moves import Play
from engine.records import Record, write_record
from engine.rules import fewest_players, make_rules
from engine.tiles import spell
from engine.view import View, move_dict

GAMES = tuple(games.GAMES)
"""The names of the games."""

TIME_LEFT = 10.0
"""What a view says in this process, where nobody is timed. It is a bot's usual allowance."""


def seed_or_new(seed: int | None) -> int:
    return int.from_bytes(os.urandom(16)) if seed is None else index(seed)


class LiveMatch:
    """A match that asks for every move, forced ones too, and deals its own hands.

    `rules` are the game's options, and `players` is by default the fewest that they allow.
    The same `seed` gives the same deals. With `single_hand`, the match is over after one hand.
    """

    _source = ""
    """The JSON of the view from which the match was taken up, if it was."""
    _time_left = TIME_LEFT

    def __init__(
        self,
        game: str = "block",
        players: int | None = None,
        rules: Mapping[str, object] | None = None,
        seed: int | None = None,
        *,
        single_hand: bool = False,
    ) -> None:
        if players is None:
            players = fewest_players(game, rules)
        chosen = make_rules(game, index(players), rules)
        self._match = live.MatchInPlay(chosen, seed_or_new(seed), (), single_hand)

    @classmethod
    def from_view(
        cls, view: Mapping[str, Any], seed: int | None = None, *, single_hand: bool = False
    ) -> Self:
        """Return a match at a view's position, with the hidden tiles dealt at random to fit it.

        `seed` decides those tiles and the later deals. With `single_hand`, the match is over when
        this hand is. A view that is malformed or impossible raises `DominoError`.
        """
        from engine.guessing import view_text

        match = object.__new__(cls)
        match._take_up(view_text(view), seed_or_new(seed), single_hand)
        return match

    def _take_up(self, source: str, seed: int, single_hand: bool) -> None:
        from engine.guessing import GuessedMatch

        self._match = guess = GuessedMatch(source, seed, single_hand)
        self._source, self._time_left = source, guess.seen.time_left

    @cached_property
    def _views(self) -> list[View]:
        return self._match.views()

    @property
    def game(self) -> str:
        return self._match.rules.game

    @property
    def players(self) -> int:
        return self._match.rules.players

    @property
    def rules(self) -> dict[str, int | str]:
        """The options, as a view has them. A rare one is left out while it has its default."""
        return self._match.rules.options()

    @property
    def seed(self) -> int:
        return self._match.seed

    @property
    def sides(self) -> list[list[int]]:
        """The seats on each side."""
        return [list(side) for side in self._match.rules.sides]

    @property
    def over(self) -> bool:
        return not self._match.hand.legal

    @property
    def turn(self) -> int | None:
        """The seat to move, counted from 0, or None when the match is over."""
        return None if self.over else self._match.hand.turn

    @property
    def scores(self) -> list[int]:
        """Each side's score."""
        return self._match.scores

    @property
    def winner(self) -> int | None:
        """The side that won. It is None until the match is over, and after a tie."""
        return self._match.side_ahead if self.over else None

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """Return what a bot would be told in `seat`, which is by default the seat in turn."""
        if seat is None:
            seat = self._match.hand.turn
        elif seat not in range(self.players):
            raise DominoError(f"the seats are 0 to {self.players - 1}, not {seat!r:.40}")
        return self._views[seat].as_dict(self._time_left)

    def play(self, move: Mapping[str, Any] | str) -> None:
        """Make a move of the view's `legal`, or one such as "6-3@L", "draw", "pass" or "stop".

        A refused move raises `MoveError`, with the reason, and changes nothing.
        """
        seat = self._seat_to_move()
        try:
            self._match.play(find_move(self._match.hand, move))
        except (AmbiguousMoveError, IllegalMoveError) as error:
            raise type(error)(f"seat {seat} {error}") from None

    def ask(self, bot: str) -> dict[str, Any]:
        """Return the move that a house bot would make now, from the view of the seat in turn."""
        from engine.bots import HOUSE_BOTS

        if bot not in HOUSE_BOTS:
            raise DominoError(f"the house bots are {', '.join(HOUSE_BOTS)}, not {bot!r:.40}")
        seat, hand = self._seat_to_move(), self._match.hand
        if len(hand.legal) == 1:
            return move_dict(hand.legal[0])
        # A view of its own, so that asking changes nothing and a copy gets the same answer.
        seed = hash((self._views[seat].random_seed, hand.number, len(hand.history))) % 2**32
        return move_dict(HOUSE_BOTS[bot].strategy(View(self._match, seat, seed)))

    def _seat_to_move(self) -> int:
        if self.over:
            raise IllegalMoveError("the match is over")
        return self._match.hand.turn

    def copy(self) -> Self:
        """Return an independent match, with the same hidden tiles and the same deals to come."""
        twin = object.__new__(type(self))
        twin._match = self._match.copy()
        twin._source, twin._time_left = self._source, self._time_left
        return twin

    __copy__ = copy

    def record(self, names: Sequence[str] | None = None) -> str:
        """Write the match so far as a `.dom` record, with a name for each seat."""
        if not self._match.hands[0].deal.complete:
            raise DominoError("this match has no record: its view did not show the earlier hands")
        names = SEATS[: self.players] if names is None else names
        if len(names) != self.players:
            raise DominoError(f"give {self.players} names, one for each seat, not {len(names)}")
        return write_record(Record(names, self._match))

    def __getstate__(self) -> tuple[Any, ...]:
        match = self._match
        return self._source or match.rules, match.seed, match.moves, match.single_hand

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        start, seed, moves, single_hand = state
        if isinstance(start, str):
            self._take_up(start, seed, single_hand)
        else:
            self._match = live.MatchInPlay(start, seed, (), single_hand)
        for move in moves[len(self._match.moves) :]:
            self._match.play(move)

    def __repr__(self) -> str:
        hand = self._match.hand
        seats = [
            f"Seat {seat} ({SEATS[seat]}): {spell(tiles) or '-'}"
            for seat, tiles in enumerate(hand.held)
        ]
        return "\n".join([self._heading(), *self._chains(), f"Ends: {hand.layout}", *seats])

    def _heading(self) -> str:
        state = "over" if self.over else f"seat {self.turn} to move"
        scores = "-".join(map(str, self.scores))
        return f"{self.game}, hand {self._match.hand.number}, scores {scores}, {state}"

    def _chains(self) -> list[str]:
        """Write the line from left to right, and each train or arm from its start."""
        chains: dict[str, list[str]] = {}
        for _seat, move in self._match.hand.history:
            if not isinstance(move, Play):
                continue
            if move.end == "L":
                chains["Line"].insert(0, f"[{move.far}|{move.near}]")
            else:
                name = move.end if move.end and move.end != "R" else "Line"
                chains.setdefault(name, []).append(f"[{move.near}|{move.far}]")
        return [f"{name}: {''.join(tiles)}" for name, tiles in chains.items()]

    def _repr_svg_(self) -> str:
        from doublesix.library.drawing import draw

        return draw(self._match.hand, self._heading())
