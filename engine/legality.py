"""Checking moves as people write them, and explaining why a move is not allowed."""

from collections.abc import Iterable
from typing import Protocol

from analytics.translation import _
from engine.errors import AmbiguousMoveError, IllegalMoveError
from engine.layouts import TileLayout
from engine.match_rules import Rules
from engine.moves import DRAW, PASS, Draw, Move, Play, play_of
from engine.tiles import Tile, TileSet, tile


class Position(Protocol):
    """The parts of a `Hand` that decide what is legal."""

    rules: Rules
    layout: TileLayout
    held: list[TileSet]
    boneyard: list[Tile]
    draws_left: int
    turn: int
    legal: tuple[Move, ...]
    over: bool


def check_move(hand: Position, move: Move) -> None:
    """Raise `IllegalMoveError` unless `move` is allowed.

    More is allowed than `hand.legal` offers: a lead either way round, either of two ends that
    are alike, and the draw of a named tile.
    """
    if hand.over:
        raise IllegalMoveError(_("moved after the hand was over"))
    if isinstance(move, Play):
        if find_play(hand, move.near, move.far, move.end) is not move:
            raise IllegalMoveError(_("cannot play {move}", move=move))
    elif isinstance(move, Draw):
        _check_draw(hand, move)
    elif move not in hand.legal:
        if move == PASS:
            raise IllegalMoveError(_("passed {duty}", duty=why_no_pass(hand)))
        raise IllegalMoveError(_("cannot {move} now", move=move))


def find_play(hand: Position, first: int, second: int, end: str | None = None) -> Play:
    """Find the play that is meant by a tile's halves as written and, if one is named, an end."""
    laid, layout = tile(first, second), hand.layout
    if not hand.held[hand.turn] & laid.bit:
        raise IllegalMoveError(_("does not hold {tile}", tile=laid))
    ends = layout.open_to(hand.turn)
    if not ends and not layout.mid_turn:
        return _opening_play(hand, laid, first, second, end)
    if end is not None:
        if end not in ends:
            raise IllegalMoveError(_why_end_is_closed(hand, laid, end))
        ends = [end]
    if not layout.halves_choose_end:
        fitting = [each for each in ends if layout.ends[each] in (first, second)]
        if len(fitting) > 1:
            raise _ambiguous(laid, (f"{first}-{second}@{each}" for each in fitting))
    for near, far in ((first, second), (second, first)):
        fitting = [each for each in ends if layout.ends[each] == near]
        if len({layout.end_kind(each) for each in fitting}) > 1:
            raise _ambiguous(laid, (f"{near}-{far}@{each}" for each in fitting))
        if fitting:
            return play_of(near, far, fitting[0])
    shown = _either(f"{layout.end_name(each)} ({layout.ends[each]})" for each in ends)
    if not shown:
        raise IllegalMoveError(
            _("played {tile}, but had already added to every train this turn", tile=laid)
        )
    raise IllegalMoveError(_("played {tile}, which does not fit {ends}", tile=laid, ends=shown))


def why_no_pass(hand: Position) -> str:
    """Say why the seat in turn may not pass, in words that follow "passed" or "was skipped"."""
    play = next((move for move in hand.legal if isinstance(move, Play)), None)
    if hand.layout.mid_turn and hand.layout.may_stop:
        return _("in the middle of a turn")
    if not hand.layout.open_to(hand.turn):
        if play and len(hand.legal) == 1:
            return _("but had to lead {tile}", tile=play.tile)
        return _("but had to lead")
    if play and play.end:
        return _(
            "while holding {tile}, which fits {where}",
            tile=play.tile,
            where=hand.layout.end_name(play.end),
        )
    return _("but had to draw")


def _ambiguous(laid: Tile, ways: Iterable[str]) -> AmbiguousMoveError:
    return AmbiguousMoveError(
        _("played {tile}, which is ambiguous: write {choices}", tile=laid, choices=_either(ways))
    )


def _either(choices: Iterable[str]) -> str:
    conjunction = _("or")
    return f" {conjunction} ".join(choices)


def _opening_play(hand: Position, laid: Tile, first: int, second: int, end: str | None) -> Play:
    """Check the first tile of a line or of a train."""
    allowed = [move for move in hand.legal if isinstance(move, Play)]
    play = next((each for each in allowed if each.tile == laid), None)
    if play is None:
        if not allowed:
            raise IllegalMoveError(_("led {tile}, but had to lead a double", tile=laid))
        owed = allowed[0].tile
        raise IllegalMoveError(_("led {tile}, but had to lead {owed}", tile=laid, owed=owed))
    if end is not None and end not in ((play.end,) if play.end else ("L", "R")):
        raise IllegalMoveError(
            _("cannot lead {tile} on {where}", tile=laid, where=hand.layout.end_name(end))
        )
    return play_of(first, second, play.end)


def _why_end_is_closed(hand: Position, laid: Tile, end: str) -> str:
    layout = hand.layout
    facts = {"tile": laid, "where": layout.end_name(end), "ends": ", ".join(layout.ends)}
    if end not in layout.ends:
        return _("played {tile} on {where}, but the open ends are {ends}", **facts)
    return layout.why_closed(facts)


def _check_draw(hand: Position, draw: Draw) -> None:
    rules = hand.rules
    if not rules.variant.drawing:
        title = rules.variant.title()
        raise IllegalMoveError(_("drew a tile, but {game} has no drawing", game=title))
    if not hand.layout.ends:
        raise IllegalMoveError(_("drew before the lead"))
    if not hand.draws_left:
        if rules.reserve:
            raise IllegalMoveError(_("drew a tile, but only the reserve is left"))
        raise IllegalMoveError(_("drew a tile, but the boneyard is empty"))
    if not hand.layout.may_draw:
        raise IllegalMoveError(_("drew a second tile, but a turn allows one"))
    if DRAW not in hand.legal:
        raise IllegalMoveError(_("drew {duty}", duty=why_no_pass(hand)))
    if draw.tile and draw.tile not in hand.boneyard:
        raise IllegalMoveError(_("drew {tile}, which is not in the boneyard", tile=draw.tile))
