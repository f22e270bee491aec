"""The Gymnasium environments: one agent, with built-in bots in the other seats."""

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from gofish._native import Rules, Tables
from gofish.envs import _spaces
from gofish.envs._spaces import Observation

SEED_LIMIT = 2**63


class GymEnv(gymnasium.Env[Observation, Any]):
    """A step is one ask of the agent's, and all the bots' asks up to its next."""

    def __init__(self, opponent: str, rules: Rules, seat: int | None) -> None:
        self._tables = Tables(1, rules, opponent, seat)
        self._is_playing = False
        self.observation_space = _spaces.observation_space(rules)
        self.action_space = _spaces.action_space(rules)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        deal = int(self.np_random.integers(SEED_LIMIT)) if seed is None else seed
        observations, masks = self._tables.reset([deal])
        self._is_playing = True
        return {"observation": observations[0], "action_mask": masks[0]}, {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("call reset() before step(), and after a game ends")
        actions = np.array([operator.index(action)], np.int64)
        (observations, masks), rewards, ended, illegal = self._tables.step(actions)
        self._is_playing = not ended[0]
        observation: Observation = {"observation": observations[0], "action_mask": masks[0]}
        info = {"illegal": True} if illegal[0] else {}
        return observation, float(rewards[0]), bool(ended[0]), False, info


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """A game that ends is dealt again by the next step, which ignores its action."""

    def __init__(self, num_envs: int, opponent: str, rules: Rules, seat: int | None) -> None:
        self._tables = Tables(num_envs, rules, opponent, seat)
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = _spaces.observation_space(rules)
        self.single_action_space = _spaces.action_space(rules)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Game `i` gets `seed + i`. With `options["reset_mask"]`, only those games are dealt."""
        if seed is None:
            seeds: Sequence[int] = self.np_random.integers(SEED_LIMIT, size=self.num_envs).tolist()
        else:
            seeds = seed if isinstance(seed, Sequence) else range(seed, seed + self.num_envs)
            super().reset(seed=seeds[0])
        chosen = (options or {}).get("reset_mask", [True] * len(seeds))
        observations, masks = self._tables.reset(
            [seed if is_chosen else None for seed, is_chosen in zip(seeds, chosen, strict=True)]
        )
        return {"observation": observations, "action_mask": masks}, {}

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        actions = np.asarray(actions)
        if actions.ndim != 1 or actions.dtype.kind not in "iu":
            raise ValueError(f"expected a whole number for each of {self.num_envs} games")
        observed, rewards, ended, illegal = self._tables.step(actions.astype(np.int64, copy=False))
        observation: Observation = {"observation": observed[0], "action_mask": observed[1]}
        info = {"illegal": illegal, "_illegal": illegal} if illegal.any() else {}
        return observation, rewards, ended, np.zeros_like(ended), info
