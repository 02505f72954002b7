"""Where to draw a tile that was not played, on the table as it was."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from engine.moves import Play
from tournaments.replay.bending import Spot, cells, spots_for
from tournaments.replay.chains import LaidTile
from tournaments.replay.table import ANGLES

_DIRECTIONS = {angle: direction for direction, angle in ANGLES.items()}


def place_ghost(link: LaidTile, table: Mapping[str, Any], laid: int) -> dict[str, object]:
    """Put the tile against its parent or, if that place is taken, near it with a dotted line."""
    spots = list(map(_spot_of, table["tiles"][:laid]))
    parent = None if link.parent is None else spots[link.parent]
    for badge in table["hub"]["badges"] if "hub" in table else ():
        spots.append(Spot(badge["x"], badge["y"], 1, 0, is_double=True))
        if link.parent is None and badge["name"] == link.play.end:
            parent = spots[-1]
    taken = {cell for spot in spots for cell in cells(spot)}
    wanted = spots[-1] if spots else Spot(3, 3, 1, 0, is_double=False)
    if parent:
        others = taken - set(cells(parent))
        beside = spots_for(link, parent, is_fork=False, is_tight=False)
        wanted = beside[0]
        for margin in (1, 0):
            for spot in beside:
                if taken.isdisjoint(cells(spot)) and others.isdisjoint(cells(spot, margin)):
                    return _ghost(link.play, spot, None)
    around = _around(wanted._replace(is_double=link.play.tile.is_double))
    free = next(spot for spot in around if taken.isdisjoint(cells(spot, margin=1)))
    reach = 1 if wanted.is_double else 2
    joint = wanted._replace(x=wanted.x - reach * wanted.dx, y=wanted.y - reach * wanted.dy)
    return _ghost(link.play, free, joint if parent else None)


def _around(centre: Spot) -> Iterator[Spot]:
    for distance in count():
        for dx in sorted(range(-distance, distance + 1), key=abs):
            for dy in (abs(dx) - distance, distance - abs(dx)):
                yield centre._replace(x=centre.x + dx, y=centre.y + dy)


def _spot_of(tile: Mapping[str, int]) -> Spot:
    is_double = tile["near"] == tile["far"]
    dx, dy = _DIRECTIONS[(tile["angle"] - (90 if is_double else 0)) % 360]
    return Spot(tile["x"], tile["y"], dx, dy, is_double)


def _ghost(play: Play, spot: Spot, joined_to: Spot | None) -> dict[str, object]:
    return {
        "near": play.near,
        "far": play.far,
        "x": spot.x,
        "y": spot.y,
        "angle": (ANGLES[spot.dx, spot.dy] + (90 if spot.is_double else 0)) % 360,
        "from": joined_to and {"x": joined_to.x, "y": joined_to.y},
    }
