"""A judged decision, with its kinds of mistake and what the house bots would have lost there."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum

from analytics.translation import _
from engine.bots import HOUSE_BOTS
from engine.choices import frame_of
from engine.hand import Hand
from engine.match import RefereedMatch
from engine.mistakes import Kind
from engine.moves import Move, Play
from engine.reasons import reasons
from engine.review import Judged, Reviewer

YARDSTICKS = ("tidy", "heavy", "random")
"""`search` is left out, since every loss is measured against its choice."""
_OF_THE_MOVE = (Kind.POINTS, Kind.IDLING, Kind.DOUBLES, Kind.PIPS)


class Stage(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle"
    ENDING = "ending"

    @property
    def heading(self) -> str:
        return {
            Stage.OPENING: _("Early in the hand"),
            Stage.MIDDLE: _("In the middle"),
            Stage.ENDING: _("Late in the hand"),
        }[self]


@dataclass(frozen=True)
class Slip:
    """What one move lost. The kinds are settled before the loss is measured, so none is biased."""

    kinds: tuple[Kind, ...] = ()
    """Empty if it was the best move."""
    loss: float = 0.0


@dataclass(frozen=True)
class Finding:
    hand: int
    move: int
    """Both count from 1, as `doublesix review` does."""
    frame: int
    """The number that a replay gives the move."""
    stage: Stage
    played: str
    best: str
    own: Slip
    house: dict[str, Slip]
    """What each of the `YARDSTICKS` would have lost in the same position."""


def stage_of(position: Hand) -> Stage:
    """It is late once anyone has only a third of a deal, and early until a third is laid."""
    size = position.rules.hand_size
    if 3 * min(tiles.bit_count() for tiles in position.held) <= size:
        return Stage.ENDING
    own = (move for seat, move in position.history if seat == position.turn)
    return Stage.OPENING if 3 * sum(isinstance(m, Play) for m in own) < size else Stage.MIDDLE


def kinds_of(position: Hand, played: Move, best: Move) -> tuple[Kind, ...]:
    """Name the kinds of a mistake.

    What the better move would itself have done comes before the table that it would have left.
    Some fact about the table favours most moves, and would hide a habit such as keeping doubles.
    """
    kinds = tuple(reason.kind for reason in reasons(position, played, best))
    return tuple(kind for kind in kinds if kind in _OF_THE_MOVE) or kinds or (Kind.OTHER,)


def finding(reviewer: Reviewer, index: int, judged: Judged) -> Finding:
    """Add to what `reviewer.judge(index)` gave."""
    position, decision = reviewer.position(index), judged.decision

    def slip(move: Move, loss: float) -> Slip:
        if move is judged.rival:
            return Slip()
        return Slip(kinds_of(position, move, judged.rival), round(loss, 3))

    moves = {name: reviewer.move_of(index, HOUSE_BOTS[name].strategy) for name in YARDSTICKS}
    losses = reviewer.losses(index, judged, moves.values())
    slips = {move: slip(move, loss) for move, loss in losses.items()}
    return Finding(
        hand=decision.hand + 1,
        move=decision.move + 1,
        frame=frame_of([*position.history, (decision.seat, decision.played)]),
        stage=stage_of(position),
        played=str(judged.played),
        best=str(judged.rival),
        own=slips[judged.played],
        house={name: slips[move] for name, move in moves.items()},
    )


def findings(match: RefereedMatch, seats: Collection[int]) -> Iterator[Finding]:
    """Review the decisions of some seats. Each verdict is that of the whole match's review."""
    reviewer = Reviewer(match)
    for index in range(reviewer.count):
        if reviewer.position(index).turn in seats and (judged := reviewer.judge(index)):
            yield finding(reviewer, index, judged)
