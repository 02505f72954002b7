import subprocess
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from doublesix import GAMES, LiveMatch, envs
from engine.tiles import tiles_in

TABLES = [(game, None, None) for game in GAMES] + [
    ("block", 3, {"spinner": "all", "set": 9}),
    ("trains", 10, None),
    ("mexican-train", 5, None),
]
every_table = pytest.mark.parametrize("table", TABLES, ids=str)


def steps(env, seed):
    """Play a hand at random, and yield before each move."""
    dice = Random(seed)
    env.reset(seed=seed)
    while not env.match.over:
        yield
        env.step(dice.choice(np.flatnonzero(env.last()[0]["action_mask"])))


@every_table
@pytest.mark.filterwarnings("ignore:Observation space for each", "ignore:Action mask numpy array")
def test_pettingzoos_own_checks_pass(table):
    env = envs.env(*table)
    for agent in env.agents:
        env.action_space(agent).seed(1)
    api_test(env, num_cycles=200)
    seed_test(lambda: envs.env(*table), num_cycles=10)


@every_table
def test_each_legal_move_has_its_own_action(table):
    env = envs.env(*table)
    for _ in steps(env, 1):
        view, seen = env.match.view(), env.last()[0]
        assert np.array_equal(seen["observation"], envs.encode(view)["observation"])
        moves = [envs.decode(view, action) for action in np.flatnonzero(seen["action_mask"])]
        assert sorted(moves, key=str) == sorted(view["legal"], key=str)


@every_table
def test_shuffling_the_hidden_tiles_changes_no_observation(table):
    env, dice, changed = envs.env(*table), Random(1), False
    for _ in steps(env, 2):
        twin = env.match.copy()
        hand = twin._match.hand
        others = [seat for seat in range(twin.players) if seat != twin.turn]
        hidden = [tile for seat in others for tile in tiles_in(hand.held[seat])] + hand.boneyard
        dice.shuffle(hidden)
        for seat in others:
            hand.held[seat] = sum(hidden.pop().bit for _ in tiles_in(hand.held[seat]))
        hand.boneyard = hidden
        changed |= hand.held != env.match._match.hand.held
        for key, values in env.last()[0].items():
            assert np.array_equal(values, envs.encode(twin.view())[key])
    # Two players who hold the whole set have nothing to shuffle.
    assert changed or (twin.players == 2 and not hand.boneyard)


@pytest.mark.parametrize("game", ["block", "partners", "mexican-train"])
def test_the_winners_are_rewarded(game):
    env = envs.env(game)
    list(steps(env, 3))
    rewards = list(env.rewards.values())
    assert [seat for seat, each in enumerate(rewards) if each > 0] == env.match.sides[
        env.match.winner
    ]
    assert sum(rewards) == 0


def test_a_seed_decides_this_deal_and_the_next():
    one, other = envs.env(), envs.env()
    for env in one, other:
        env.reset(seed=7)
        assert env.match.view() == LiveMatch(seed=7).view()
        env.reset()
    assert one.match.view() == other.match.view() != LiveMatch(seed=7).view()


@pytest.mark.parametrize("action", [0, -1, 10**6, None])
def test_a_forbidden_action_changes_nothing(action):
    env = envs.env()
    env.reset(seed=1)
    with pytest.raises(ValueError, match="action"):
        env.step(action)
    assert env.match.view()["history"] == []


def test_without_the_extra_the_environment_says_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; from doublesix.envs import env"
    refusal = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install 'doublesix[rl]'" in refusal.stderr.splitlines()[-1]
