"""The environment: one hand is an episode, and the seats take turns."""

from collections.abc import Mapping
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from doublesix.envs.encoding import decode, encode
from doublesix.library.match import LiveMatch
from engine.games import GAMES


class DominoesEnv(AECEnv):  # type: ignore[misc]
    """The agents are `player_0` and so on, by seat. `match` is the hand that is being played.

    The only reward comes at the end: the side's points less the mean of the other sides', or the
    reverse where the lowest score wins.
    """

    metadata = {
        "name": "doublesix_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: str = "block",
        players: int | None = None,
        rules: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r:.40}')
        self.render_mode = render_mode
        self.match = LiveMatch(game, players, rules, single_hand=True)
        self.possible_agents = [f"player_{seat}" for seat in range(self.match.players)]
        sample = encode(self.match.view())
        size, actions = len(sample["observation"]), len(sample["action_mask"])
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._rules, self._seeds = dict(rules or {}), Random()
        self._begin()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal a hand. A `seed` decides this deal, as in `LiveMatch`, and those of later resets."""
        last, deal = self.match, self._seeds.getrandbits(64) if seed is None else seed
        self.match = LiveMatch(last.game, last.players, self._rules, deal, single_hand=True)
        if seed is not None:
            self._seeds.seed(self.match.seed)
        self._begin()

    def _begin(self) -> None:
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._next_turn()

    def observe(self, agent: str) -> dict[str, np.ndarray[Any, Any]]:
        if agent == self.agent_selection and not self.match.over:
            return encode(self._view)
        return encode(self.match.view(self.possible_agents.index(agent)))

    def step(self, action: SupportsIndex | None) -> None:
        """Make a move. An action that the mask forbids raises `ValueError`, and changes nothing."""
        if not self.agents:
            raise ValueError("the hand is over: call reset")
        if self.match.over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, and needs an action")
        self.match.play(decode(self._view, action))
        self._next_turn()
        if self.render_mode == "human":
            self.render()

    def _next_turn(self) -> None:
        if (turn := self.match.turn) is not None:
            self.agent_selection: str = self.possible_agents[turn]
            self._view: dict[str, Any] = self.match.view()
            return
        game, scores = GAMES[self.match.game], self.match.scores
        for side, seats in enumerate(self.match.sides):
            for seat in seats:
                self.rewards[self.possible_agents[seat]] = game.margin(scores, side)
        self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[0]
        self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode != "human":
            return str(self.match)
        print(self.match)
        return None

    def close(self) -> None:
        """Do nothing, since there is nothing to free."""
