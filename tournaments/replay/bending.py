"""Bending a chain of tiles, with all its branches, to fit between two edges.

A tile is 4 units by 2, and y grows downwards. A chain runs straight until an edge or another tile
is in its way, then turns a corner and runs back. Each tile touches the one that it was laid
against, and is at least a unit from every other.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from tournaments.replay.chains import LaidTile, Port

_TRIES = 40
_STEPS_PER_TILE = 12


class Spot(NamedTuple):
    """A tile's centre, and the way that the chain runs through it. A double lies across that."""

    x: int
    y: int
    dx: int
    dy: int
    is_double: bool
    sweep: int = 1  # The way that the chain last ran along x,
    drift: int = 1  # and along y.

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        across, down = (2, 1) if bool(self.dx) != self.is_double else (1, 2)
        return self.x - across, self.y - down, self.x + across, self.y + down


class Crowded(Exception):
    """No way was found to give every tile room. `tile` is the one that most often had none."""

    def __init__(self, tile: int) -> None:
        self.tile = tile


def bend(links: Sequence[LaidTile], tiles: Sequence[int], left: int, right: int) -> dict[int, Spot]:
    """Place `tiles`, the first at (0, 0) and each beside its parent, or raise `Crowded`.

    If spinners leave no room, the edges move apart a little at each try.
    """
    stuck: Counter[int] = Counter()
    for attempt in range(_TRIES):
        slack = attempt // 2
        search = _Search(links, tiles, range(left - slack, right + slack + 1), attempt)
        if search.run():
            return search.spots
        stuck += search.stuck
    raise Crowded(stuck.most_common(1)[0][0])


class _Search:
    """Places tiles by backjumping: if one has no room, the latest tile in its way is moved."""

    def __init__(
        self, links: Sequence[LaidTile], tiles: Sequence[int], xs: range, attempt: int
    ) -> None:
        self.links, self.tiles, self.xs = links, tiles, xs
        self.random = Random(attempt) if attempt else None
        self.is_tight = attempt >= _TRIES // 5
        self.parents = {tile: links[tile].parent or 0 for tile in tiles[1:]}
        crosswise = (Port.CROSSWISE_A, Port.CROSSWISE_B)
        self.forks = {links[tile].parent for tile in tiles if links[tile].port in crosswise}
        self.spots: dict[int, Spot] = {}
        self.owners: dict[tuple[int, int], int] = {}
        self.stuck: Counter[int] = Counter()

    def run(self) -> bool:
        root = self.tiles[0]
        self._put(root, Spot(0, 0, 1, 0, self.links[root].play.tile.is_double))
        trail: list[tuple[Iterator[Spot], set[int]]] = []  # Spots left to try, and who is to blame.
        for _ in range(_STEPS_PER_TILE * len(self.tiles)):
            if len(self.spots) == len(self.tiles):
                return True
            tile = self.tiles[len(self.spots)]
            if len(trail) < len(self.spots):
                trail.append((iter(self._choices(tile)), {self.parents[tile]}))
            choices, blamed = trail[-1]
            if spot := next((s for s in choices if self._fits(tile, s, blamed)), None):
                self._put(tile, spot)
                continue
            self.stuck[tile] += 1
            culprit = max(blamed, key=self.tiles.index)
            if culprit == root:
                break
            while culprit in self.spots:
                for cell in cells(self.spots.popitem()[1]):
                    del self.owners[cell]
                trail.pop()
            trail[-1][1].update(blamed - {culprit})
        return False

    def _put(self, tile: int, spot: Spot) -> None:
        self.spots[tile] = spot
        self.owners.update(dict.fromkeys(cells(spot), tile))

    def _fits(self, tile: int, spot: Spot, blamed: set[int]) -> bool:
        left, _, right, _ = spot.box
        if left not in self.xs or right not in self.xs:
            return False
        near = {self.owners[cell] for cell in cells(spot, margin=1) if cell in self.owners}
        near.discard(self.parents[tile])
        if near:
            blamed.add(min(near, key=self.tiles.index))
        return not near

    def _choices(self, tile: int) -> list[Spot]:
        parent = self.parents[tile]
        is_fork = parent in self.forks
        choices = spots_for(self.links[tile], self.spots[parent], is_fork, self.is_tight)
        if self.random and self.random.random() < 0.15:
            self.random.shuffle(choices)
        return choices


def spots_for(link: LaidTile, parent: Spot, is_fork: bool, is_tight: bool) -> list[Spot]:
    """List the spots where a tile meets its parent correctly, the best looking first."""
    dx, dy = parent.dx, parent.dy
    for _ in range(link.port.value):
        dx, dy = -dy, dx
    sweep, drift = parent.sweep, -1 if link.port is Port.BEHIND else parent.drift
    sweep, drift = dx or sweep, dy or drift
    at_long_side = parent.is_double and link.port in (Port.AHEAD, Port.BEHIND)
    # The centre of the square that the new tile goes against.
    x, y = (parent.x, parent.y) if at_long_side else (parent.x + dx, parent.y + dy)

    def spot(x: int, y: int, dx: int, dy: int) -> Spot:
        return Spot(x, y, dx, dy, link.play.tile.is_double, dx or sweep, dy or drift)

    turns = [(0, drift), (0, -drift)] if dx else [(-sweep, 0), (sweep, 0)]
    if link.play.tile.is_double:  # Always across the chain; off centre only if room is short.
        shifts = [(0, 0), *turns] if is_tight else [(0, 0)]
        return [spot(x + 2 * dx + sx, y + 2 * dy + sy, dx, dy) for sx, sy in shifts]
    straight = spot(x + 3 * dx, y + 3 * dy, dx, dy)
    if at_long_side:
        if is_fork:  # Other tiles need its crosswise ends.
            return [straight]
        onward, back = (spot(x + 4 * tx, y + 4 * ty, tx, ty) for tx, ty in turns)
        return [straight, onward, back] if dx else [onward, straight, back]
    beyond = [spot(x + 2 * dx + tx, y + 2 * dy + ty, tx, ty) for tx, ty in turns]
    if parent.is_double:
        return [straight, *beyond]
    beside = [spot(x + 3 * tx, y + 3 * ty, tx, ty) for tx, ty in turns]
    if dx:
        return [straight, beside[0], beyond[0], beside[1], beyond[1]]
    return [beyond[0], straight, beyond[1], *beside]


def cells(spot: Spot, margin: int = 0) -> list[tuple[int, int]]:
    left, top, right, bottom = spot.box
    ys = range(top - margin, bottom + margin)
    return [(x, y) for x in range(left - margin, right + margin) for y in ys]
