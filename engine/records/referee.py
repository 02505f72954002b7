"""Playing a written hand through the rules."""

from collections.abc import Sequence
from dataclasses import replace

from analytics.translation import _
from engine.errors import DominoError, IllegalMoveError, RecordError
from engine.hand import End, Hand
from engine.legality import find_play, why_no_pass
from engine.match import RefereedMatch
from engine.moves import PASS, STOP
from engine.records.deals import find_deal
from engine.records.notation import FORFEIT, Lay, Turn, WrittenHand
from engine.tiles import spell


def referee(match: RefereedMatch, written: WrittenHand, names: Sequence[str]) -> None:
    """Add the hand to `match`, or raise `RecordError` for its first fault."""
    try:
        deal = find_deal(written, names, len(match.hands) + 1)
    except RecordError as error:
        check_before(error.line, match, written, names)
        raise
    hand = match.start_hand(deal, volunteer=written.turns[0].seat if written.turns else None)
    for turn in written.turns:
        try:
            _take_turn(match, turn, names)
        except RecordError:
            raise
        except DominoError as error:
            raise RecordError(turn.line, f"{names[turn.seat]} {error}") from None
    for seat, (line, tiles) in written.left.items():
        if tiles != hand.held[seat]:
            facts = {"player": names[seat], "tiles": spell(hand.held[seat])}
            if hand.held[seat]:
                message = _("by the deal and the play, {player} has {tiles} left", **facts)
            else:
                message = _("by the deal and the play, {player} has nothing left", **facts)
            raise RecordError(line, message)


def check_before(
    line: int, match: RefereedMatch, written: WrittenHand, names: Sequence[str]
) -> None:
    """Raise any fault in the turns before a faulty `line`, since it is often the real cause."""
    if turns := [turn for turn in written.turns if turn.line < line]:
        referee(match, replace(written, turns=turns, left={}), names)


def _take_turn(match: RefereedMatch, turn: Turn, names: Sequence[str]) -> None:
    hand = match.hands[-1]
    for index, move in enumerate(turn.moves):
        if move == FORFEIT:
            match.forfeit(turn.seat)
        elif hand.over:
            # Without the deal we cannot tell how a hand ended, only that no tile can follow.
            if move != PASS or hand.end not in (End.BLOCKED, End.UNFINISHED):
                raise IllegalMoveError(_why_hand_was_over(hand, names))
        else:
            if index == 0:
                _pass_until(hand, turn, names)
                if isinstance(move, Lay) and hand.legal == (PASS,):
                    _pass_round(hand)
            elif hand.turn != turn.seat:
                raise IllegalMoveError(_("moved again after their turn was over"))
            hand.play(find_play(hand, *move) if isinstance(move, Lay) else move)
    if STOP in hand.legal:
        hand.play(STOP)


def _pass_until(hand: Hand, turn: Turn, names: Sequence[str]) -> None:
    """Make the forced passes that the record leaves out."""
    while hand.turn != turn.seat:
        if PASS not in hand.legal:
            facts = {"player": names[hand.turn], "duty": why_no_pass(hand)}
            if hand.history:
                message = _("{player} was skipped {duty}", **facts)
            else:
                message = _("{player} let {other} start, {duty}", other=names[turn.seat], **facts)
            raise RecordError(turn.line, message)
        hand.play(PASS)


def _pass_round(hand: Hand) -> None:
    """Make a whole round of forced passes, if it opens an end to the seat in turn."""
    after, seats = hand.copy(), range(hand.rules.players)
    for _seat in seats:
        if after.legal != (PASS,):
            return
        after.play(PASS)
    if after.legal and PASS not in after.legal:
        for _seat in seats:
            hand.play(PASS)


def _why_hand_was_over(hand: Hand, names: Sequence[str]) -> str:
    if hand.end is End.OUT:
        return _("moved after the hand was over: {player} had gone out", player=names[hand.turn])
    return {
        End.BLOCKED: _("moved after the hand was over: it was blocked"),
        End.TARGET: _("moved after the hand was over: the target was reached"),
        End.FORFEIT: _("moved after the hand was over: the match was forfeited"),
    }.get(hand.end, _("moved after the hand was over"))
