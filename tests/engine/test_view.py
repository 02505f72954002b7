import json

from engine.records import read_records
from engine.view import View

RECORD = """Game: draw
Player A: Ana
Player B: Ben
Hand-size: 2
Hand 1
A holds: 66 61
B holds: 63 00
A: 66
B: 63
A: 61
Hand 2
A holds: 55 21
B holds: 53 51
A: 55
"""


def view(text, seat):
    [record] = read_records(text)
    return json.loads(View(record.match, seat, 7).as_text(9.5))


def test_the_protocols_view():
    seen = view(RECORD, 1)
    assert seen.pop("rules")["voluntary-draw"] == "yes"
    assert seen == {
        "protocol": 1,
        "game": "draw",
        "seat": 1,
        "sides": [[0], [1]],
        "scores": [0, 0],
        "hand": [[5, 3], [5, 1]],
        "held": [1, 2],
        "boneyard": 24,
        "ends": {"L": 5, "R": 5},
        "doubles": ["L", "R"],
        "history": [{"seat": 0, "move": "play", "tile": [5, 5], "end": None}],
        "legal": [
            {"move": "play", "tile": [5, 3], "end": "L"},
            {"move": "play", "tile": [5, 1], "end": "L"},
            {"move": "draw"},
        ],
        "previous": [{"end": "out", "points": [0, 0], "left": [[], [[0, 0]]]}],
        "random_seed": 7,
        "time_left": 9.5,
    }


def test_only_the_drawer_sees_a_drawn_tile_and_its_moves():
    text = RECORD + "B: draw 40"
    assert view(text, 1)["history"][-1] == {"seat": 1, "move": "draw", "tile": [4, 0]}
    assert view(text, 0)["history"][-1] == {"seat": 1, "move": "draw"}
    assert view(text, 0)["legal"] == []
