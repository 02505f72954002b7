"""The names that `doublesix` and `doublesix.envs` offer, and what a trained policy relies on."""

import inspect
import json
from pathlib import Path

import numpy as np

import doublesix
from doublesix import envs
from tests.release import surface

PINNED = Path(__file__).with_name("library.json")
WITH_MEMBERS = (doublesix.LiveMatch, doublesix.Ratings, doublesix.Standings)


def describe():
    names, signed = {}, ["doublesix:LiveMatch", "doublesix.envs:env"]
    owners = {f"{module.__name__}:": (module, module.__all__) for module in (doublesix, envs)}
    owners |= {f"doublesix:{kind.__name__}.": (kind, vars(kind)) for kind in WITH_MEMBERS}
    for prefix, (owner, members) in owners.items():
        for member in members:
            if not member.startswith("_"):
                names[prefix + member] = {}
                if inspect.isroutine(getattr(owner, member)):
                    signed.append(prefix + member)
    return names | dict(surface.python_names(signed))


def test_the_names_and_signatures_are_kept_and_all_pinned():
    pinned, current = json.loads(PINNED.read_text()), describe()
    assert list(surface.breaks(pinned, current)) == []
    assert current.keys() == pinned.keys()


def test_a_view_is_encoded_as_the_manual_says():
    view = {
        "rules": {"set": 6, "target": 100, "spinner": "none"},
        "seat": 1,
        "scores": [50, 25],
        "hand": [[3, 1], [0, 0]],
        "held": [7, 2],
        "boneyard": 14,
        "ends": {"L": 6, "R": 3},
        "doubles": ["L"],
        "history": [
            {"seat": 1, "move": "play", "tile": [6, 6], "end": None},
            {"seat": 0, "move": "pass"},
            {"seat": 1, "move": "play", "tile": [6, 3], "end": "R"},
        ],
        "legal": [{"move": "play", "tile": [3, 1], "end": "R"}, {"move": "draw"}],
    }
    seen = envs.encode(view)
    tiles, laid, ends, flags, lacking = [0, 7], [28 + 24, 28 + 27], [90, 94], [105, 112], [130]
    assert list(np.flatnonzero(seen["observation"][:131])) == tiles + laid + ends + flags + lacking
    assert np.allclose(seen["observation"][131:], [2 / 28, 7 / 28, 0.5, 0.25, 0.5])
    assert (len(seen["action_mask"]), list(np.flatnonzero(seen["action_mask"]))) == (87, [1, 38])
    assert envs.decode(view, 38) == view["legal"][0]
