"""The Gymnasium environments: one agent, with a bot in the other seats."""

import operator
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from gofish._native import Rules, Tables
from gofish._values import Bot
from gofish.envs import _spaces
from gofish.envs._copying import CopiedWhole
from gofish.envs._spaces import Observation
from gofish.envs._text import hands_and_books

SEED_LIMIT = 2**63
MOST_THREADS = 256
METADATA: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}


class _Games:
    """The native games, and an opponent that they cannot hold because it is a function."""

    def __init__(self, count: int, opponent: Bot, rules: Rules, seat: int | None) -> None:
        if not isinstance(opponent, str) and not callable(opponent):
            raise TypeError(f"a bot is a name or a function of a view, not {opponent!r}")
        self.function = None if isinstance(opponent, str) else opponent
        self.tables = Tables(count, rules, opponent if isinstance(opponent, str) else None, seat)

    def deal(self, seeds: Sequence[int | None]) -> Observation:
        """Deals each game that has a seed. Gymnasium's seeds may be of any size."""
        wrapped = [seed if seed is None else seed % 2**64 for seed in seeds]
        observations, masks = self.tables.reset(wrapped, self.function)
        return {"observation": observations, "action_mask": masks}

    def masks(self) -> NDArray[np.bool_]:
        return self.tables.observe()[1].astype(np.bool_)

    def texts(self) -> tuple[str, ...]:
        return tuple(
            hands_and_books(
                game, ["agent" if it == seat else "opponent" for it in range(game.rules.players)]
            )
            for game, seat in self.tables.games()
        )


class _UnknownMode(TypeError, ValueError):
    """Stable-Baselines3 asks for "rgb_array" first, and tries again only after a `TypeError`."""


def _checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise _UnknownMode(f"render_mode is None or 'ansi', not {render_mode!r}")
    return render_mode


def _checked_seed(seed: Any) -> int | None:
    if seed is not None and operator.index(seed) < 0:
        raise ValueError(f"a seed is a whole number from 0, not {seed}")
    return None if seed is None else operator.index(seed)


class GymEnv(CopiedWhole, gymnasium.Env[Observation, Any]):
    """A step is one ask of the agent's, and all the bots' asks up to its next."""

    def __init__(
        self, opponent: Bot, rules: Rules, seat: int | None, render_mode: str | None
    ) -> None:
        self._games = _Games(1, opponent, rules, seat)
        self._is_playing = False
        self.metadata = dict(METADATA)
        self.render_mode = _checked_mode(render_mode)
        self.observation_space = _spaces.observation_space(rules)
        self.action_space = _spaces.action_space(rules)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as sb3-contrib's `MaskablePPO` asks for them."""
        mask: NDArray[np.bool_] = self._games.masks()[0]
        return mask

    def render(self) -> Any:
        """Every seat's hand and books, if `render_mode` is "ansi"."""
        return self._games.texts()[0] if self.render_mode else None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = _checked_seed(seed)
        super().reset(seed=seed)
        deal = int(self.np_random.integers(SEED_LIMIT)) if seed is None else seed
        seen = self._games.deal([deal])
        self._is_playing = True
        return {name: rows[0] for name, rows in seen.items()}, {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("call reset() before step(), and after a game ends")
        actions = np.array([operator.index(action)], np.int64)
        (observations, masks), rewards, ended, illegal = self._games.tables.step(
            actions, self._games.function, 1
        )
        self._is_playing = not ended[0]
        observation: Observation = {"observation": observations[0], "action_mask": masks[0]}
        info = {"illegal": True} if illegal[0] else {}
        return observation, float(rewards[0]), bool(ended[0]), False, info


class VectorEnv(CopiedWhole, gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """A game that ends is dealt again by the next step, which ignores its action."""

    # An environment that was pickled without it has one.
    _threads = 1

    def __init__(
        self,
        num_envs: int,
        opponent: Bot,
        rules: Rules,
        seat: int | None,
        render_mode: str | None,
        threads: int = 1,
    ) -> None:
        self._games = _Games(num_envs, opponent, rules, seat)
        if not isinstance(threads, Integral) or not 1 <= threads <= MOST_THREADS:
            raise ValueError(f"threads is a whole number from 1 to {MOST_THREADS}, not {threads!r}")
        self._threads = int(threads)
        if self._threads > 1 and self._games.function:
            raise ValueError("an opponent that is a function needs the GIL, and so threads=1")
        self.render_mode = _checked_mode(render_mode)
        self.num_envs = num_envs
        self.metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = _spaces.observation_space(rules)
        self.single_action_space = _spaces.action_space(rules)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game."""
        return self._games.masks()

    def render(self) -> Any:
        """Each game's hands and books, if `render_mode` is "ansi"."""
        return self._games.texts() if self.render_mode else None

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not hasattr(seed, "__len__"):
            return [_checked_seed(operator.index(seed) + game) for game in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"expected a seed for each of {self.num_envs} games, not {len(seed)}")
        return list(map(_checked_seed, seed))

    def _reset_mask(self, options: dict[str, Any]) -> NDArray[np.bool_]:
        mask = np.asarray(options.get("reset_mask", [True] * self.num_envs))
        if mask.shape != (self.num_envs,) or not np.isin(mask, (0, 1)).all():
            raise ValueError(f"reset_mask needs True or False for each of {self.num_envs} games")
        return mask.astype(np.bool_)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Game `i` gets `seed + i`, or `seed[i]`. `options["reset_mask"]` says which to deal."""
        given, chosen = self._seeds(seed), self._reset_mask(options or {})
        super().reset(seed=next((seed for seed in given if seed is not None), None))
        if None in given:
            drawn = self.np_random.integers(SEED_LIMIT, size=self.num_envs).tolist()
            given = [spare if it is None else it for it, spare in zip(given, drawn, strict=True)]
        seeds = [seed if is_chosen else None for seed, is_chosen in zip(given, chosen, strict=True)]
        return self._games.deal(seeds), {}

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        # The length comes first, since NumPy would build all of a long range.
        actions = np.asarray(actions if len(actions) == self.num_envs else ())
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise ValueError(f"expected a whole number for each of {self.num_envs} games")
        observed, rewards, ended, illegal = self._games.tables.step(
            actions.astype(np.int64, copy=False), self._games.function, self._threads
        )
        observation: Observation = {"observation": observed[0], "action_mask": observed[1]}
        info = {"illegal": illegal, "_illegal": illegal} if illegal.any() else {}
        return observation, rewards, ended, np.zeros_like(ended), info
