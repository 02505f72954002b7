"""Reads the JSON of a view. It checks the form of each part, and not whether the parts agree."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from engine.errors import DominoError
from engine.hand import End
from engine.match_rules import Rules
from engine.moves import MOVES_BY_WORD, Draw, Move, play_of
from engine.rules import make_rules
from engine.tiles import TileSet, tile
from engine.view import PROTOCOL

T = TypeVar("T")
_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "a dict"}


class Ending(NamedTuple):
    """An entry of a view's `previous`."""

    end: End
    points: tuple[int, ...]
    left: tuple[TileSet, ...]


class Seen(NamedTuple):
    rules: Rules
    seat: int
    tiles: TileSet
    history: list[tuple[int, Move]]
    is_in_turn: bool
    previous: list[Any]
    """Left for `read_ending`, since it is the same in every view of a hand."""
    random_seed: int
    time_left: float


def impossible(why: str) -> DominoError:
    return DominoError(f"the view is impossible: {why}")


def read_view(view: Any) -> Seen:
    if (protocol := _part(view, "protocol", int)) != PROTOCOL:
        raise _malformed('view["protocol"]', str(PROTOCOL), protocol)
    players = len(_part(view, "held", list))
    rules = make_rules(_part(view, "game", str), players, _part(view, "rules", dict))
    seat = _seat(view, "view", rules)
    history = [
        _turn(entry, f'view["history"][{at}]', rules, seat)
        for at, entry in enumerate(_part(view, "history", list))
    ]
    if type(time_left := view.get("time_left")) not in (int, float):
        raise _malformed('view["time_left"]', "a number", time_left)
    return Seen(
        rules=rules,
        seat=seat,
        tiles=_tiles(_part(view, "hand", list), 'view["hand"]', rules),
        history=history,
        is_in_turn=bool(_part(view, "legal", list)),
        previous=_part(view, "previous", list),
        random_seed=_part(view, "random_seed", int),
        time_left=time_left,
    )


def read_ending(entry: Any, place: str, rules: Rules) -> Ending:
    end = _part(entry, "end", str, place)
    if end not in (End.OUT, End.BLOCKED):
        raise _malformed(f'{place}["end"]', '"out" or "blocked"', end)
    points, left = _part(entry, "points", list, place), _part(entry, "left", list, place)
    if [type(each) for each in points] != [int] * len(rules.sides):
        raise _malformed(f'{place}["points"]', "a whole number for each side", points)
    if [type(each) for each in left] != [list] * rules.players:
        raise _malformed(f'{place}["left"]', "a list of tiles for each seat", left)
    place = f'{place}["left"]'
    _tiles([halves for tiles in left for halves in tiles], place, rules)  # No two seats share one.
    return Ending(End(end), tuple(points), tuple(_tiles(tiles, place, rules) for tiles in left))


def _malformed(place: str, wanted: str, found: object) -> DominoError:
    return DominoError(f"{place} must be {wanted}, not {found!r:.60}")


def _part(whole: Any, key: str, kind: type[T], place: str = "view") -> T:
    if not isinstance(whole, Mapping):
        raise _malformed(place, "a dict", whole)
    if key not in whole:
        raise DominoError(f'{place} has no "{key}"')
    if type(value := whole[key]) is not kind:
        raise _malformed(f'{place}["{key}"]', _KINDS[kind], value)
    return value


def _seat(whole: Any, place: str, rules: Rules) -> int:
    if (seat := _part(whole, "seat", int, place)) not in range(rules.players):
        raise _malformed(f'{place}["seat"]', f"from 0 to {rules.players - 1}", seat)
    return seat


def _halves(given: Any, place: str, rules: Rules) -> tuple[int, int]:
    match given:
        case [int(one), int(other)] if 0 <= one <= rules.set and 0 <= other <= rules.set:
            return int(one), int(other)
    raise _malformed(f"a tile in {place}", f"two numbers from 0 to {rules.set}", given)


def _tiles(given: list[Any], place: str, rules: Rules) -> TileSet:
    tiles = 0
    for halves in given:
        named = tile(*_halves(halves, place, rules))
        if tiles & named.bit:
            raise impossible(f"{place} has {named} twice")
        tiles |= named.bit
    return tiles


def _turn(entry: Any, place: str, rules: Rules, viewer: int) -> tuple[int, Move]:
    seat, word = _seat(entry, place, rules), _part(entry, "move", str, place)
    if word == "play":
        end = None if entry.get("end") is None else _part(entry, "end", str, place)
        return seat, play_of(*_halves(entry.get("tile"), place, rules), end)
    if word == "draw" and seat == viewer:
        return seat, Draw(tile(*_halves(entry.get("tile"), place, rules)))
    if word not in MOVES_BY_WORD:
        raise _malformed(f'{place}["move"]', '"play", "draw", "pass" or "stop"', word)
    return seat, MOVES_BY_WORD[word]
