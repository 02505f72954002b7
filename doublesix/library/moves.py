"""Reads the moves that a caller gives: as in a view, or as in a record."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from engine.errors import InvalidMoveError
from engine.hand import Hand
from engine.legality import find_play
from engine.moves import DRAW, MOVES_BY_WORD, Draw, Move
from engine.records.notation import Lay, read_move
from engine.view import move_dict, move_notation

_described = cache(move_dict)


def equal_move(given: Any, legal: Iterable[Move]) -> Move | None:
    """Find the move of `legal` that equals `given`. Its tile may be a tuple or an array."""
    try:
        plain = {**given, "tile": list(given["tile"])} if "tile" in given else given
        for move in legal:
            if _described(move) == plain:
                return move
    except (TypeError, ValueError):
        pass
    return None


def find_move(hand: Hand, given: Mapping[str, Any] | str) -> Move:
    """Find the move that is meant, or raise `MoveError`. The referee still has to check it."""
    if move := equal_move(given, hand.legal):
        return move
    text = given if isinstance(given, str) else move_notation(given)
    if text is None:
        raise InvalidMoveError(
            f'{given!r:.80} is not a move: give one of view["legal"], or text such as "6-3@L"'
        )
    text = " ".join(text.lower().split())
    if text in MOVES_BY_WORD:
        return MOVES_BY_WORD[text]
    written = read_move(text, hand.rules)
    if isinstance(written, Lay):
        return find_play(hand, *written)
    if isinstance(written, Draw) and [written.tile] == hand.boneyard[-1:]:
        return DRAW
    return written
