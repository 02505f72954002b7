"""Writing a match as a record, with every deal, option and pass."""

from functools import cache

from engine.hand import Hand
from engine.match_rules import SEATS
from engine.moves import STOP, Move
from engine.records.notation import FORFEIT
from engine.records.record import DESCRIPTIONS, FORMAT, MAX_NAME, Record
from engine.records.text import MAX_LINE, clean
from engine.tiles import spell


def write_record(record: Record) -> str:
    """Write the record. Each name and header is cut to one line that the reader accepts."""
    match = record.match
    lines = [f"Game: {match.rules.game}", f"Format: {FORMAT}"]
    for key in DESCRIPTIONS:
        if key in record.headers:
            lines.append(clean(f"{key}: {record.headers[key]}")[:MAX_LINE])
    for seat, name in zip(SEATS[: match.rules.players], record.players, strict=True):
        lines.append(f"Player {seat}: {clean(name)[:MAX_NAME] or seat}")
    lines += [f"{name.capitalize()}: {value}" for name, value in match.rules.options().items()]
    for number, hand in enumerate(match.hands, start=1):
        forfeiter = match.forfeiter if hand is match.hands[-1] else None
        lines += ["", f"Hand {number}", *_hand_lines(hand, forfeiter)]
    if match.forfeiter is not None and not match.hands:
        lines += ["", "Hand 1", f"{SEATS[match.forfeiter]}: {FORFEIT}"]
    return "\n".join(lines) + "\n"


def _hand_lines(hand: Hand, forfeiter: int | None) -> list[str]:
    dealt = hand.deal.held if hand.deal.complete else ()
    lines = [f"{seat} holds: {spell(tiles)}" for seat, tiles in zip(SEATS, dealt, strict=False)]
    last = None
    for seat, move in hand.history if forfeiter is None else [*hand.history, (forfeiter, FORFEIT)]:
        if seat != last:
            lines.append(_turn(seat, move))
        elif move is not STOP:  # With every pass written, a seat's moves in a row are one turn.
            lines[-1] += f", {move}"
        last = seat
    return lines


@cache
def _turn(seat: int, first: Move) -> str:
    return f"{SEATS[seat]}: {first}"
