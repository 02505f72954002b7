"""The table of a hand whose trains all start from one engine."""

from dataclasses import asdict, replace

from engine.hand import Hand
from engine.moves import play_of
from engine.tiles import tiles_in
from tournaments.replay.chains import LaidTile, links_of
from tournaments.replay.table import Shape, lay_out

_SPOKE = 4  # From the engine's centre to the nearest train's badge.
_EXTRA = 2  # The width that the engine needs, beyond that of a seat's letter.


def lay_out_around_engine(hand: Hand, shape: Shape) -> dict[str, object]:
    """Lay out the trains one below another. Each starts at a badge, joined to the engine."""
    [engine] = tiles_in(hand.layout.centre)
    names = list(hand.layout.ends)
    # A badge takes the place of a double, so that an empty train has its room too.
    links = [LaidTile(play_of(engine.high, engine.low, name)) for name in names]
    for link in links_of(hand):
        start = names.index(link.play.end or "")
        links.append(
            LaidTile(link.play, start if link.parent is None else link.parent + len(names))
        )
    picture = lay_out(links, replace(shape, most_trains_in_a_column=len(names)))
    placed = [replace(tile, x=tile.x + _EXTRA) for tile in picture.tiles]
    badges, tiles = placed[: len(names)], placed[len(names) :]
    return {
        "width": picture.width + _EXTRA,
        "height": picture.height,
        "tiles": [
            asdict(tile) | {"continues": _among_tiles(tile.continues, len(names))} for tile in tiles
        ],
        "hub": {
            "number": engine.high,
            "x": min(badge.x for badge in badges) - _SPOKE,
            "y": (badges[0].y + badges[-1].y) // 2,
            "trains": [{"name": badge.train, "x": badge.x, "y": badge.y} for badge in badges],
        },
    }


def _among_tiles(index: int | None, badges: int) -> int | None:
    return index - badges if index is not None and index >= badges else None
