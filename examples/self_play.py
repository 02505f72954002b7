"""Learns two-player Block by self-play, with NumPy alone, and writes the result as a bot.

    python examples/self_play.py learner.py

The policy is a softmax over linear scores, trained by REINFORCE. Both seats use the same weights.
"""

import argparse
import runpy
from pathlib import Path

import numpy as np

import doublesix
from doublesix import envs

GAME = "block"
BATCH = 200
RATE = 0.02

BOT = """import numpy as np

from doublesix.envs import decode, encode

WEIGHTS = np.array({weights})


def play(view):
    if view["game"] == {game!r}:
        seen = encode(view)
        allowed = np.flatnonzero(seen["action_mask"])
        if WEIGHTS.shape == (len(seen["action_mask"]), len(seen["observation"])):
            return decode(view, allowed[(WEIGHTS[allowed] @ seen["observation"]).argmax()])
    # It was trained for one game and one size of table. Elsewhere it plays its heaviest tile.
    return max(view["legal"], key=lambda move: sum(move.get("tile", [-1])))
"""


def play_hand(env, weights, gradient, rng):
    """Play one hand, and add to `gradient` what would make the winner's choices more likely."""
    choices = {agent: [] for agent in env.agents}
    for agent in env.agent_iter():
        seen, reward, over, _truncated, _info = env.last()
        if over:
            for allowed, slope, features in choices[agent]:
                gradient[allowed] += np.outer(reward * slope, features)
            env.step(None)
            continue
        allowed, pick = np.flatnonzero(seen["action_mask"]), 0
        if len(allowed) > 1:
            scores = weights[allowed] @ seen["observation"]
            pick = (scores + rng.gumbel(size=len(allowed))).argmax()  # A draw from the softmax.
            odds = np.exp(scores - scores.max())
            slope = -odds / odds.sum()
            slope[pick] += 1
            choices[agent].append((allowed, slope, seen["observation"]))
        env.step(allowed[pick])


def train(hands, seed):
    env, rng = envs.env(game=GAME), np.random.default_rng(seed)
    env.reset(seed=seed)
    seen = env.observe(env.agent_selection)
    weights = np.zeros((len(seen["action_mask"]), len(seen["observation"])))
    gradient = np.zeros_like(weights)
    for hand in range(1, hands + 1):
        play_hand(env, weights, gradient, rng)
        env.reset()
        if hand % BATCH == 0:
            weights += RATE * gradient / (gradient.std() or 1)
            gradient[:] = 0
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bot", nargs="?", type=Path, default=Path("learner.py"))
    parser.add_argument("--hands", type=int, default=40_000, help="to train on (default: 40000)")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(f"Training on {args.hands:,} hands...", flush=True)
    weights = train(args.hands, args.seed).round(3).tolist()
    args.bot.write_text(BOT.format(weights=weights, game=GAME), encoding="utf-8")
    print(f"Wrote {args.bot}.")
    bot = runpy.run_path(str(args.bot))["play"]
    hands, names = max(args.hands // 10, 2), [args.bot.stem, "random"]
    print(doublesix.play(bot, "random", game=GAME, hands=hands, seed=args.seed, names=names))


if __name__ == "__main__":
    main()
