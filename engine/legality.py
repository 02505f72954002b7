"""The slow path of refereeing: judging moves as people give them, and saying what is wrong."""

from typing import TYPE_CHECKING

from engine.errors import AmbiguousMoveError, IllegalMoveError
from engine.moves import DRAW, PASS, Draw, Move, Play, play_of
from engine.tiles import Tile, tile

if TYPE_CHECKING:
    from engine.hand import Hand


def check(hand: "Hand", move: Move) -> None:
    """Raise `IllegalMoveError` unless `move` is allowed.

    More is allowed than `hand.legal` offers: a lead either way round, either of two ends that
    are alike, and the draw of a named tile.
    """
    if hand.over:
        raise IllegalMoveError("moved after the hand was over")
    if isinstance(move, Play):
        if find_play(hand, move.near, move.far, move.end) is not move:
            raise IllegalMoveError(f"cannot play {move}")
    elif isinstance(move, Draw):
        _check_draw(hand, move)
    elif move not in hand.legal:
        raise IllegalMoveError(f"passed {duty(hand)}" if move == PASS else f"cannot {move} now")


def find_play(hand: "Hand", first: int, second: int, end: str | None = None) -> Play:
    """The play meant by a tile's halves as written and, if one is named, an end."""
    laid, layout = tile(first, second), hand.layout
    if not hand.held[hand.turn] & laid.bit:
        raise IllegalMoveError(f"does not hold {laid}")
    ends = layout.open_to(hand.turn)
    if not ends and not layout.mid_turn:
        return _opening(hand, laid, first, second, end)
    if end is not None:
        if end not in ends:
            raise IllegalMoveError(f"played {laid} on {layout.name(end)}, but {_closed(hand, end)}")
        ends = [end]
    for near, far in ((first, second), (second, first)):
        fitting = [each for each in ends if layout.ends[each] == near]
        if len({layout.consequence(each) for each in fitting}) > 1:
            choices = " or ".join(f"{near}-{far}@{each}" for each in fitting)
            raise AmbiguousMoveError(f"played {laid}, which is ambiguous: write {choices}")
        if fitting:
            return play_of(near, far, fitting[0])
    shown = " or ".join(f"{layout.name(each)} ({layout.ends[each]})" for each in ends)
    if not shown:
        raise IllegalMoveError(f"played {laid}, but had already added to every train this turn")
    raise IllegalMoveError(f"played {laid}, which does not fit {shown}")


def duty(hand: "Hand") -> str:
    """Why the seat in turn may not pass, to follow "passed" or "was skipped"."""
    play = next((move for move in hand.legal if isinstance(move, Play)), None)
    if hand.layout.mid_turn:
        return "in the middle of a turn"
    if not hand.layout.open_to(hand.turn):
        forced = f" {play.tile}" if play and len(hand.legal) == 1 else ""
        return f"but had to lead{forced}"
    if play and play.end:
        return f"while holding {play.tile}, which fits {hand.layout.name(play.end)}"
    return "but had to draw"


def _opening(hand: "Hand", laid: Tile, first: int, second: int, end: str | None) -> Play:
    """A line's lead, or a train's engine."""
    allowed = [move for move in hand.legal if isinstance(move, Play)]
    play = next((each for each in allowed if each.tile == laid), None)
    if play is None:
        owed = allowed[0].tile if allowed else "a double"
        raise IllegalMoveError(f"led {laid}, but had to lead {owed}")
    if end is not None and end not in ((play.end,) if play.end else ("L", "R")):
        raise IllegalMoveError(f"cannot lead {laid} on {hand.layout.name(end)}")
    return play_of(first, second, play.end)


def _closed(hand: "Hand", end: str) -> str:
    if end not in hand.layout.ends:
        return f"the open ends are {', '.join(hand.layout.ends)}"
    if hand.layout.mid_turn:
        return "had already added to it this turn"
    return "a turn starts on the player's own train"


def _check_draw(hand: "Hand", draw: Draw) -> None:
    rules = hand.rules
    if not rules.drawing:
        raise IllegalMoveError(f"drew a tile, but {rules.game} has no drawing")
    if not hand.layout.ends:
        raise IllegalMoveError("drew before the lead")
    if not hand.draws_left:
        why = "only the reserve is left" if rules.reserve else "the boneyard is empty"
        raise IllegalMoveError(f"drew a tile, but {why}")
    if DRAW not in hand.legal:
        raise IllegalMoveError(f"drew {duty(hand)}")
    if draw.tile and draw.tile not in hand.boneyard:
        raise IllegalMoveError(f"drew {draw.tile}, which is not in the boneyard")
