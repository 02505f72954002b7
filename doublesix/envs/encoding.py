"""Turns a view into arrays, and an action's number into a move.

This file imports only NumPy, so that a bot can carry a copy of it.
"""

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np

CALLS = ("pass", "draw", "stop")
TRAINS = "ABCDEFGHIJ"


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

    ones = [_tile_number(tile) for tile in view["hand"]]
    places = {end: _end_number(end, seat, players) for end in view["ends"]}
    ones += [showing + places[end] * numbers + number for end, number in view["ends"].items()]
    ones += [flags + 4 * places[end] for end in view["doubles"]]
    ones += [flags + 4 * places[end] + 1 for end in view.get("marked", ())]
    if view.get("uncovered"):
        ones.append(flags + 4 * places[view["uncovered"]] + 2)
    shown = dict(view["ends"])
    for move in reversed(view["history"]):  # Taking back each play gives the ends as they were.
        mover = (move["seat"] - seat) % players
        if move["move"] == "play":
            ones.append(laid + mover * tiles + _tile_number(move["tile"]))
            if move["end"]:
                ones.append(flags + 4 * places[move["end"]] + 3)
                shown[move["end"]] = move["tile"][0]
        elif move["move"] != "stop":
            faced = ("L", "R", TRAINS[move["seat"]])
            ones += [lacking + mover * numbers + shown[end] for end in faced if end in shown]

    held, scores, target = view["held"], view["scores"], rules.get("target", 100)
    side = seat % len(scores)
    amounts = [count / tiles for count in (*held[seat:], *held[:seat], view["boneyard"])]
    amounts += [min(max(score / target, 0), 1) for score in scores[side:] + scores[:side]]
    observation = np.zeros(counts + len(amounts), np.float32)
    observation[ones] = 1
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
    return len(CALLS) + end * _tile_count(view) + _tile_number(move["tile"])


def _tile_count(view: Mapping[str, Any]) -> int:
    numbers: int = view["rules"]["set"] + 1
    return numbers * (numbers + 1) // 2


def _tile_number(tile: list[int]) -> int:
    near, far = tile
    return near * (near + 1) // 2 + far if near > far else far * (far + 1) // 2 + near


def _end_number(end: str, seat: int, players: int) -> int:
    if end in "LR":
        return "LR".index(end)
    if end in TRAINS:
        return (TRAINS.index(end) - seat) % players
    if end == "M":
        return players
    return players + 1 + 2 * int(end[:-1]) + "ab".index(end[-1])
