"""The data that the replay's script gets for a record."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from engine.hand import Hand
from engine.match_rules import SEATS
from engine.records import Record, read_records
from tournaments.replay import words
from tournaments.replay.chains import LaidTile, links_of
from tournaments.replay.frames import Frame, frames_of
from tournaments.replay.table import SHAPES, Shape, lay_out, lay_out_around_engine


@lru_cache(maxsize=2)  # A reader asks for hand after hand of one record.
def games_in(text: str) -> Sequence[Record]:
    """List the record's games that have a hand to show."""
    return [game for game in read_records(text) if isinstance(game, Record) and game.match.hands]


def hand_content(
    game: Record, index: int, reader: words.Reader = words.ONLOOKER
) -> dict[str, object]:
    """Describe one hand as JSON: the players, the table in each shape, and the frames."""
    hand, rules = game.match.hands[index], game.match.rules
    frames = list(frames_of(hand))
    told = []
    for before, frame in zip([frames[0], *frames], frames, strict=False):
        note = notes_on(game, hand, before, frame, frame is frames[-1], reader.seat)
        if frame is frames[-1] and hand is game.match.hands[-1]:
            note = " ".join([note, *words.game_ending(game, reader.seat)]).strip()
        told.append(vars(frame) | {"text": words.move(game, hand, frame, reader), "note": note})
    labelled = words.labelled(game, reader)
    return {
        "seats": [
            {"letter": letter, "name": name}
            for letter, name in zip(SEATS, labelled.players, strict=False)
        ],
        "sides": labelled.side_names,
        "set": rules.set,
        "has_boneyard": rules.variant.drawing,
        "tables": tables_of(hand),
        "frames": told,
    }


def notes_on(
    game: Record, hand: Hand, before: Frame, frame: Frame, is_last: bool, you: int | None = None
) -> str:
    """Say what followed from the move that led to `frame`, and why."""
    ending = words.hand_ending(game, hand, you) if is_last else []
    points = words.points(game, before, frame, you) + frame.reasons
    return " ".join(words.ends(before, frame) + ending + points + words.signs(hand, before, frame))


def tables_of(hand: Hand, shapes: Mapping[str, Shape] = SHAPES) -> dict[str, dict[str, Any]]:
    """Lay the hand out on a table of each shape."""
    if hand.layout.centre:
        return {name: lay_out_around_engine(hand, shape) for name, shape in shapes.items()}
    links = tuple(links_of(hand))
    return {name: _table(links, shape) for name, shape in shapes.items()}


@lru_cache(maxsize=100)  # Each seat and watcher of a room asks for the same table.
def _table(links: tuple[LaidTile, ...], shape: Shape) -> dict[str, Any]:
    picture = lay_out(links, shape)
    return vars(picture) | {"tiles": [vars(tile) for tile in picture.tiles]}
