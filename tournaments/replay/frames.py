"""What there is to see after each move of a hand."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.hand import End, Hand
from engine.moves import STOP, Play
from engine.tiles import tiles_in


@dataclass(frozen=True)
class Frame:
    move: int | None
    """The index in the hand's `history` of the move just made. None for the deal."""
    signs: dict[str, Any]
    """What the table shows besides its tiles, such as the trains that are marked."""
    count: int | None
    """The total of the ends, in a game that scores by it."""
    spinners: list[int]
    turn: int | None
    laid: int
    """How many tiles are on the table."""
    held: list[list[tuple[int, int] | None]]
    """By seat. None is a tile that the record never names."""
    boneyard: int
    scores: list[int]
    reasons: list[str]
    """Sentences that explain the move's points, and those of the hand if it is over."""


class Span(NamedTuple):
    """The moves that a frame covers. A stop only changes whose turn it is, and has no frame."""

    move: int | None
    end: int
    """How many moves have been made by the end of the frame, with any stop."""


def spans_of(hand: Hand) -> list[Span]:
    moves = [index for index, (_, move) in enumerate(hand.history) if move is not STOP]
    return list(map(Span, [None, *moves], [*moves, len(hand.history)]))


def frames_of(hand: Hand) -> Iterator[Frame]:
    """Yield a frame for the deal and for each move."""
    return frames_at(spans_of(hand), list(hand.positions()))


def frames_at(spans: Iterable[Span], positions: Sequence[Hand]) -> Iterator[Frame]:
    hand = positions[-1]
    unnamed = [hand.rules.hand_size - len(tiles_in(dealt)) for dealt in hand.deal.held]
    for move, end in spans:
        position = positions[end]
        yield Frame(
            move=move,
            signs=position.layout.signs(),
            count=position.layout.count() if position.layout.ends else None,
            spinners=sorted(position.layout.spinning()),
            turn=None if position.over else position.turn,
            laid=sum(isinstance(made, Play) for _, made in position.history),
            held=[
                [(tile.high, tile.low) for tile in tiles_in(tiles)] + [None] * count
                for tiles, count in zip(position.held, unnamed, strict=True)
            ],
            boneyard=len(position.boneyard) - sum(unnamed) if hand.rules.variant.drawing else 0,
            scores=position.scores,
            reasons=[]
            if move is None
            else _reasons(positions[move], positions[move + 1], position),
        )


def _reasons(before: Hand, after: Hand, shown: Hand) -> list[str]:
    game = shown.rules.variant
    reasons = game.explain_move(before, after) if shown.rules.scores_moves else []
    return reasons + game.explain_hand(shown) if shown.end in (End.OUT, End.BLOCKED) else reasons
