"""Which tile was laid against which."""

from dataclasses import dataclass
from enum import Enum

from engine.hand import Hand
from engine.moves import Play


class Port(Enum):
    """Where on a tile the next one goes, in clockwise quarter turns from the way it was laid."""

    AHEAD = 0
    CROSSWISE_B = 1
    BEHIND = 2
    CROSSWISE_A = 3


@dataclass(frozen=True)
class LaidTile:
    """A tile on the table. `parent` is the index of the tile it was laid against, if any."""

    play: Play
    parent: int | None = None
    port: Port = Port.AHEAD


def links_of(hand: Hand) -> list[LaidTile]:
    """List the hand's tiles in the order that they were laid."""
    links: list[LaidTile] = []
    ends: dict[str | None, tuple[int, Port]] = {}
    for index, play in enumerate(move for _, move in hand.history if isinstance(move, Play)):
        links.append(LaidTile(play, *ends[play.end]) if play.end in ends else LaidTile(play))
        if play.end is None:
            ends["L"] = index, Port.BEHIND
        ends[play.end or "R"] = index, Port.AHEAD
        if play.tile.is_double:
            ends[f"{play.near}a"] = index, Port.CROSSWISE_A
            ends[f"{play.near}b"] = index, Port.CROSSWISE_B
    return links
