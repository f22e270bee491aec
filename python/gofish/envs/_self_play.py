"""Many games in which one policy plays every seat."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from gofish._native import Rules, Tables
from gofish.envs._gym import VectorEnv
from gofish.envs._spaces import Observation
from gofish.envs._text import hands_and_books


class SelfPlayEnv(VectorEnv):
    """Each row is for whoever is to move in that game, and `info["seat"]` says who that is.

    Rewards have a column for each seat. The row of a game that has ended is for its last mover.
    """

    def __init__(self, num_envs: int, rules: Rules, render_mode: str | None, threads: int) -> None:
        super().__init__(num_envs, "random", rules, None, render_mode, threads)
        self._games.tables = Tables.for_self_play(num_envs, rules)

    def render(self) -> Any:
        """Each game's hands and books, if `render_mode` is "ansi"."""
        if not self.render_mode:
            return None
        return tuple(
            hands_and_books(game, [f"player_{seat}" for seat in range(game.rules.players)])
            for game, _ in self._games.tables.games()
        )

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Game `i` gets `seed + i`, or `seed[i]`. `options["reset_mask"]` says which to deal."""
        seen, _ = super().reset(seed=seed, options=options)
        return seen, {"seat": self._games.tables.seats_and_rewards()[0]}

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        seen, _, ended, truncated, info = super().step(actions)
        info["seat"], rewards = self._games.tables.seats_and_rewards()
        return seen, rewards, ended, truncated, info
