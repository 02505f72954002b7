"""A match that is taken up at the position of a view."""

import json
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import Any

from engine.errors import DominoError
from engine.guessing.earlier import possible_starts
from engine.guessing.position import Position
from engine.guessing.reading import impossible, read_view
from engine.hand import Hand
from engine.live import MatchInPlay
from engine.match import RefereedMatch
from engine.view import View


class GuessedMatch(MatchInPlay):
    """`view` is a view as JSON. `seed` decides the hidden tiles, and the deals of later hands."""

    def __init__(self, view: str, seed: int, single_hand: bool = False) -> None:
        random = Random(seed)
        position = random.choice(_positions(view))
        RefereedMatch.__init__(self, position.seen.rules)
        self.seen = position.seen
        self.seed, self.single_hand = seed, single_hand
        self.hand = position.guess(random)
        self.hands = [*position.start.earlier, self.hand]

    def views(self, seating: int = 0) -> list[View]:
        views = super().views(seating)
        views[self.seen.seat] = View(self, self.seen.seat, self.seen.random_seed)
        return views


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays.
        return value.tolist()
    raise TypeError(f"it holds {value!r:.60}")


_encode = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


def view_text(view: Mapping[str, Any]) -> str:
    try:
        return _encode(view)
    except (TypeError, ValueError, RecursionError) as error:
        raise DominoError(f"a view must be plain data, as a bot is given it: {error}") from None


@lru_cache(maxsize=16)  # A search guesses many times from one view.
def _positions(text: str) -> list[Position]:
    """Read and check a view. There are several positions only if it does not show who leads."""
    view = json.loads(text)
    seen = read_view(view)
    leader = seen.history[0][0] if seen.history else seen.seat if seen.is_in_turn else None
    starts = possible_starts(seen.rules, _encode(seen.previous), leader)
    if leader is None:
        starts = [start for start in starts if start.leader != seen.seat]
    if not starts:
        raise impossible(f"the rules do not let {_who(leader)} lead this hand")
    positions = [Position(seen, start) for start in starts]
    _compare(view, positions[0], positions[0].guess(Random(0)))
    return positions


def _who(leader: int | None) -> str:
    return "another seat" if leader is None else f"seat {leader}"


def _compare(given: dict[str, Any], position: Position, hand: Hand) -> None:
    """Check the parts of a view that follow from the others, such as the ends and the scores."""
    seen, match = position.seen, RefereedMatch(position.seen.rules)
    match.hands = [*position.start.earlier, hand]
    for key, value in View(match, seen.seat, seen.random_seed).as_dict(seen.time_left).items():
        if key not in given:
            raise DominoError(f'view has no "{key}"')
        # These were read, and a caller may have sorted them or left out an option.
        if key in ("rules", "hand", "history", "previous", "time_left"):
            continue
        if _in_order(key, given[key]) != _in_order(key, value):
            found = f"{given[key]!r:.200}"
            raise impossible(f'view["{key}"] is {found}, but the rest of it gives {value!r:.200}')


def _in_order(key: str, value: Any) -> Any:
    if key == "legal":  # A bot may well have sorted or shuffled its moves.
        return sorted(json.dumps(move, sort_keys=True) for move in value)
    return value
