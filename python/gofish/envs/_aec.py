"""The PettingZoo environment."""

import random
from typing import Any, ClassVar

import numpy as np
from gymnasium import Space
from gymnasium.spaces import Box
from numpy.typing import NDArray
from pettingzoo import AECEnv

from gofish._native import Game, Rules
from gofish._values import IllegalAsk
from gofish.envs import _spaces
from gofish.envs._copying import CopiedWhole
from gofish.envs._spaces import Observation
from gofish.envs._text import hands_and_books

# Under some rules the deal itself may end the game. It is then dealt again, this often.
MOST_DEALS = 10_000


class AecEnv(CopiedWhole, AECEnv):  # type: ignore[misc]
    """Agent `player_N` sits in seat N. `game` is the game, for a referee."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "go_fish_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}")
        self.rules = rules
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: _spaces.observation_space(rules) for agent in self._seats}
        self.action_spaces = {agent: _spaces.action_space(rules) for agent in self._seats}
        self._deals = random.Random()
        self.reset()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    @property
    def state_space(self) -> Box:
        return Box(0.0, 1.0, (self.rules.players * self.rules.observation_size,), np.float32)

    def state(self) -> NDArray[np.float32]:
        """Each seat's observation in turn, and so every hand. It is for a critic, not a player."""
        return np.concatenate([self.game.observation(seat) for seat in self._seats.values()])

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._deals.seed(int(seed))
        for _ in range(MOST_DEALS):
            self.game = Game(self.rules, seed=self._deals.getrandbits(64))
            if self.game.turn is not None:
                self.agent_selection: str = self.possible_agents[self.game.turn]
                break
        else:
            raise ValueError("under these rules the deal ends the game")
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        seat, game = self._seats[agent], self.game
        return {"observation": game.observation(seat), "action_mask": game.action_mask(seat)}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        try:
            self.game.step(action)
        except IllegalAsk:
            self.infos[agent] = {"illegal": True}
            self._end([-1.0 if other == agent else 0.0 for other in self.agents])
            return
        turn = self.game.turn
        if turn is None:
            self._end(self.game.rewards)
        else:
            self.agent_selection = self.possible_agents[turn]
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: list[float]) -> None:
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, True)

    def render(self) -> str | None:
        """Every seat's hand and books."""
        text = hands_and_books(self.game, self.possible_agents)
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
