"""Partners hands refereed in a second, random against random, beside the `dominoes` package.

Run from the checkout: python -m benchmarks.referee
"""

import random
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from itertools import count
from json import loads
from statistics import median
from time import process_time

import dominoes

from doublesix import cli
from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.rules import make_rules

ROUNDS = 9
TARGET = 3

RULES = make_rules("partners", 4)
BOTS = [HOUSE_BOTS["random"]] * 2
SEEDS = count()
COMMAND = "play random random --game partners --jobs 1 --json"


def peer_hand() -> int:
    game = dominoes.Game.new()
    while game.result is None:
        game.make_move(*random.choice(game.valid_moves))
    return 1


def one_match(single_hand: bool) -> int:
    return len(play_match(RULES, BOTS, next(SEEDS), single_hand=single_hand).match.hands)


def command(length: str) -> int:
    """Run the command in this process, so that Python's start is left out."""
    with redirect_stdout(StringIO()) as output:
        cli.main(f"{COMMAND} {length}".split())
    return int(loads(output.getvalue())["hands"])


def hands_a_second(play: Callable[[], int]) -> float:
    hands, started = 0, process_time()
    while (elapsed := process_time() - started) < 0.5:
        hands += play()
    return hands / elapsed


def main() -> None:
    runs = {
        "dominoes package": peer_hand,
        "play_match, whole matches": partial(one_match, False),
        "play_match, single hands": partial(one_match, True),
        "doublesix play --matches 600": partial(command, "--matches 600"),
        "doublesix play --hands 6000": partial(command, "--hands 6000"),
    }
    # The runs take turns, so that the machine's noise affects them all alike.
    rounds = [[hands_a_second(play) for play in runs.values()] for _ in range(ROUNDS)]
    for index, name in enumerate(runs):
        rate = median(rates[index] for rates in rounds)
        ratio = median(rates[index] / rates[0] for rates in rounds)
        print(f"{name:<30}{rate:>8,.0f} hands/s{ratio:>7.2f}x")
    print(f"Target: {TARGET}x")


if __name__ == "__main__":
    main()
