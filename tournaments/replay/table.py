"""Where each tile of a hand lies, on a table of a given shape.

The whole hand is laid out at once, so that no tile moves as the replay goes on.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from math import sqrt

from engine.hand import Hand
from engine.moves import play_of
from engine.tiles import tiles_in
from tournaments.replay.bending import Crowded, Spot, bend
from tournaments.replay.chains import LaidTile, links_of

_ROOM_PER_TILE = 24
_EDGE_SHIFTS = ((0, 0), (-4, -4), (4, 4), (-2, 2), (-4, 4), (-6, 6))
_MARGIN = 1
_LABEL = 3  # Left of an engine, for its seat's letter.
ANGLES = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}
_SPOKE = 4  # From the engine's centre to the nearest train's badge.
_EXTRA = 2  # The width that the engine needs, beyond that of a seat's letter.


@dataclass(frozen=True)
class Shape:
    width: int
    """The least width. More tiles get more room."""
    aspect: float
    most_trains_in_a_column: int
    is_steady: bool = False
    """Whether the edges stay put, so that tiles seldom move as more are laid."""


SHAPES = {"wide": Shape(44, 2.3, 4), "narrow": Shape(26, 0.85, 10)}


@dataclass(frozen=True)
class Placed:
    """A tile's centre. Its near half is on the left until it is turned clockwise by `angle`."""

    near: int
    far: int
    x: int
    y: int
    angle: int
    train: str | None
    """For an engine, its seat."""
    continues: int | None
    """For a tile that had no room beside the one that it was laid against, that one."""


@dataclass(frozen=True)
class TablePicture:
    width: int
    height: int
    tiles: list[Placed]


def lay_out(links: Sequence[LaidTile], shape: Shape) -> TablePicture:
    """Try a few ways to bend the hand, and choose the one whose tiles are drawn largest."""
    if shape.is_steady:
        return _arrange(links, shape, (-shape.width // 2, shape.width // 2))
    width = max(shape.width, round(sqrt(len(links) * _ROOM_PER_TILE * shape.aspect)))
    tables = []
    for left, right in _EDGE_SHIFTS:
        tables.append(_arrange(links, shape, (left - width // 2, right + width // 2)))
        if any(tile.continues is not None for tile in tables[-1].tiles):
            return tables[max(len(tables) - 2, 0)]  # A search that fails is slow, so stop here.
    return min(tables, key=lambda table: max(table.width, table.height * shape.aspect))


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
            "badges": [{"name": badge.train, "x": badge.x, "y": badge.y} for badge in badges],
        },
    }


def _arrange(links: Sequence[LaidTile], shape: Shape, edges: tuple[int, int]) -> TablePicture:
    roots = [tile for tile, link in enumerate(links) if link.parent is None]
    roots.sort(key=lambda tile: links[tile].play.end or "")
    width = edges[1] - edges[0]
    # A game's layout gives a name to the end that a chain starts, if it has several chains.
    has_labels = any(links[root].play.end for root in roots)
    if not has_labels:
        columns = [roots]
    elif len(roots) > shape.most_trains_in_a_column:
        half = (len(roots) + 1) // 2
        columns, edges = [roots[:half], roots[half:]], (-1, width * 3 // 5)
    else:
        columns, edges = [roots], (-1, width)

    spots: dict[int, Spot] = {}
    heads = set()
    x = bottom = 0
    for column in columns:
        start, y = x + _LABEL if has_labels else x, 0
        for piece in (p for root in column for p in _pieces(links, _branch(links, root), edges)):
            lefts, tops, rights, bottoms = zip(*(s.box for s in piece.values()), strict=True)
            dx, dy = start - min(lefts), y - min(tops)
            spots |= {tile: s._replace(x=s.x + dx, y=s.y + dy) for tile, s in piece.items()}
            heads.add(next(iter(piece)))
            x, y = max(x, max(rights) + dx + 2), max(bottoms) + dy + 1
        bottom = max(bottom, y)

    used = x - 2, bottom - 1
    size = max(used[0], shape.width) + 2 * _MARGIN, max(used[1], 4) + 2 * _MARGIN
    dx, dy = (size[0] - used[0]) // 2, (size[1] - used[1]) // 2
    tiles = [
        Placed(
            near=link.play.near,
            far=link.play.far,
            x=spot.x + dx,
            y=spot.y + dy,
            angle=(ANGLES[spot.dx, spot.dy] + (90 if spot.is_double else 0)) % 360,
            train=link.play.end if link.parent is None else None,
            continues=link.parent if tile in heads else None,
        )
        for link, (tile, spot) in zip(links, sorted(spots.items()), strict=True)
    ]
    return TablePicture(*size, tiles)


def _pieces(
    links: Sequence[LaidTile], tiles: list[int], edges: tuple[int, int]
) -> Iterator[dict[int, Spot]]:
    """Yield the chain as one piece, or as several if spinners leave a branch no room."""
    try:
        yield bend(links, tiles, *edges)
    except Crowded as crowded:
        moved = set(_branch(links, crowded.tile))
        yield from _pieces(links, [tile for tile in tiles if tile not in moved], edges)
        yield from _pieces(links, [tile for tile in tiles if tile in moved], edges)


def _branch(links: Sequence[LaidTile], root: int) -> list[int]:
    """List a tile and all that were built on it, the nearest first."""
    tiles = [root]
    for parent in tiles:
        tiles.extend(tile for tile, link in enumerate(links) if link.parent == parent)
    return tiles


def _among_tiles(index: int | None, badges: int) -> int | None:
    return index - badges if index is not None and index >= badges else None
