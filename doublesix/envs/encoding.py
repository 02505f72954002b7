"""Turns a view into arrays, and an action's number into a move.

Bots import this file, so it may import only NumPy.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, SupportsIndex

import numpy as np

CALLS = ("pass", "draw", "stop")
TRAINS = "ABCDEFGHIJ"
TILES = [[max(a, b) * (max(a, b) + 1) // 2 + min(a, b) for b in range(13)] for a in range(13)]
"""Each tile's number, by its halves: 0-0, 1-0, 1-1, 2-0 and so on."""


def encode(view: Mapping[str, Any]) -> dict[str, np.ndarray[Any, Any]]:
    """Return the `observation` and the `action_mask` of a view. Seats count from the viewer's."""
    rules, seat, players = view["rules"], view["seat"], len(view["held"])
    numbers = rules["set"] + 1
    tiles = _tile_count(view)
    ends = players + 1 + (2 * numbers if rules.get("spinner", "none") != "none" else 0)
    # Where each part of the observation starts. The viewer's own tiles come first.
    laid = tiles
    showing = laid + players * tiles
    flags = showing + ends * numbers
    lacking = flags + ends * 4
    counts = lacking + players * numbers

    bits = bytearray(counts)  # Far quicker to set one at a time than an array.
    for one, other in view["hand"]:
        bits[TILES[one][other]] = 1
    shown = dict(view["ends"])
    places = {end: _end_number(end, seat, players) for end in shown}
    for end, place in places.items():
        bits[showing + place * numbers + shown[end]] = 1
    for end in view["doubles"]:
        bits[flags + 4 * places[end]] = 1
    for end in view.get("marked", ()):
        bits[flags + 4 * places[end] + 1] = 1
    if view.get("uncovered"):
        bits[flags + 4 * places[view["uncovered"]] + 2] = 1
    taken_back = {}  # For each end that was played on, its number at that point of the history.
    for move in reversed(view["history"]):
        mover = (move["seat"] - seat) % players
        if move["move"] == "play":
            near, far = move["tile"]
            bits[laid + mover * tiles + TILES[near][far]] = 1
            taken_back[move["end"]] = near
        elif move["move"] != "stop":
            for end in "LR" if "L" in shown else TRAINS[move["seat"]]:
                if end in shown:
                    bits[lacking + mover * numbers + taken_back.get(end, shown[end])] = 1
    for end in places.keys() & taken_back.keys():
        bits[flags + 4 * places[end] + 3] = 1

    held, scores, target = view["held"], view["scores"], rules.get("target", 100)
    side = seat % len(scores)
    amounts = [count / tiles for count in (*held[seat:], *held[:seat], view["boneyard"])]
    amounts += [min(max(score / target, 0), 1) for score in scores[side:] + scores[:side]]
    observation = np.zeros(counts + len(amounts), np.float32)
    observation[:counts] = np.frombuffer(bits, np.uint8)
    observation[counts:] = amounts
    mask = np.zeros(len(CALLS) + ends * tiles, np.int8)
    for move in view["legal"]:
        mask[_action(view, move)] = 1
    return {"observation": observation, "action_mask": mask}


def decode(view: Mapping[str, Any], action: SupportsIndex) -> dict[str, Any]:
    """Return the move of the view's `legal` that has this number, or raise `ValueError`."""
    moves: dict[Any, dict[str, Any]] = {_action(view, move): move for move in view["legal"]}
    number = action.item() if isinstance(action, np.ndarray) else action
    if number not in moves:
        raise ValueError(f"action {action} is not legal now: the mask allows {sorted(moves)}")
    return moves[number]


def _action(view: Mapping[str, Any], move: Mapping[str, Any]) -> int:
    if move["move"] != "play":
        return CALLS.index(move["move"])
    end = _end_number(move["end"] or "L", view["seat"], len(view["held"]))
    near, far = move["tile"]
    return len(CALLS) + end * _tile_count(view) + int(TILES[near][far])


def _tile_count(view: Mapping[str, Any]) -> int:
    numbers: int = view["rules"]["set"] + 1
    return numbers * (numbers + 1) // 2


@cache
def _end_number(end: str, seat: int, players: int) -> int:
    if end in "LR":
        return "LR".index(end)
    if end in TRAINS:
        return (TRAINS.index(end) - seat) % players
    if end == "M":
        return players
    return players + 1 + 2 * int(end[:-1]) + "ab".index(end[-1])
