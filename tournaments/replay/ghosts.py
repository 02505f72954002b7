"""Where to draw a tile that was not played, on the table as it was."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from tournaments.replay.bending import Spot, cells, spots_for
from tournaments.replay.chains import LaidTile
from tournaments.replay.table import ANGLES, Placed

_DIRECTIONS = {angle: direction for direction, angle in ANGLES.items()}


def place_ghost(link: LaidTile, laid: Sequence[Placed]) -> Placed:
    """Put the tile against its parent or, if that place is taken, near it with a dotted line."""
    spots = [_spot_of(tile) for tile in laid]
    is_double = link.play.tile.is_double
    taken = {cell for spot in spots for cell in cells(spot)}
    others = {cell for at, spot in enumerate(spots) if at != link.parent for cell in cells(spot)}
    if link.parent is not None:
        beside = spots_for(link, spots[link.parent], is_fork=False, is_tight=False)
        for margin in (1, 0):
            for spot in beside:
                if taken.isdisjoint(cells(spot)) and others.isdisjoint(cells(spot, margin)):
                    return _placed(link, spot)
    start = spots[-1 if link.parent is None else link.parent] if spots else Spot(3, 3, 1, 0, False)
    around = _around(Spot(start.x, start.y, 1, 0, is_double))
    free = next(spot for spot in around if taken.isdisjoint(cells(spot, margin=1)))
    return replace(_placed(link, free), continues=link.parent)


def _around(centre: Spot) -> Iterator[Spot]:
    for distance in count():
        for dx in sorted(range(-distance, distance + 1), key=abs):
            for dy in (abs(dx) - distance, distance - abs(dx)):
                yield centre._replace(x=centre.x + dx, y=centre.y + dy)


def _spot_of(tile: Placed) -> Spot:
    is_double = tile.near == tile.far
    dx, dy = _DIRECTIONS[(tile.angle - (90 if is_double else 0)) % 360]
    return Spot(tile.x, tile.y, dx, dy, is_double)


def _placed(link: LaidTile, spot: Spot) -> Placed:
    angle = (ANGLES[spot.dx, spot.dy] + (90 if spot.is_double else 0)) % 360
    return Placed(link.play.near, link.play.far, spot.x, spot.y, angle, None, None)
