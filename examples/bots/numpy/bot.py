"""A bot in a folder, with a data file and NumPy: it weighs a few features of each move."""

from pathlib import Path

import numpy as np

WEIGHTS = np.loadtxt(Path(__file__).with_name("weights.txt"))


def features(move, hand):
    near, far = move["tile"]
    followers = sum(far in tile for tile in hand) - 1
    return near + far, near == far, followers


def play(view):
    plays = [move for move in view["legal"] if move["move"] == "play"]
    if not plays:
        return view["legal"][0]
    worth = np.array([features(move, view["hand"]) for move in plays]) @ WEIGHTS
    return plays[worth.argmax()]
