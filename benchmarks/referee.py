"""Refereed partners hands a second, random against random, beside the `dominoes` package.

Run from the checkout: python -m benchmarks.referee
"""

import random
from collections.abc import Callable
from itertools import count
from statistics import median
from time import process_time

import dominoes

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.rules import make_rules

ROUNDS = 41
SECONDS = 0.08
TARGET = 2

RULES = make_rules("partners", 4)
BOTS = [HOUSE_BOTS["random"]] * 2
SEEDS = count()


def peer_hand() -> int:
    game = dominoes.Game.new()
    while game.result is None:
        game.make_move(*random.choice(game.valid_moves))
    return 1


def whole_match() -> int:
    return len(play_match(RULES, BOTS, next(SEEDS)).match.hands)


def single_hand() -> int:
    return len(play_match(RULES, BOTS, next(SEEDS), single_hand=True).match.hands)


def hands_a_second(play: Callable[[], int]) -> float:
    hands, started = 0, process_time()
    while (elapsed := process_time() - started) < SECONDS:
        hands += play()
    return hands / elapsed


def main() -> None:
    runs = {
        "dominoes package": peer_hand,
        "Doublesix, whole matches": whole_match,
        "Doublesix, single hands": single_hand,
    }
    # Taking turns spreads the machine's noise over all three.
    rounds = [[hands_a_second(play) for play in runs.values()] for _ in range(ROUNDS)]
    for index, name in enumerate(runs):
        rate = median(rates[index] for rates in rounds)
        ratio = median(rates[index] / rates[0] for rates in rounds)
        print(f"{name:<26}{rate:>8,.0f} hands/s{ratio:>7.2f}x")
    print(f"Target: {TARGET}x")


if __name__ == "__main__":
    main()
