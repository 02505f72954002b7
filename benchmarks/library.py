"""The Python library beside OpenSpiel and PettingZoo, which the extra `bench` installs.

Run from the checkout: python -m benchmarks.library
"""

import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import count
from statistics import median
from time import perf_counter, process_time

import numpy as np
import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401 (importing registers the game)
from pettingzoo.classic.connect_four import connect_four

from doublesix import GAMES, LiveMatch, envs

ROUNDS = 5
SEEDS = count()
SPIEL = pyspiel.load_game("python_block_dominoes")
FIRST_MOVE = "import doublesix; m = doublesix.LiveMatch(); m.play(m.view()['legal'][0])"


def spiel_hand(observe: bool) -> int:
    state = SPIEL.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(random.choice(state.chance_outcomes())[0])
            continue
        if observe:
            state.observation_tensor()
        state.apply_action(random.choice(state.legal_actions()))
    return 1


def our_hands(single_hand: bool) -> int:
    match = LiveMatch("block", 2, seed=next(SEEDS), single_hand=single_hand)
    while not match.over:
        view = match.view()
        match.play(random.choice(view["legal"]))
    return len(view["previous"]) + 1


def episode(env) -> int:
    env.reset(seed=next(SEEDS))
    steps = 0
    for _agent in env.agent_iter():
        seen, _reward, over, _truncated, _info = env.last()
        env.step(None if over else random.choice(np.flatnonzero(seen["action_mask"])))
        steps += not over
    return steps


def midway(game: str) -> dict:
    match = LiveMatch(game, seed=1)
    while len(match.view()["history"]) < 8:
        match.play(match.ask("tidy"))
    return match.view()


def guess(view: dict) -> int:
    LiveMatch.from_view(view, seed=next(SEEDS))
    return 1


def spiel_guess(state, sampler) -> int:
    state.resample_from_infostate(state.current_player(), sampler)
    return 1


def spiel_midway():
    """Play two tricks of Hearts. OpenSpiel's dominoes cannot deal the hidden tiles again."""
    state = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    while len(state.history()) < 1 + 52 + 8:
        state.apply_action(random.choice(state.legal_actions()))
    return state


def rate(run: Callable[[], int]) -> float:
    done, started = 0, process_time()
    while (elapsed := process_time() - started) < 0.2:
        done += run()
    return done / elapsed


def compare(unit: str, runs: dict[str, Callable[[], int]], target: str = "1x") -> None:
    # The runs take turns, so that the machine's noise affects them all alike.
    rounds = [[rate(run) for run in runs.values()] for _ in range(ROUNDS)]
    for index, name in enumerate(runs):
        speed = median(rates[index] for rates in rounds)
        ratio = median(rates[index] / rates[0] for rates in rounds)
        print(f"{name:<38}{speed:>8,.0f} {unit}/s{ratio:>7.2f}x")
    print(f"Target: {target}\n")


def process_seconds(code: str) -> float:
    started = perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True)
    return perf_counter() - started


def main() -> None:
    hands = {
        "OpenSpiel, an observation a move": partial(spiel_hand, True),
        "OpenSpiel, no observation": partial(spiel_hand, False),
        "LiveMatch, single hands": partial(our_hands, True),
        "LiveMatch, whole matches": partial(our_hands, False),
    }
    compare("hands", hands)
    tables = {
        "connect_four": connect_four.env(),
        "connect_four, without its wrappers": connect_four.raw_env(),
        **{game: envs.env(game) for game in GAMES},
    }
    compare("steps", {name: partial(episode, env) for name, env in tables.items()})
    sampler = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    guesses = {
        "OpenSpiel's Hearts, in C++": partial(spiel_guess, spiel_midway(), sampler),
        **{f"from_view, {game}": partial(guess, midway(game)) for game in GAMES},
    }
    compare("guesses", guesses, target="1,000 a second")
    for name, code in ("An empty Python", "pass"), ("Import and a first move", FIRST_MOVE):
        print(f"{name:<38}{median(process_seconds(code) for _ in range(9)):>8.3f} s")
    print("Target: 0.2 s")


if __name__ == "__main__":
    main()
