"""A fixed pair that changes a player keeps its results, under its present line-up."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from analytics.results import MatchResult, Side

LineUp = tuple[str, ...]


def as_now(result: MatchResult, present: Mapping[str, LineUp]) -> MatchResult:
    """Return the result with each pair as it is now.

    `present` gives the present line-up for everyone who is or was in a pair that has changed.
    """

    def renamed(side: Side) -> Side:
        is_changed = len(side.players) == 2 and side.players[0] in present
        return replace(side, players=present[side.players[0]]) if is_changed else side

    return replace(result, sides=tuple(map(renamed, result.sides))) if present else result


def follow(changes: Iterable[tuple[LineUp, LineUp]]) -> dict[str, LineUp]:
    """Work out `present` from each change's old and new line-up, the earliest first."""
    present: dict[str, LineUp] = {}
    for old, new in changes:
        earlier = [player for player, line_up in present.items() if set(line_up) == set(old)]
        present |= dict.fromkeys((*earlier, *old, *new), new)
    return present


def with_shared_depths(reached: Mapping[str, int], present: Mapping[str, LineUp]) -> dict[str, int]:
    """Give everyone who was in a pair the depth that the pair reached in a knockout."""
    of_pair: dict[LineUp, int] = {}
    for player, pair in present.items():
        if player in reached:
            of_pair[pair] = max(reached[player], of_pair.get(pair, reached[player]))
    return {**reached, **{each: of_pair[pair] for each, pair in present.items() if pair in of_pair}}
