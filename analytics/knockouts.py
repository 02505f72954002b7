"""Ranks a knockout's entrants by how far they got, whatever their points.

A match's `depth` is how far both of its sides have got. Its winner has got one further.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from analytics.standings import Row

# A depth, the players of each side, and the index of the side that won.
Meeting = tuple[int, Sequence[Sequence[str]], int | None]


def depths_reached(meetings: Iterable[Meeting]) -> dict[str, int]:
    reached: dict[str, int] = {}
    for depth, sides, winner in meetings:
        for index, side in enumerate(sides):
            for player in side:
                reached[player] = max(reached.get(player, depth), depth + (index == winner))
    return reached


def by_depth(rows: list[Row], reached: Mapping[str, int]) -> list[Row]:
    """Rank the rows by their players' depths. A player who has none comes last."""
    if not reached:
        return rows
    last = min(reached.values()) - 1

    def depth(row: Row) -> int:
        return reached.get(row.players[0], last)

    ranks: dict[int, int] = {}
    return [
        replace(row, rank=ranks.setdefault(depth(row), position), split_by=None)
        for position, row in enumerate(sorted(rows, key=depth, reverse=True), 1)
    ]
