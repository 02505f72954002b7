"""What a seat or a watcher sees after each move in a room, as JSON for the page's script."""

import json
from itertools import pairwise
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.hand import End, Hand
from engine.match_rules import SEATS
from engine.moves import PASS, STOP, Draw, Move, Play
from engine.records import Record
from engine.tiles import tiles_in
from engine.view import move_text
from tournaments.replay import words
from tournaments.replay.chains import links_of
from tournaments.replay.content import notes_on, tables_of
from tournaments.replay.frames import Frame, frames_at, spans_of
from tournaments.replay.ghosts import place_ghost
from tournaments.replay.table import Shape

Json = dict[str, Any]


def hands_since(
    game: Record, reader: words.Reader, after: int | None, verdict: str = ""
) -> list[Json]:
    """Describe the last two hands' scenes that follow the step `after`, or else the present one.

    A watcher has no seat. A page that has just opened gives no step. If its seat has yet to move
    in this hand, it gets the end of the last hand and every scene from the deal.
    With a `verdict` the match is over, and no move is offered.
    """
    hands, seat = game.match.hands, reader.seat
    end = sum(len(hand.history) for hand in hands)
    is_retold = after is None or after >= end  # With no new move, a name may have changed.
    if after is None:
        has_moved = any(mover == seat for mover, _move in hands[-1].history)
        after = end if has_moved or verdict or seat is None else end - len(hands[-1].history) - 1
    if after >= end:
        start = end - len(hands[-1].history)
        described = [_hand(game, hands[-1], reader, start, end - 1, is_retold=True)]
    else:
        described = []
        for hand in reversed(hands[-2:]):
            start = end - len(hand.history)
            if end > after:
                described.insert(0, _hand(game, hand, reader, start, after, is_retold=is_retold))
            end = start
    if verdict:
        described[-1]["scenes"][-1] |= {"verdict": verdict, "moves": [], "turn": None}
    return described


def _hand(
    game: Record, hand: Hand, reader: words.Reader, start: int, after: int, *, is_retold: bool
) -> Json:
    """Describe the scenes that follow the step `after`, in a hand that began at the step `start`.

    The log of the hand, `told`, starts with the first of those scenes, unless it is retold.
    """
    seat, spans, positions = reader.seat, spans_of(hand), list(hand.positions())
    told_from = 0 if is_retold else sum(start + span.end <= after for span in spans)
    frames = frames_at([spans[max(told_from - 1, 0)], *spans[told_from:]], positions)
    tables = tables_of(hand, _shapes(hand))
    told, scenes = [], []
    for index, (before, frame) in enumerate(pairwise(frames), told_from):
        text, end = _in_words(game, hand, frame, reader), spans[index].end
        note = notes_on(game, hand, before, frame, hand.over and end == len(hand.history), seat)
        told.append(f"{text} {note}".strip())
        if start + end > after:
            said = {"index": index, "step": start + end, "text": text, "note": note}
            scenes.append(said | _scene(positions[end], frame, seat))
    if not hand.over and hand.turn == seat:
        scenes[-1]["moves"] = [_offer(hand, move, tables) for move in hand.legal]
        scenes[-1]["barred"] = [
            {"tile": (tile.high, tile.low), "reason": reason}
            for tile in tiles_in(hand.held[seat])
            if (reason := words.why_not(hand, tile))
        ]
    elif hand.over and hand.end is not End.FORFEIT:
        scenes[-1]["left"] = frame.held
    log = {"told_from": told_from, "told": told}
    return {"number": hand.number, "tables": tables, "scenes": scenes} | log


def _shapes(hand: Hand) -> dict[str, Shape]:
    """Choose a table's shapes by the tiles in play, which are known from the deal."""
    rules = hand.rules
    is_large = rules.players * rules.hand_size + rules.draws > 40
    return {
        "wide": Shape(64 if is_large else 44, 2.3, 5, is_steady=True),
        "narrow": Shape(38 if is_large else 26, 1, 5, is_steady=True),
    }


def _in_words(game: Record, hand: Hand, frame: Frame, reader: words.Reader) -> str:
    if frame.move is not None:
        mover, move = hand.history[frame.move]
        if isinstance(move, Draw) and mover != reader.seat:
            return _("%(name)s draws a tile.") % {"name": game.name_at(mover)}
    return words.move(game, hand, frame, reader)


def _scene(position: Hand, frame: Frame, seat: int | None) -> Json:
    mover, move = (None, None) if frame.move is None else position.history[frame.move]
    layout = position.layout
    open_ends = layout.open_to(position.turn if seat is None else seat)
    return {
        "mover": mover,
        "is_draw": isinstance(move, Draw),
        "turn": frame.turn,
        "laid": frame.laid,
        "spinners": frame.spinners,
        "signs": frame.signs,
        "count": frame.count,
        "scores": frame.scores,
        "boneyard": frame.boneyard if position.rules.variant.drawing else None,
        "tiles": [] if seat is None else frame.held[seat],
        "counts": [len(tiles) for tiles in frame.held],
        "passed": [each for each, last in dict(position.history).items() if last is PASS],
        "ends": [
            {
                "label": end if _is_train(position, end) else "",
                "name": layout.place_name(end),
                "number": number,
                "is_open": end in open_ends,
            }
            for end, number in sorted(layout.ends.items(), key=lambda each: (len(each[0]), each))
        ],
        "moves": [],
    }


def _is_train(hand: Hand, end: str) -> bool:
    return bool(hand.layout.centre) or end in SEATS


def _offer(hand: Hand, move: Move, tables: dict[str, Json]) -> Json:
    """Describe a legal move: what to send, what to call it, and where its tile would lie."""
    offer = {"move": json.loads(move_text(move))}
    if not isinstance(move, Play):
        calls = {PASS: pgettext("a move", "Pass"), STOP: _("End the turn")}
        return offer | {"label": _("Draw a tile") if isinstance(move, Draw) else calls[move]}
    offer["tile"] = move.tile.high, move.tile.low
    if move.end is None or sum(getattr(each, "tile", None) is move.tile for each in hand.legal) < 2:
        return offer
    tried = hand.copy()
    tried.history.append((hand.turn, move))
    *laid, link = links_of(tried)
    label = capfirst(hand.layout.place_name(move.end))
    return offer | {
        "label": _("Your train") if move.end == SEATS[hand.turn] else f"{label} ({move.near})",
        "ghosts": {name: place_ghost(link, table, len(laid)) for name, table in tables.items()},
    }
